"""The rules in force, as a reference."""
