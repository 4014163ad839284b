"""A teacher's workspace in SQLite."""
