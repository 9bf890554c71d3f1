"""Settings, house rules, campaigns and backups."""
