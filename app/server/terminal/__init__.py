"""A program on a pty (a pseudo-terminal): how it starts, what it prints and uses, how it ends."""
