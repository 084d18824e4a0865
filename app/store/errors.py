"""How a store call fails. Messages are fit to show a player."""


class StoreError(Exception):
    pass


class Unavailable(StoreError):
    """Worth trying again. The message is the cause, as a clause."""

    def __init__(self, cause: str, *, is_outage: bool = False) -> None:
        super().__init__(cause)
        self.is_outage = is_outage
        """Any other call would fail too, and perhaps only after a wait."""


class Refused(StoreError):
    """Trying again will not help. The message is a sentence."""


class NotFound(Refused):
    """The store has no such match, or none that this player may see."""

    def __init__(self) -> None:
        super().__init__("That game is no longer in the store.")
