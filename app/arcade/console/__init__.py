"""The only input() and print(), and the link to the host."""
