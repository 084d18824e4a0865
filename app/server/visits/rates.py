"""Limits on how often something may happen."""

import time


class TokenBucket:
    """Allows a burst, and then a steady rate: each use takes tokens, and time puts them back."""

    def __init__(self, per_second: float, capacity: float) -> None:
        self._per_second = per_second
        self._capacity = self._tokens = capacity
        self._filled = time.monotonic()

    @property
    def tokens(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._capacity, self._tokens + (now - self._filled) * self._per_second)
        self._filled = now
        return self._tokens

    @property
    def is_full(self) -> bool:
        return self.tokens >= self._capacity

    def borrow(self, amount: float) -> float:
        """Takes the tokens, even into debt. Returns the seconds until the debt is paid off."""
        self._tokens = self.tokens - amount
        return max(-self._tokens / self._per_second, 0)


class PerAddress:
    """A rate limit that each IP address has to itself."""

    def __init__(self, per_minute: float, at_once: float) -> None:
        self._per_second = per_minute / 60
        self._at_once = at_once
        self._buckets: dict[str, TokenBucket] = {}

    def take(self, address: str) -> bool:
        """Counts one use, or returns False if the address is at its limit."""
        bucket = self._buckets.setdefault(address, TokenBucket(self._per_second, self._at_once))
        if bucket.tokens < 1:
            return False
        bucket.borrow(1)
        return True

    def give_back(self, address: str) -> None:
        """Undoes `take`, for a use that turned out not to count."""
        if bucket := self._buckets.get(address):
            bucket.borrow(-1)

    def forget_rested(self) -> None:
        """Frees the memory kept for addresses that have their whole allowance again."""
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full}
