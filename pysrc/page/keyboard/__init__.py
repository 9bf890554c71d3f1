"""The box for a check in words, the keys, and pasting. It is imported at the first key."""
