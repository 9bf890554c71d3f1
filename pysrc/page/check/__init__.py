"""One check: its form, its odds, its dice and its result."""
