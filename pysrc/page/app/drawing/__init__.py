"""HTML, and the small parts that every view is made of. None of it knows the model."""
