"""Puts the features together: the layout, the address, and what is drawn when."""
