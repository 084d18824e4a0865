"""A match in play: its commands, its offers, and the hand-over at one keyboard."""
