"""How a screen hears of news, such as a friend's move, while its prompt waits."""


class Monitor:
    """Watches something besides the keyboard that can change the page.

    When the server says that something has changed, or `is_due` is true, the console calls
    `catch_up`. A monitor writes that method, and replaces the others if it needs to.
    """

    @property
    def is_urgent(self) -> bool:
        """Whether `is_due` should be asked often, as for a running clock."""
        return False

    def may_park(self, *, is_idle: bool) -> bool:
        """Whether the server may end this process for now, because it is idle or for its memory."""
        return True

    def is_due(self) -> bool:
        """Whether to catch up now. A signal handler asks, so it must not call the store."""
        return False

    def catch_up(self) -> bool:
        """Takes in the news, and returns whether the page has changed."""
        raise NotImplementedError
