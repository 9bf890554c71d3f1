"""The log, the checks and edits that go into it, and Undo."""
