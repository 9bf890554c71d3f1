"""Internal. What a table keeps between checks: the party, its history and its scenes."""
