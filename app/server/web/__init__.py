"""HTTP: the page, its assets, the socket, and the command that serves them."""
