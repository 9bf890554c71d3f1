"""The only code that touches the browser: events in, HTML and storage out."""
