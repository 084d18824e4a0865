"""Where matches and scores are kept: SQLite or PostgreSQL.

The store knows no game's rules. It keeps each match as a document, with a few columns beside it
for listing and pruning. Start reading at `service.py`.
"""
