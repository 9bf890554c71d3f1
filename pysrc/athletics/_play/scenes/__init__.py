"""Checks played out over many rounds. Each step is an ordinary check."""
