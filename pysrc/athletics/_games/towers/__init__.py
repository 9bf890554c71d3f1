"""Internal. 99 Towers, which is played with cards."""
