"""Model in, HTML out. Nothing here needs a browser, so the build can run it too."""
