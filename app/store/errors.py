"""How a store call fails. Messages are fit to show a player."""


class StoreError(Exception):
    pass


class Unavailable(StoreError):
    """Worth trying again. The message is the cause, as a clause."""

    def __init__(self, cause: str, *, is_slow: bool = False) -> None:
        super().__init__(cause)
        self.is_slow = is_slow
        """Each further try would wait as long to fail."""


class Refused(StoreError):
    """Trying again will not help. The message is a sentence."""
