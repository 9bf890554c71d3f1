"""Internal. What a table keeps between checks: the party, the log and scenes."""
