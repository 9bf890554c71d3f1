"""Routes: obstacles in a row, prepared before play."""
