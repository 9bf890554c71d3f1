"""Internal. What both games share: inputs, links, a check, its result and its odds."""
