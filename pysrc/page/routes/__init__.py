"""Preparing routes, seeing their chances, and playing them."""
