"""Turns one game of a PGN file into a match."""

import re
from typing import NamedTuple

import chess

from ...engine.endings import AGREEMENT, ON_TIME, Ending
from ...engine.game import IllegalMove
from ...engine.match import Match
from ...engine.options import read_options
from ...engine.text import full_name, quoted
from .fen import board_from
from .game import Chess
from .notation import read_move
from .pgn_results import (
    BOTH_FORFEITED,
    DRAWN,
    WON_BY,
    agreed_result,
    standard_result,
    stated_ending,
)
from .pgn_splitting import GameText
from .pgn_words import NULL_MOVES, main_line

MAX_PLIES = 2_000
MAX_WORD_LENGTH = 40
STANDARD = ("", "standard", "chess", "normal", "classical", "from position", "odds chess")
CHESS960 = ("chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random")
DRAUGHTS_MOVE = re.compile(r"[1-9]\d?(?:[-x][1-9]\d?)+[!?]*")
DRAUGHTS_FEN = re.compile(r"[WB]:[WB]")
DRAUGHTS_GAME_TYPE = re.compile(r"[2-4]\d\b")
OTHELLO_OPENINGS = ("c4", "d3", "e6", "f5")
OTHELLO_MOVE = re.compile(r"(?![de][45])[a-h][1-8]")
"""Any square but the four in the middle, which are filled from the start."""
SIDES = ("White", "Black")
COMPUTER = re.compile(r"computer\b|lichess AI\b|stockfish\b", re.IGNORECASE)
ONLY_CHESS = "Parlour opens only its own records, and chess in PGN."


class PgnGame(NamedTuple):
    """One game in a PGN file. Nothing is replayed until `match` is called."""

    text: GameText

    def label(self) -> tuple[str, str]:
        """Who played, and then the result and the date."""
        details = [standard_result(self._tag("result")), self._date()]
        # The chapters of a study have no players.
        event = full_name(self._tag("event"))
        is_nameless = not (self._tag("white") or self._tag("black"))
        title = event if event and is_nameless else " v ".join(self._names())
        return title, ", ".join(detail for detail in details if detail)

    def match(self) -> Match:
        """The game as far as it can be read: if that is not to its end, `reading_fault` says why.

        Raises ValueError with the cause if none of it can be read.
        """
        if self.text.is_too_long:
            raise ValueError("It is too long: the limit is 1 MB.")
        line = main_line(self.text.movetext, standard_result(self._tag("result")) == BOTH_FORFEITED)
        if len(line.moves) > MAX_PLIES:
            raise ValueError(f"It is too long: the most is {MAX_PLIES // 2:,} moves each.")
        if self._is_draughts(line.moves):
            raise ValueError(f"It is draughts (checkers), in PDN. {ONLY_CHESS}")
        board = self._first_board()
        moves, fault = _read_moves(board.copy(), line.moves)
        if fault and not self._tag("fen") and _is_othello(line.moves):
            raise ValueError(f"It looks like Othello (Reversi). {ONLY_CHESS}")
        fault, result = fault or line.fault, ""
        if not fault:
            try:
                result = agreed_result(self._tag("result"), line.result)
            except ValueError as error:
                fault = str(error)
        if fault and not moves:
            raise ValueError(fault)

        ending = stated_ending(result, self.text.tags, line.last_words) if result else None
        match = _played(board, moves, ending, unclaimed=0)
        if _was_cut_short(match, result, is_whole=not fault):
            # A draw may still be claimed in the last position, if that is how the game ended.
            match = _played(board, moves, ending, len(moves) if result == DRAWN else len(moves) + 1)
        match.set_full_names(self._names())
        match.set_date(self._date() if len(self._date()) == len("2026-12-25") else "")
        match.note_reading_fault(fault)
        if result and match.outcome and not match.ending and WON_BY[match.outcome.winner] != result:
            match.note_overruled_result(result)
        match.set_owner(self._owner_seat())
        return match

    def players(self) -> set[str]:
        return {name for name in self._names() if name not in SIDES}

    def _owner_seat(self) -> int | None:
        """The side that the file asks to be seen from, or else whoever played a computer."""
        if self._tag("orientation").capitalize() in SIDES:
            return SIDES.index(self._tag("orientation").capitalize())
        people = [seat for seat, name in enumerate(self._names()) if not COMPUTER.match(name)]
        return people[0] if len(people) == 1 else None

    def _first_board(self) -> chess.Board:
        variant = self._tag("variant")
        if variant.lower() not in STANDARD + CHESS960:
            raise ValueError(f"It is {quoted(variant)}, and Parlour plays only chess and Chess960.")
        fen = self._tag("fen") or chess.STARTING_FEN
        shuffled = board_from(fen, chess960=True)
        # ChessBase may leave the variant unsaid.
        if variant.lower() in CHESS960 or shuffled.has_chess960_castling_rights():
            return shuffled
        return board_from(fen, chess960=False)

    def _is_draughts(self, words: list[str]) -> bool:
        return bool(
            DRAUGHTS_GAME_TYPE.match(self._tag("gametype"))
            or DRAUGHTS_FEN.match(self._tag("fen"))
            or (words and DRAUGHTS_MOVE.fullmatch(words[0]))
        )

    def _tag(self, name: str) -> str:
        """A tag's value. Empty if it is missing or unknown."""
        return self.text.tags.get(name, "").strip("? ")

    def _names(self) -> list[str]:
        return [full_name(self._tag(side.lower())) or side for side in SIDES]

    def _date(self) -> str:
        """The game's date as far as it is known: 2026-12-25, 2026-12, 2026 or nothing."""
        for name in ("date", "utcdate"):
            if found := re.match(r"[0-9]{4}(?:[-./][0-9]{2}){0,2}", self._tag(name)):
                return re.sub("[./]", "-", found[0])
        return ""


