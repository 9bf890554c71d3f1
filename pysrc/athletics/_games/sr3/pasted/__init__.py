"""Internal. Reads the lines that dice bots and MUSHes print. Its patterns are slow to compile."""
