"""Pure drawing: a picture and a size in, lines of text out."""