def _is_othello(words: list[str]) -> bool:
    squares = [word.lower() for word in words]
    return squares[0] in OTHELLO_OPENINGS and all(OTHELLO_MOVE.fullmatch(each) for each in squares)


def _read_moves(board: chess.Board, words: list[str]) -> tuple[list[str], str]:
    """The moves up to the first that is not legal, and what is wrong with that one."""
    moves: list[str] = []
    for word in words:
        try:
            move = read_move(board, word[:MAX_WORD_LENGTH])
        except IllegalMove as refusal:
            # A subclass is a question for a player, such as which piece to promote to.
            cause = str(refusal) if type(refusal) is IllegalMove else ""
            if word in NULL_MOVES:
                cause = "It is a null move, and nobody may pass."
            which = f"{'White' if board.turn else 'Black'}'s move {board.fullmove_number}"
            return moves, f"{which}, {quoted(word)}, is not legal. {cause}".strip()
        moves.append(move.uci())
        board.push(move)
    return moves, ""


def _played(board: chess.Board, moves: list[str], ending: Ending | None, unclaimed: int) -> Match:
    """A match with these moves. In its first `unclaimed` positions, nobody claims a draw."""
    game, fen = Chess(), board.fen()
    given = {
        "players": "2",
        "variant": "chess960" if board.chess960 else "standard",
        "fen": "" if fen == chess.STARTING_FEN else fen,
    }
    setup = {"fen": fen, "unclaimed": unclaimed} if unclaimed else fen
    match = Match("chess", game, read_options(game.options, given), 0, setup)
    for move in moves:
        match.commit(match.turn, [move])
    if ending and not match.outcome:
        match.end(_in_first_format(ending, match))
    return match


def _in_first_format(ending: Ending, match: Match) -> Ending:
    """Gives a draw by agreement or on time a seat, so that it fits record format 1."""
    is_flag_a_draw = match.game.forfeit(match.state, match.turn, ON_TIME).winner is None
    if ending == Ending(AGREEMENT, None) or (ending == Ending(ON_TIME, None) and is_flag_a_draw):
        return Ending(ending.reason, match.turn)
    return ending


def _was_cut_short(match: Match, result: str, is_whole: bool) -> bool:
    """Whether Parlour's rules have called a draw that the players did not."""
    if any(match.game.outcome(state) for state in match.states[:-1]):
        return True
    if match.outcome is None or (is_whole and not result):
        return False
    is_forfeited = result == BOTH_FORFEITED and match.ending is not None
    return WON_BY[match.outcome.winner] != result and not is_forfeited
