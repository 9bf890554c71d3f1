"""Internal. The web page: a folder for each feature, between `app` and `shell`."""
