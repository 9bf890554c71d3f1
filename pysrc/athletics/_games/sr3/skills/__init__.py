"""One module a skill."""
