"""Token buckets."""

import time


class Bucket:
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
        """Takes the tokens, and returns the seconds until the bucket is out of debt."""
        self._tokens = self.tokens - amount
        return max(-self._tokens / self._per_second, 0)


class PerAddress:
    def __init__(self, per_minute: float, at_once: float) -> None:
        self._rate = (per_minute / 60, at_once)
        self._buckets: dict[str, Bucket] = {}

    def take(self, address: str) -> bool:
        bucket = self._buckets.setdefault(address, Bucket(*self._rate))
        return bucket.tokens >= 1 and not bucket.borrow(1)

    def give_back(self, address: str) -> None:
        if bucket := self._buckets.get(address):
            bucket.borrow(-1)

    def forget_rested(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full}
