"""Internal. The web page: `model` holds its state, `views` draws it, and `browser` wires it up."""
