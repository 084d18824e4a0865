"""The rules of chess, beyond what python-chess holds."""

import os
from random import Random
from typing import Any, NamedTuple

import chess

from ...engine.game import Outcome, Thinking, Transcript
from ...engine.judgement import Judge, Line
from ...engine.open_game import Lookahead, OpenGame
from ...engine.options import Option, Options
from ...engine.picture import Look, Picture
from . import computer, teaching
from .fen import board_from, check_fen
from .notation import read_move, read_rest
from .picture import draw

FIFTY_MOVES = 100
"""In plies."""


class ChessState(NamedTuple):
    """A game of chess: the board, and enough of its past to tell a draw and list the captures."""

    board: chess.Board
    """Never changed: a move is made on a copy."""
    earlier: tuple[chess.Board, ...] = ()
    """The positions that could still come again."""
    taken: str = ""
    """The letters of the pieces captured so far."""
    repeats: int = 0
    """How often this position has come before."""
    unclaimed: int = 0
    """In a game from elsewhere: for how many positions, from this on, nobody claimed a draw."""

    @property
    def turn(self) -> int:
        return 0 if self.board.turn == chess.WHITE else 1

    def scratch(self) -> chess.Board:
        """A copy of the board that may be changed."""
        return self.board.copy(stack=False)


def _is_same_position(old: chess.Board, new: chess.Board) -> bool:
    """The rights to castle and to take en passant are alike, since no move between was final."""
    if old.occupied != new.occupied or old.turn != new.turn:
        return False
    return chess.BaseBoard.__eq__(old, new)  # Only the pieces. A Board compares its counters too.


