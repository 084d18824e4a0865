"""Reads games in PGN. Import this late: `chess.pgn` brings asyncio with it.

`chess.pgn` passes over any word that it does not know, and takes a blank line for a game's end.
So a file is first cut into games, and each is rid of blank lines and has its odd words marked.
"""

import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TextIO

import chess
import chess.pgn

from ...engine.game import IllegalMove
from ...engine.match import AGREEMENT, ON_TIME, RESIGNATION, Ending, Match
from ...engine.options import read_options
from ...engine.text import full_name, quoted
from .fen import board_from
from .game import Chess
from .notation import read_move

MAX_GAME_LENGTH = 1_000_000
MAX_PLIES = 2_000
TAG = re.compile(r'\[\w+\s+"')
FIRST_MOVE = re.compile(r"(?:\{[^}]*\}\s*)?(?:\d+ ?\.\D|1 [a-hN][1-8a-h]|[a-h][34] [a-hN])")
RESULT = r"1-0|0-1|1/2-1/2|\*"
ENDS_IN_RESULT = re.compile(rf"(?:{RESULT})$")
COMMENTS = re.compile(r"\{[^}]*\}|;.*|(?<=\{).*")
"""In one line. Of a comment that goes on, the brace is left."""
PLAIN_MOVE = re.compile(
    r"(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?[!?]*|--|Z0"
)
PARTS = re.compile(
    rf"(?P<aside>\{{[^}}]*\}}?|;.*|\$\d+|\d+ ?\.+|\be\.p\.)|(?P<kept>[()]|{RESULT})|[^\s(){{;$]+"
)
RESPELLED = str.maketrans({"\u2013": "-", "\u2014": "-", "\u2026": "...", "\u00bd": "1/2"})
ODD_WORD = "@a1"
"""Stands in for a word that is then read from the comment before it."""
WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
STANDARD = ("", "standard", "chess", "normal", "classical", "from position", "odds chess")
NULL_MOVES = ("--", "Z0")
OUT_OF_TIME = re.compile(r"\b(?:on time|time forfeit|timeout)\b", re.IGNORECASE)
"""Chess.com's Termination begins with a name, which may have "time" in it too."""


class PgnGame(NamedTuple):
    """The text of one game in a PGN file. Nothing is replayed until `match` is called."""

    tags: str
    movetext: str

    @property
    def headers(self) -> chess.pgn.Headers:
        return chess.pgn.read_headers(io.StringIO(self.tags)) or chess.pgn.Headers({})

    def label(self) -> tuple[str, str]:
        """Who played, and then the result and the date."""
        headers = self.headers
        result = headers.get("Result", "")
        details = [result if result in WINNERS else "", _date(headers)]
        # The chapters of a study have no players.
        event = full_name(_tag(headers, "Event"))
        is_nameless = not (_tag(headers, "White") or _tag(headers, "Black"))
        title = event if event and is_nameless else " v ".join(_names(headers))
        return title, ", ".join(filter(None, details))

    def match(self) -> Match:
        """Raises ValueError with the cause."""
        headers = self.headers
        board = _first_board(headers)
        line = _MainLine(board.copy())
        text = PARTS.sub(_marked, self.movetext.translate(RESPELLED))
        if text.count("(") > text.count(")"):
            raise ValueError("It has a variation that is never closed.")
        chess.pgn.read_game(io.StringIO(" ".join(text.split())), Visitor=lambda: line)
        result = line.ending or headers.get("Result", "")
        is_timed_out = bool(OUT_OF_TIME.search(headers.get("Termination", "").split(" won ")[-1]))
        match = _played(board, line.moves, result, is_timed_out, plays_on=False)
        was_cut_short = any(match.branch(n).outcome for n in range(len(match.steps)))
        if was_cut_short or (match.outcome and match.outcome.winner != WINNERS.get(result)):
            match = _played(board, line.moves, result, is_timed_out, plays_on=True)
        match.set_full_names(_names(headers))
        match.set_date(date if len(date := _date(headers)) == 10 else "")
        return match


def split(file: TextIO) -> Iterator[PgnGame]:
    """Raises ValueError at a game that is past the limit."""
    tags: list[str] = []
    moves: list[str] = []
    length, depth, in_comment, has_ended = 0, 0, False, False
    while text := file.readline(MAX_GAME_LENGTH + 1):
        if (length := length + len(text)) > MAX_GAME_LENGTH:
            raise ValueError("A game in it is too long: the limit is 1 MB.")
        line = text.strip(" \t\r\n\ufeff\xa0\x1a")
        if not line or (line[0] in "%;" and not in_comment):
            continue
        # A comment that is never closed must not swallow the games after it.
        is_tag = TAG.match(line) and (not in_comment or line.startswith("[Event "))
        is_start = not (tags or moves) or has_ended
        if not is_tag and is_start and not FIRST_MOVE.match(line):
            continue  # Such as a title, or a signature.
        # A game may have no moves, and not even a result.
        is_next_event = line.startswith("[Event ") and any(t.startswith("[Event ") for t in tags)
        if is_next_event or (moves and (is_tag or has_ended)):
            yield PgnGame("\n".join(tags), "\n".join(moves))
            tags, moves, length, depth = [], [], len(text), 0
        if is_tag:
            last_tag = line.rfind('"]')
            line, rest = (
                (line[: last_tag + 2], line[last_tag + 2 :]) if last_tag > 0 else (line, "")
            )
            tags.append(line)
            line, in_comment, has_ended = rest.strip(), False, False
        if line:
            moves.append(line)
            bare = COMMENTS.sub("", "{" + line if in_comment else line).rstrip()
            in_comment, depth = bare.endswith("{"), depth + bare.count("(") - bare.count(")")
            has_ended = depth <= 0 and bool(ENDS_IN_RESULT.search(bare[-7:].translate(RESPELLED)))
    if tags or moves:
        yield PgnGame("\n".join(tags), "\n".join(moves))


