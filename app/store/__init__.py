"""Matches and players, in SQLite or PostgreSQL. The store is the truth; a process is not."""
