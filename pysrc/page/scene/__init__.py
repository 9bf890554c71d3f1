"""Playing one obstacle out, with a row for each character."""
