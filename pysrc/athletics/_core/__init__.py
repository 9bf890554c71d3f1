"""Internal. What all games share: inputs, links, a check, its result and its odds."""
