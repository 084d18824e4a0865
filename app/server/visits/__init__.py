"""One browser tab's stay: getting a process, giving it up and getting it back, and its files."""