class Chess(OpenGame[ChessState]):
    """The rules of chess and Chess960."""

    rules = (
        "White starts. Attack the other king so that it has no escape, which is checkmate, "
        "and you win. You may never leave your own king in check."
    )
    more_rules = (
        "The king (K) moves one square any way, the rook (R) in straight lines, the bishop (B) "
        "diagonally, and the queen (Q) as both. The knight (N) leaps two squares and one aside. "
        "A pawn (P) moves one forward, or two at first, captures diagonally or en passant, and "
        "is promoted on the far rank. O-O and O-O-O castle. Stalemate, too little material, "
        "threefold repetition and fifty moves with no capture or pawn move are draws. Chess960 "
        "shuffles the back rank. Type pgn to print the game, or fen for the position."
    )
    how_to_move = "Type a move as e2e4, e4, Nf3 or O-O, or a piece's square to see where it can go."
    notation = "pgn"
    position_notation = "fen"
    own_options = (
        Option("variant", "Variant", ("standard", "chess960")),
        Option("fen", "FEN", ("",), check_fen, about="To start from a position, paste its FEN."),
    )
    strengths = computer.STRENGTHS
    piece_score = 82
    clear_lead = 225  # lichess has 272, for a pawn of 100.
    sure_gain = 2  # A pawn may be the bait of a trap that is too deep for the search.
    winning_word = "mate"

    def sides(self, options: Options) -> tuple[str, ...]:
        return ("White", "Black")

    def setup(self, options: Options, chance: Random) -> str:
        if options["variant"] == "chess960" and not options["fen"]:
            return chess.Board.from_chess960_pos(chance.randrange(960)).fen()
        return options["fen"] or chess.STARTING_FEN

    def start(self, options: Options, setup: Any) -> ChessState:
        given = setup if isinstance(setup, dict) else {"fen": setup, "unclaimed": 0}
        fen, unclaimed = given.get("fen"), given.get("unclaimed")
        if not (isinstance(fen, str) and isinstance(unclaimed, int) and unclaimed >= 0):
            raise ValueError("The set-up must be a FEN.")
        return ChessState(board_from(fen, options["variant"] == "chess960"), unclaimed=unclaimed)

    def legal_moves(self, view: ChessState) -> list[str]:
        return [move.uci() for move in view.board.legal_moves]

    def parse(self, view: ChessState, text: str) -> str:
        return read_move(view.board, text).uci()

    def parse_rest(self, view: ChessState, chosen: str, text: str) -> str:
        return read_rest(view.board, chosen, text).uci()

    def apply(self, state: ChessState, move: str) -> ChessState:
        board, played = state.scratch(), chess.Move.from_uci(move)
        earlier = () if board.is_irreversible(played) else (*state.earlier, state.board)
        earlier = earlier[-FIFTY_MOVES:]  # By then it is a draw, whatever has been repeated.
        taken = state.taken
        if board.is_capture(played):
            victim = board.piece_at(played.to_square) or chess.Piece(chess.PAWN, not board.turn)
            taken += victim.symbol()
        board.push(played)
        board.clear_stack()
        repeats = len([old for old in earlier if _is_same_position(old, board)])
        return ChessState(board, earlier, taken, repeats, max(state.unclaimed - 1, 0))

    def outcome(self, state: ChessState) -> Outcome | None:
        board = state.board
        if not any(board.generate_legal_moves()):
            if board.is_check():
                return Outcome(1 - state.turn, "checkmate")
            return Outcome(None, "stalemate")
        if state.unclaimed:
            return None
        if board.is_insufficient_material():
            return Outcome(None, "insufficient material")
        if state.repeats >= 2:
            return Outcome(None, "threefold repetition")
        return Outcome(None, "fifty moves") if board.halfmove_clock >= FIFTY_MOVES else None

    def forfeit(self, state: ChessState, seat: int, reason: str) -> Outcome:
        other = chess.BLACK if seat == 0 else chess.WHITE
        if state.board.has_insufficient_material(other) and not state.unclaimed:
            return Outcome(None, f"{reason}, with too little material to mate")
        return super().forfeit(state, seat, reason)

    def spell(self, view: ChessState, move: str) -> str:
        return view.scratch().san(chess.Move.from_uci(move))

    def describe(self, before: ChessState, move: str, after: ChessState) -> str:
        board, played = before.board, chess.Move.from_uci(move)
        if board.is_castling(played):
            words = f"castled {'kingside' if board.is_kingside_castling(played) else 'queenside'}"
        else:
            piece = chess.piece_name(board.piece_type_at(played.from_square) or 0)
            words = f"moved {piece} {move[:2]} to {move[2:4]}"
            if board.is_capture(played):
                victim = board.piece_type_at(played.to_square) or chess.PAWN
                words += f", taking a {chess.piece_name(victim)}"
            if played.promotion:
                words += f", and made a {chess.piece_name(played.promotion)}"
        if after.board.is_checkmate():
            return f"{words}: checkmate"
        return f"{words}: check" if after.board.is_check() else words

    def lookahead(self, state: ChessState) -> Lookahead:
        return computer.lookahead(state.board, state.earlier)

    def book_moves(self, state: ChessState, thinking: Thinking) -> list[str]:
        return computer.book_moves(state.board)

    def is_won(self, state: ChessState) -> bool:
        return computer.is_won(state.board)

    def material(self, view: ChessState, seat: int) -> list[tuple[str, int]]:
        return [
            (chess.piece_name(kind), worth)
            for kind, worth in teaching.WORTHS.items()
            for _ in view.board.pieces(kind, seat == 0)
        ]

    def merit(self, line: Line) -> str:
        return teaching.merit(line)

    def fault(self, line: Line) -> str:
        return teaching.fault(line)

    def outside_judge(self, *, searches_path: bool) -> Judge | None:
        command = os.environ.get("PARLOUR_ENGINE", "").strip()
        if not command and searches_path:
            from shutil import which

            command = which("stockfish") or ""
        if command in ("", "off"):
            return None
        from .uci import UciJudge

        return UciJudge(self, command)

    def picture(self, view: ChessState, look: Look) -> Picture:
        return draw(view.board, view.taken, look)

    def first_move_number(self, view: ChessState) -> int:
        return view.board.fullmove_number

    def write_position(self, view: ChessState) -> str:
        return view.board.fen()

    def transcribe(self, transcript: Transcript) -> str:
        from .pgn import write_pgn

        return write_pgn(transcript)
