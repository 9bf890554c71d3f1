"""Shadowrun on the page."""
