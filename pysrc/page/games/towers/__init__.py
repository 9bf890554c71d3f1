"""99 Towers on the page."""
