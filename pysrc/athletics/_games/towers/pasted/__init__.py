"""Internal. Reads the cards among a bot's words."""
