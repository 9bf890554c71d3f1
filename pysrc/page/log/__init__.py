"""The log, and its exports."""
