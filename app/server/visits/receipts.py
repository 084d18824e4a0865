"""Finds out whether a visitor has really seen something, such as the result of their game."""

from .input_buffer import InputBuffer
from .outbox import Outbox

MAX_TOPIC_LENGTH = 100


class Receipts:
    """Asks the page to say when it is visible and has drawn what it was sent.

    An open socket proves neither: the tab may be in the background, or the connection dead. The
    program names each thing that it asks about with a *topic*, and only the latest one counts.
    """

    def __init__(self, outbox: Outbox, keys: InputBuffer, page_sends_them: bool) -> None:
        self._outbox = outbox
        self._keys = keys
        self._page_sends_them = page_sends_them
        self._wanted = ""
        self._confirmed = ""
        self._typed_before = 0
        """How many bytes of input had come when that topic was confirmed."""

    @property
    def typed_since(self) -> int:
        """How many bytes the visitor has typed since they saw the latest topic.

        Keys and receipts share one socket, so they come in the order in which they happened.
        """
        return self._keys.count - self._typed_before if self._confirmed == self._wanted else 0

    def ask(self, topic: str, *, is_connected: bool) -> bool:
        """Whether the topic has been seen. If not, a receipt is asked for."""
        self._wanted = topic[:MAX_TOPIC_LENGTH]
        if self._page_sends_them:
            self._outbox.publish("wants_receipt", topic=self._wanted)
        elif is_connected:
            self.receive(self._wanted)
        return self._confirmed == self._wanted

    def receive(self, topic: object) -> bool:
        """Takes the page's receipt. Returns whether it is the one that was awaited."""
        is_awaited = topic == self._wanted and topic != self._confirmed
        if is_awaited:
            self._confirmed = self._wanted
            self._typed_before = self._keys.count
        return is_awaited

    def reconnect(self, page_sends_them: bool) -> bool:
        """Notes a page's return, and says whether that confirms the awaited topic.

        It does only for a page that sends no receipts.
        """
        self._page_sends_them = page_sends_them
        return not page_sends_them and self.receive(self._wanted)
