"""Internal. Reads a check that is said in words, such as `climb brick 6m wet`, as a link."""
