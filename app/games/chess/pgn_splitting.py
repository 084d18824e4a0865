"""Cuts a PGN file into games, without reading their moves.

`chess.pgn` is not used for reading. It passes over any word or tag that it does not know, and it
takes a blank line for a game's end, so it would misread a file in silence.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from .pgn_words import RESULT, respelled

MAX_GAME_LENGTH = 1_000_000
LONGEST_RESULT = len("1/2 - 1/2")
BLANKS = " \t\r\n\N{ZERO WIDTH NO-BREAK SPACE}\N{NO-BREAK SPACE}\x1a"
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
"""What a terminal's colours leave in saved text. Its bracket would open a variation."""
QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"
PROPER_TAG = re.compile(r'\[\s*(\w+)\s*"(.*?)"\s*\]\s*')
LOOSE_TAG = re.compile(r'\[\s*([A-Za-z]\w*)[\s:="]([^\]]*)\]?\s*')
"""A tag that has lost its quotation marks, or its closing bracket."""
TAG_AMONG_MOVES = re.compile(r'\[(?:\w+\s*"|Event |FEN )')
"""Other words in square brackets are a remark, or a variation as books print it."""
MAIN_TAGS = ("event", "site", "date", "white", "black", "result", "fen")
BARE_FEN = re.compile(r"(?:FEN\W*)?((?:[1-8pnbrqk]+/){7}.*)", re.IGNORECASE)
FIRST_MOVE = re.compile(
    r"(?:\{[^}]*\}\s*)?(?:\d+ ?\.\D|1\.\d+[-x]|1 [a-hN][1-8a-h]|[a-h][34] [a-hN])"
)
ENDS_IN_RESULT = re.compile(rf"(?:{RESULT})$")
COMMENTS = re.compile(r"\{[^}]*\}|;.*|(?<=\{).*")
"""Matches one line's comments. If a comment runs on to the next line, its brace is not matched."""


class GameText(NamedTuple):
    """One game of a PGN file, as it is written."""

    tags: dict[str, str]
    """By their names in lower case."""
    movetext: str
    is_too_long: bool
    """The game is over MAX_GAME_LENGTH, so only its start has been kept."""


class _Draft:
    """The game that is being collected, line by line."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.lines: list[str] = []
        self.length = 0
        self.has_moves = False
        self.has_ended = False
        self.is_in_comment = False
        self.open_variations = 0

    @property
    def is_empty(self) -> bool:
        return not (self.tags or self.has_moves)

    @property
    def is_game(self) -> bool:
        """A signature in square brackets looks like a tag, but is no game."""
        return self.has_moves or any(name in self.tags for name in MAIN_TAGS)

    @property
    def is_too_long(self) -> bool:
        return self.length > MAX_GAME_LENGTH

    def may_be_tag(self, line: str) -> bool:
        if self.is_in_comment:
            # A comment that is never closed must not swallow the games after it.
            return line.startswith("[Event ")
        return not self.has_moves or self.has_ended or bool(TAG_AMONG_MOVES.match(line))

    def add_moves(self, line: str) -> None:
        if not self.is_too_long:
            self.lines.append(line)
        bare = COMMENTS.sub("", "{" + line if self.is_in_comment else line).rstrip()
        self.has_moves = True
        self.is_in_comment = bare.endswith("{")
        self.open_variations += bare.count("(") - bare.count(")")
        has_result = ENDS_IN_RESULT.search(respelled(bare[-LONGEST_RESULT:]))
        self.has_ended = bool(has_result) and self.open_variations <= 0

    def finished(self) -> GameText:
        return GameText(self.tags, "\n".join(self.lines), self.is_too_long)


def split(file: TextIO) -> Iterator[GameText]:
    """Each game in the file. Text between games, such as a title or a signature, is left out."""
    game = _Draft()
    while text := file.readline(MAX_GAME_LENGTH + 1):
        line = COLOUR_CODE.sub("", text).strip(BLANKS)
        if not line or (line[0] in "%;" and not game.is_in_comment):
            continue
        tags, moves = _cut_tags(line) if game.may_be_tag(line) else ({}, line)
        if tags:
            # A game may have no moves, and not even a result.
            is_new_game = game.has_moves or ("event" in tags and "event" in game.tags)
        else:
            is_new_game = game.is_empty or game.has_ended
            if is_new_game and not FIRST_MOVE.match(line):
                continue
        if is_new_game and game.is_game:
            yield game.finished()
            game = _Draft()
        if not game.is_too_long:
            game.tags.update(tags)
        game.length += len(text)
        if moves:
            game.add_moves(moves)
    if game.is_game:
        yield game.finished()


def _cut_tags(line: str) -> tuple[dict[str, str], str]:
    """The tags that a line begins with, and the rest of it."""
    if fen := BARE_FEN.match(line):
        return {"fen": fen[1].strip(QUOTES)}, ""
    tags, position = {}, 0
    while tag := PROPER_TAG.match(line, position):
        tags[tag[1].lower()] = re.sub(r'\\(["\\])', r"\1", tag[2]).strip()
        position = tag.end()
    # Any tags after a loose one are read loosely too, so the line is gone through only once.
    while tag := LOOSE_TAG.match(line, position):
        tags[tag[1].lower()] = tag[2].strip(BLANKS + QUOTES)
        position = tag.end()
    return tags, line[position:]
