"""All that the player is doing, and the actions that change it. Nothing here needs a browser."""
