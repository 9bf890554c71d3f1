"""Scenes: one obstacle, and a row for each character on it."""
