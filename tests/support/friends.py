"""Two friends at an online game, each with a socket of their own."""

import re


class Pair:
    """Ann invites, and Bob joins. Each has a browser of their own."""

    def __init__(self, server, game="connect4", *options, other=None):
        self.server, self.cookies = server, (server.cookie(), server.cookie())
        self.ann = server.visit(self.cookies[0], page=True, game=game).await_prompt()
        self.ann.answer("online", "names Ann", *options, "")
        self.code = re.search(r"#join=(\w+)", self.ann.words)[1]
        self._other = other or server

    def join(self):
        self.bob = self._other.visit(self.cookies[1], page=True, join=self.code).await_prompt()
        self.bob.answer("name Bob")
        self.ann.see("Bob is here")
        return self

    def play(self, *columns):
        for number, column in enumerate(columns):
            mover, other = (self.bob, self.ann) if number % 2 else (self.ann, self.bob)
            mover.await_prompt("column").type(f"{column}\r")
            other.see(f"dropped a disc in column {column}")
        return self

    def home(self, role):
        return self.server.visit(self.cookies[role]).await_prompt()
