"""Where records are kept: localStorage for tonight, and an archive for the rest."""
