"""Each game's own drawing, in a folder named for its key."""
