"""A program on a pty: how it starts, what it prints, what it weighs, and how it ends."""
