"""What a game is, and all that games share. Nothing here reads, prints or tells the time.

Value types are named tuples: importing `dataclasses` would cost every visitor
as much as starting Python does.
"""
