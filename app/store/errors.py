"""The ways that a store call fails. Their messages are fit to show a player."""


class StoreError(Exception):
    """A store call failed."""


class Unavailable(StoreError):
    """The call may work later. The message is the cause, as a clause: "the store is full"."""

    def __init__(self, cause: str, *, is_outage: bool = False) -> None:
        super().__init__(cause)
        self.is_outage = is_outage
        """Any other call would fail too, and perhaps only after a wait."""


class NewerSchema(Unavailable):
    """A later release has changed the tables, so this one must leave them alone."""

    def __init__(self) -> None:
        super().__init__("the store is from a newer Parlour")


class Refused(StoreError):
    """Trying the call again will not help. The message is a sentence."""


class NotFound(Refused):
    """The store has no such match, or none that this player may see."""

    def __init__(self) -> None:
        super().__init__("That game is no longer in the store.")
