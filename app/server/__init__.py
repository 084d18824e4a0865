"""Puts any terminal program in a browser. It never imports the arcade."""
