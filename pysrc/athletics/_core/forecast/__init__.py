"""The chance of getting past an obstacle, from its scene's own moves."""
