"""The host: a page, a socket for each visitor, and the server that runs them."""
