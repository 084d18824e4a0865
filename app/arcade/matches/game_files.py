"""Reads the games in a file: a record, or PGN with any number of them."""

import io
import json
import os
import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple, Protocol

from ...engine.match import Match
from ...engine.record import DamagedRecord
from ...engine.text import counted, printable
from ...games import find_game, load_match

MAX_FILE_BYTES = 32_000_000
MAX_RECORD_BYTES = 1_000_000
MAX_GAMES = 50_000
GAMES_TO_TELL_OWNER = 20
LIKE_JSON = re.compile(r'\s*(?:\{\s*["\'}]|\[(?!\s*\w+[\s:"])|$)')

Path = str | os.PathLike[str]


class FiledGame(Protocol):
    """One game in a file, which can be listed without being replayed."""

    def label(self) -> tuple[str, str]:
        """Who played, and some details."""

    def players(self) -> set[str]:
        """The names that a game from elsewhere gives."""

    def match(self) -> Match:
        """As much of it as can be read. Raises ValueError with the cause if that is nothing."""


class _Record(NamedTuple):
    """The one game in a record file."""

    read: Match

    def label(self) -> tuple[str, str]:
        return self.read.name, self.read.date

    def players(self) -> set[str]:
        return set(self.read.full_names)

    def match(self) -> Match:
        return self.read


def read_matches(path: Path) -> Iterator[Match]:
    """Each match in a file. An unreadable one raises ValueError, and the rest can still be had."""
    return map(_whole_match, games_in(path), count(1))


def _whole_match(game: FiledGame, number: int) -> Match:
    match = _opened(game, number)
    if match.reading_fault:
        raise _refusal(game, number, match.reading_fault)
    return match


def _opened(game: FiledGame, number: int) -> Match:
    try:
        return game.match()
    except ValueError as error:
        raise _refusal(game, number, str(error)) from None


def _refusal(game: FiledGame, number: int, cause: str) -> ValueError:
    return ValueError(f"Game {number}, {game.label()[0]}, cannot be opened. {cause}")


def numbered_game(path: Path, number: int) -> Match:
    """The file's game with that number, from 1. The games before it are not replayed.

    The match may stop short of the game's end, and then has a `reading_fault` to show.
    """
    total = 0
    for total, game in enumerate(islice(games_in(path), number), 1):
        if total == number:
            return _opened(game, number)
    raise ValueError(f"There is no game {number}: the file has {counted(total, 'game')}.")


def owner_of(path: Path) -> str:
    """The one player who is in every game, as in a site's export of somebody's games, or ""."""
    games = islice(games_in(path), GAMES_TO_TELL_OWNER)
    common = set.intersection(*(game.players() for game in games))
    return common.pop() if len(common) == 1 else ""


def games_in(path: Path) -> Iterator[FiledGame]:
    """Each game in the file. Raises ValueError if the file cannot be read or holds none."""
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise ValueError(
                    f"The file is too large: the limit is {MAX_FILE_BYTES // 10**6} MB."
                )
            encoding = json.detect_encoding(file.peek())  # It knows any byte-order mark.
            head = file.peek().decode(encoding, "replace")
            if LIKE_JSON.match(head):
                yield _Record(_record_from(file.read(MAX_RECORD_BYTES + 1)))
            elif "\0" in head:
                raise ValueError("The file is not text. Unpack it, or export its games as PGN.")
            else:
                with io.TextIOWrapper(file, encoding, "replace") as lines:
                    yield from _pgn_games(lines)
    except OSError as error:
        raise ValueError(f"Cannot open {printable(os.fspath(path))}: {error.strerror}.") from None


def _pgn_games(lines: io.TextIOWrapper) -> Iterator[FiledGame]:
    find_game("chess")  # Raises MissingLibrary if python-chess is not installed.
    from ...games.chess.pgn_reading import PgnGame
    from ...games.chess.pgn_splitting import split

    number = 0
    for number, text in enumerate(split(lines), 1):
        if number > MAX_GAMES:
            raise ValueError(f"The file has too many games: the most is {MAX_GAMES:,}.")
        yield PgnGame(text)
    if not number:
        raise ValueError(
            "The file holds no game. A Parlour record starts with {, and chess in PGN with a tag "
            "in [ ] or with its first move."
        )


def _record_from(data: bytes) -> Match:
    if len(data) > MAX_RECORD_BYTES:
        raise ValueError("The file is too large for a record: the limit is 1 MB.")
    try:
        # Given bytes, json finds the encoding and skips a byte-order mark.
        record = json.loads(data)
    except UnicodeDecodeError:
        raise DamagedRecord("it is not UTF-8 text. Save it again as UTF-8.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise ValueError("The file is empty.") from None
        place = f"at line {error.lineno}, column {error.colno}"
        raise DamagedRecord(f"it is not valid JSON {place}.") from None
    except (RecursionError, ValueError):
        raise DamagedRecord("it is nested too deeply, or holds an endless number.") from None
    return load_match(record)