def _marked(part: re.Match[str]) -> str:
    word = part[0]
    if word[0] == "{" and word[-1] != "}":
        raise ValueError("It has a comment that is never closed.")
    if part["kept"] or PLAIN_MOVE.fullmatch(word):
        return f" {word} "
    # A move has a square or is castling. That leaves out numbers and signs such as +- and N.
    is_move = not part["aside"] and re.search(r"[^\W\d]\d|[0oO]-[0oO]", word)
    return f" {{{word.replace('}', '')}}} {ODD_WORD} " if is_move else " "


class _MainLine(chess.pgn.BaseVisitor[None]):
    """Reads each move as a player's would be, so a refusal has its cause."""

    def __init__(self, board: chess.Board) -> None:
        self.moves: list[str] = []
        self.ending = ""
        self._board = board
        self._comment = ""

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def visit_comment(self, comment: Sequence[str]) -> None:
        self._comment = "".join(comment)

    def visit_result(self, result: str) -> None:
        self.ending = self.ending or result

    def begin_parse_san(self, board: chess.Board, san: str) -> chess.pgn.SkipType:
        if not self.ending:
            self._play(self._comment if san == ODD_WORD else san)
            board.push(chess.Move.null())  # It sees a variation only after a move of its own.
        return chess.pgn.SKIP

    def _play(self, word: str) -> None:
        board = self._board
        if len(self.moves) == MAX_PLIES:
            raise ValueError(f"It is too long: the most is {MAX_PLIES // 2:,} moves each.")
        try:
            move = read_move(board, word[:40])
        except IllegalMove as refusal:
            whose = "White" if board.turn else "Black"
            cause = str(refusal) if type(refusal) is IllegalMove else ""
            if word in NULL_MOVES:
                cause = "It is a null move, and nobody may pass. End the game before it."
            raise ValueError(
                f"{whose}'s move {board.fullmove_number}, {quoted(word)}, is not legal. {cause}"
            ) from None
        self.moves.append(move.uci())
        board.push(move)

    def result(self) -> None:
        return None


def _first_board(headers: chess.pgn.Headers) -> chess.Board:
    variant = headers.get("Variant", "").strip()
    if variant.lower() not in STANDARD and not headers.is_chess960():
        raise ValueError(f"It is {quoted(variant)}, and Parlour plays only chess and Chess960.")
    fen = headers.get("FEN", "").strip() or chess.STARTING_FEN
    shuffled = board_from(fen, chess960=True)
    # ChessBase may leave the variant unsaid.
    is_shuffled = headers.is_chess960() or shuffled.has_chess960_castling_rights()
    return shuffled if is_shuffled else board_from(fen, chess960=False)


def _played(
    board: chess.Board, moves: list[str], result: str, is_timed_out: bool, *, plays_on: bool
) -> Match:
    game, fen = Chess(), board.fen()
    given = {
        "players": "2",
        "variant": "chess960" if board.chess960 else "standard",
        "fen": "" if fen == chess.STARTING_FEN else fen,
    }
    # A draw may be claimed in the last position, if that is how the game ended.
    unclaimed = len(moves) if result == "1/2-1/2" else len(moves) + 1
    setup = {"fen": fen, "unclaimed": unclaimed} if plays_on else fen
    match = Match("chess", game, read_options(game.options, given), 0, setup)
    for move in moves:
        match.commit(match.turn, [move])
    if result in WINNERS and not match.outcome:
        if (winner := WINNERS[result]) is not None:
            match.end(Ending(ON_TIME if is_timed_out else RESIGNATION, 1 - winner))
        elif is_timed_out and game.forfeit(match.state, match.turn, ON_TIME).winner is None:
            match.end(Ending(ON_TIME, match.turn))
        else:
            match.end(Ending(AGREEMENT, match.turn))
    return match


def _names(headers: chess.pgn.Headers) -> list[str]:
    return [full_name(_tag(headers, side)) or side for side in ("White", "Black")]


def _tag(headers: chess.pgn.Headers, name: str) -> str:
    """Empty if it is unknown. `chess.pgn` leaves a quotation mark escaped."""
    return re.sub(r'\\(["\\])', r"\1", headers.get(name, "")).strip("? ")


def _date(headers: chess.pgn.Headers) -> str:
    """As much of it as is known."""
    for tag in ("Date", "UTCDate"):
        if found := re.match(r"[0-9]{4}(?:[-./][0-9]{2}){0,2}", headers.get(tag, "")):
            return re.sub("[./]", "-", found[0])
    return ""
