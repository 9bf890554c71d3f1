"""Internal. The web page: `views` turns data into HTML, and `browser` wires it up."""
