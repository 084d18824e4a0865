"""The terminal that the screens are shown on: its keyboard, its display, and the web server."""
