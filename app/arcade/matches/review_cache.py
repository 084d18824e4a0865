"""Reviews that have been worked out, as files, so that no process works one out again.

They are only a cache: a missing or unreadable one costs time and nothing else.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from ...engine.match import Match
from ...engine.review import Finding

VERSION = 3
"""Raise it when a change would make old findings mislead."""
MAX_KEPT = 500


class ReviewCache:
    """The file that holds one judge's findings about one game."""

    def __init__(self, folder: str, match: Match, judge: str) -> None:
        self._folder = os.path.join(folder or os.devnull, "reviews")
        self._moves = match.moves
        rules = [match.options[option.name] for option in match.game.own_options]
        identity = json.dumps([VERSION, judge, match.name, rules, match.setup, match.moves])
        self._path = os.path.join(self._folder, sha256(identity.encode()).hexdigest()[:32])

    def read(self) -> list[Finding]:
        """The cached findings, which may stop short of the last move. Empty if there are none."""
        with suppress(OSError, ValueError, TypeError), open(self._path, "rb") as file:
            found = [Finding(*row) for row in json.load(file)]
            if [finding.move for finding in found] == self._moves[: len(found)]:
                os.utime(self._path)
                return found
        return []

    def write(self, found: Sequence[Finding]) -> None:
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(draft := f"{self._path}.{os.getpid()}", "w", encoding="utf-8") as file:
                json.dump(found, file)
            os.replace(draft, self._path)
            for stale in sorted(os.scandir(self._folder), key=os.path.getmtime)[:-MAX_KEPT]:
                os.remove(stale)
