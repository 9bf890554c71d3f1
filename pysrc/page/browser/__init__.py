"""The only code that touches the browser: events become actions, and frames become the page."""
