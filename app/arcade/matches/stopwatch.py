"""The time that a turn has taken, counted on between one word from the store and the next."""

from collections.abc import Callable


class Stopwatch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._counted = 0
        self._started: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def milliseconds(self) -> int:
        started = self._started
        return self._counted + (0 if started is None else round((self._clock() - started) * 1000))

    def set(self, milliseconds: int, *, running: bool) -> None:
        self._counted, self._started = milliseconds, self._clock() if running else None

    def run(self, running: bool) -> None:
        if running != self.is_running:
            self.set(self.milliseconds, running=running)
