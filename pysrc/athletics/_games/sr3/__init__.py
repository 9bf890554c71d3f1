"""Internal. Shadowrun 3rd edition, with the Denver Athletics page."""
