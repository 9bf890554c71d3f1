"""The characters: listing, editing, importing and sending them."""
