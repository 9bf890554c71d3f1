"""Characters, and the ledgers that their numbers follow from."""
