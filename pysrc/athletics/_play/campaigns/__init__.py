"""Whole campaigns: what ties one together, game nights, backups and archiving."""
