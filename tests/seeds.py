"""The seeds of the tests that play at random. `tools test --seeds N` asks for fresh ones."""

import os


def seeds(usual):
    """Returns the usual seeds, or the fresh ones that were asked for."""
    return [int(seed) for seed in os.environ.get("FOOTHOLD_SEEDS", "").split()] or list(usual)
