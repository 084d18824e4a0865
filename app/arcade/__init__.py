"""The arcade: a plain terminal program that reads with input(). It never imports the server."""
