"""The daily puzzle: its screen, the list of days, and its place on the menu."""
