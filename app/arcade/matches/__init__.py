"""Matches as the arcade keeps them: saved at every move, and decided by one referee.

Start reading at `saved_match.py`.
"""
