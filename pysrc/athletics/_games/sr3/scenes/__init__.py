"""Shadowrun's scenes."""
