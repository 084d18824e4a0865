"""Makes calls fail at once during an outage, so that no player's move waits on a dead database."""

from collections.abc import Callable

from .errors import Unavailable
from .sql import Rows, Runner

PROBE_SECONDS = 0.3
WRITE_NOTHING = "UPDATE parlour_schema SET version = version WHERE FALSE"


class CircuitBreaker:
    """Stands between a host and its database. After an outage, only `probe` tries it again."""

    def __init__(
        self, run: Runner, clock: Callable[[], float], on_outage: Callable[[], None]
    ) -> None:
        self.outage = ""
        """The cause, while there is an outage."""
        self._run = run
        self._clock = clock
        self._on_outage = on_outage
        self._next_probe = 0.0

    def run(self, *statements: str, **values: object) -> list[Rows]:
        if self.outage:
            raise Unavailable(self.outage)
        try:
            return self._run(*statements, **values)
        except Unavailable as error:
            if error.is_outage and not self.outage:
                self.outage = str(error)
                self._on_outage()
            raise

    def probe(self) -> bool:
        """Tries the database if there is an outage, and returns whether that has just ended."""
        if not self.outage or self._clock() < self._next_probe:
            return False
        try:
            self._run(WRITE_NOTHING)
            self.outage = ""
        except Unavailable as error:
            self.outage = str(error) if error.is_outage else ""
        self._next_probe = self._clock() + PROBE_SECONDS
        return not self.outage
