"""Turns a page and a window's size into text, shapes and speech. Nothing here reads or prints."""
