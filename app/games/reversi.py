"""Reversi. A set of squares is a bitboard: an integer with a bit for each, from a1 at the top
left."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from ..engine.game import IllegalMove, Outcome
from ..engine.judgement import Effort, Judgement, Line
from ..engine.levels import ladder
from ..engine.open_game import Lookahead, OpenGame
from ..engine.options import Options
from ..engine.picture import Cell, Grid, Look, Mark, Note, Picture, Thing
from ..engine.search import WIN, Strength, Tree
from ..engine.text import counted, quoted

COLUMNS, ROWS = "abcdefgh", "12345678"
SQUARES = {COLUMNS[bit % 8] + ROWS[bit // 8]: 1 << bit for bit in range(64)}
NAMES = {square: name for name, square in SQUARES.items()}
FULL = (1 << 64) - 1
INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
EXACT_FROM_DISCS = 50
"""With this many discs on the board, the search takes no short cuts."""
SOLVED_FROM_EMPTY_SQUARES = 9
SOLVED_WIN = WIN - 100
"""The score for a solved win, to which its lead in discs is added."""
PASS = "pass"
SIDES = ("Black", "White")
EMPTY = Cell(".", "faint", "felt", glyph="·")
DISCS = (
    Cell("X", "black", "felt", glyph="●", thing=Thing("disc", "black")),
    Cell("O", "white", "felt", glyph="●", thing=Thing("disc", "white")),
)


class Board(NamedTuple):
    """A game of Reversi: the discs of the seat to move, the other's, and which seat that is."""

    mine: int
    theirs: int
    turn: int

    def discs(self) -> tuple[int, int]:
        """Black's discs and White's."""
        return (self.theirs, self.mine) if self.turn else (self.mine, self.theirs)


def squares(names: str) -> int:
    return sum(SQUARES[name] for name in names.split())


def each_square(discs: int) -> Iterator[int]:
    while discs:
        lowest = discs & -discs
        yield lowest
        discs ^= lowest


def playable(mine: int, theirs: int) -> int:
    """The empty squares at the far end of a line of their discs that starts from one of mine."""
    ends, inner = 0, theirs & INNER_COLUMNS  # so that no line wraps round the side
    for step, between in ((1, inner), (7, inner), (8, theirs), (9, inner)):
        line = mine << step & between
        while line:
            line <<= step
            ends |= line
            line &= between
        line = mine >> step & between
        while line:
            line >>= step
            ends |= line
            line &= between
    return ends & FULL & ~(mine | theirs)


@cache
def rays(square: int) -> list[list[int]]:
    """The squares in each direction from this one, nearest first."""
    row, column = divmod(square.bit_length() - 1, 8)
    found = []
    for down, across in ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)):
        places = [(row + down * far, column + across * far) for far in range(1, 8)]
        found.append([1 << 8 * y + x for y, x in places if 0 <= y < 8 and 0 <= x < 8])
    return found


def flips(mine: int, theirs: int, square: int) -> int:
    """The discs that a new one on `square` would flip."""
    flipped = 0
    for ray in rays(square):
        line = 0
        for place in ray:
            if not place & theirs:
                if place & mine:
                    flipped |= line
                break
            line |= place
    return flipped


CORNERS = squares("a1 h1 a8 h8")
BESIDE_CORNERS = squares("b1 g1 a2 h2 a7 h7 b8 g8")
INSIDE_CORNERS = squares("b2 g2 b7 g7")
LIKELIEST_FIRST = (
    CORNERS,
    FULL ^ CORNERS ^ BESIDE_CORNERS ^ INSIDE_CORNERS,
    BESIDE_CORNERS,
    INSIDE_CORNERS,
)
RIM = FULL ^ 0x007E7E7E7E7E7E00
Discs = tuple[int, int]


def around(discs: int) -> int:
    """These squares, and all that touch them."""
    row = discs | (discs & 0x7F7F7F7F7F7F7F7F) << 1 | (discs & 0xFEFEFEFEFEFEFEFE) >> 1
    return row | row << 8 | row >> 8


def safe_on_rim(discs: int) -> int:
    """The discs joined to a corner along an edge, which can never be flipped."""
    safe = discs & CORNERS
    while safe:
        more = (safe | _next_along_rim(safe)) & discs & RIM
        if more == safe:
            break
        safe = more
    return safe


def _next_along_rim(discs: int) -> int:
    sideways = (discs & 0x7F0000000000007F) << 1 | (discs & 0xFE000000000000FE) >> 1
    return sideways | discs << 8 | discs >> 8


def side_score(mine: int, theirs: int, choices: int, empty: int) -> int:
    """Many moves, corners and safe discs are good. Discs that open moves to the other are bad."""
    score = 300 * choices.bit_count() // (choices.bit_count() + 8)
    score += 110 * (mine & CORNERS).bit_count() + 14 * safe_on_rim(mine).bit_count()
    risky = mine & around(empty & CORNERS)
    score -= 65 * (risky & INSIDE_CORNERS).bit_count() + 18 * (risky & RIM).bit_count()
    return score + 5 * (around(theirs) & empty).bit_count() - 4 * (mine & around(empty)).bit_count()


class DiscTree(Tree[Discs, int]):
    """Reversi as the search sees it.

    A position is the mover's discs and the other's. A move is a square, or 0 to pass.
    """

    def __init__(self, *, reduces: bool = False) -> None:
        self.reduces = reduces

    def moves(self, position: Discs) -> list[int]:
        mine, theirs = position
        if choices := playable(mine, theirs):
            return [square for kind in LIKELIEST_FIRST for square in each_square(choices & kind)]
        return [0] if playable(theirs, mine) else []

    def after(self, position: Discs, move: int) -> Discs:
        mine, theirs = position
        flipped = flips(mine, theirs, move) if move else 0
        return theirs ^ flipped, mine | flipped | move

    def evaluate(self, position: Discs) -> int:
        mine, theirs = position
        choices, replies = playable(mine, theirs), playable(theirs, mine)
        if not choices | replies:
            return self.final_score(position)
        empty = FULL ^ mine ^ theirs
        score = side_score(mine, theirs, choices, empty) - side_score(theirs, mine, replies, empty)
        if choices & CORNERS:
            score += 40
        # The count of discs means little until the last moves.
        lateness = max(0, 16 - empty.bit_count())
        return score + lateness * self.glance(position) // 40

    def glance(self, position: Discs) -> int:
        """A beginner counts discs."""
        return 20 * (position[0].bit_count() - position[1].bit_count())

    def final_score(self, position: Discs) -> int:
        lead = self.glance(position)
        if lead == 0:
            return 0
        return WIN if lead > 0 else -WIN

    def key(self, position: Discs) -> Discs:
        return position


def solve(position: Discs, alpha: int = -65, beta: int = 65) -> tuple[int, tuple[int, ...]]:
    """The mover's lead in discs at the end of best play, and those moves, by alpha-beta."""
    tree = DiscTree()
    moves = tree.moves(position)
    if not moves:
        return position[0].bit_count() - position[1].bit_count(), ()
    best_line: tuple[int, ...] = ()
    for move in moves:
        other_lead, line = solve(tree.after(position, move), -beta, -alpha)
        if -other_lead > alpha:
            alpha, best_line = -other_lead, (move, *line)
            if alpha >= beta:
                break
    return alpha, best_line


class Reversi(OpenGame[Board]):
    """The rules of Reversi, and its levels."""

    rules = (
        "Place a disc so that it traps a line of the other colour against one of yours, "
        "and that line flips. If you cannot, you pass. When neither side can move, "
        "the one with more discs wins."
    )
    more_rules = (
        "Black starts. A line runs across, down or diagonally, with no gap, and one disc "
        "flips every line that it traps. You may not pass while you have a move."
    )
    how_to_move = "Type a marked square, such as d3."
    is_won_by_count = True
    strengths = ladder(
        Strength(depth=1, nodes=1_000, noise=400, lapses=0.45),
        Strength(depth=1, nodes=1_000, noise=250, lapses=0.08),
        Strength(depth=1, nodes=1_000, noise=110),
        Strength(depth=2, nodes=2_000, noise=75, lapses=0.05),
        Strength(depth=3, nodes=3_000, noise=45, lapses=0.035),
        Strength(depth=60, nodes=1_400, noise=35, lapses=0.025),
        Strength(depth=60, nodes=6_000, noise=18, lapses=0.005),
        Strength(depth=60, nodes=40_000, noise=2),
    )

    def sides(self, options: Options) -> tuple[str, ...]:
        return SIDES

    def start(self, options: Options, setup: None) -> Board:
        return Board(mine=squares("d5 e4"), theirs=squares("d4 e5"), turn=0)

    def legal_moves(self, view: Board) -> list[str]:
        return [NAMES[square] for square in each_square(playable(view.mine, view.theirs))] or [PASS]

    def prompt(self, view: Board) -> str:
        first = self.legal_moves(view)[0]
        return "no move, so type pass" if first == PASS else f"square (such as {first})"

    def shortcuts(self, view: Board) -> tuple[str, ...]:
        return () if playable(view.mine, view.theirs) else (PASS,)

    def parse(self, view: Board, text: str) -> str:
        typed, legal = re.sub(r"[\s,-]", "", text.lower()), self.legal_moves(view)
        # 3d is taken for d3.
        move = typed[::-1] if typed[::-1] in SQUARES else typed
        if move in legal:
            return move
        other = SIDES[1 - view.turn].lower()
        if legal == [PASS]:
            raise IllegalMove(f"No square traps a {other} disc, so you must pass. Type pass.")
        if move == PASS:
            raise IllegalMove(f"You cannot pass while you have a move, such as {legal[0]}.")
        if move not in SQUARES:
            raise IllegalMove(f"A square is from a1 to h8, such as {legal[0]}, not {quoted(text)}.")
        if SQUARES[move] & (view.mine | view.theirs):
            raise IllegalMove(f"There is already a disc on {move}.")
        raise IllegalMove(f"A disc on {move} would trap no {other} disc. Choose a marked square.")

    def apply(self, state: Board, move: str) -> Board:
        return Board(*DiscTree().after(state[:2], SQUARES.get(move, 0)), 1 - state.turn)

    def outcome(self, state: Board) -> Outcome | None:
        if playable(state.mine, state.theirs) or playable(state.theirs, state.mine):
            return None
        black, white = (discs.bit_count() for discs in state.discs())
        winner = None
        if black != white:
            winner = 0 if black > white else 1
        return Outcome(winner, f"{max(black, white)} discs to {min(black, white)}")

    def describe(self, before: Board, move: str, after: Board) -> str:
        if move == PASS:
            return "had no move, and passed"
        flipped = (before.theirs & after.theirs).bit_count()
        return f"played {move} and flipped {counted(flipped, 'disc')}"

    def picture(self, view: Board, look: Look) -> Picture:
        black, white = view.discs()

        def cell(name: str) -> Cell:
            square = SQUARES[name]
            found = EMPTY
            if square & (black | white):
                found = DISCS[0] if square & black else DISCS[1]
            return found._replace(tap=name)

        rows = [[cell(column + row) for column in COLUMNS] for row in ROWS]
        moves = [] if look.is_over else self.legal_moves(view)
        possible = Mark("possible", [move for move in moves if move != PASS])
        return Picture(
            [Grid(rows, list(COLUMNS), list(ROWS), marks=[possible], places=DISCS[view.turn])],
            status=[Note(f"Black {black.bit_count()}, White {white.bit_count()}", "strong")],
        )

    def lookahead(self, state: Board) -> Lookahead:
        tree = DiscTree(reduces=(state.mine | state.theirs).bit_count() < EXACT_FROM_DISCS)
        return Lookahead(tree, {m: self.apply(state, m)[:2] for m in self.legal_moves(state)})

    def plies_to_solve(self, state: Board) -> int:
        empty = 64 - (state.mine | state.theirs).bit_count()
        # A pass may come before each disc.
        return 2 * empty if empty <= SOLVED_FROM_EMPTY_SQUARES else 0

    def judge_moves(
        self, view: Board, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        """The search knows only who wins, so an ending is solved here, to the last disc."""
        if not self.plies_to_solve(view):
            return super().judge_moves(view, moves, effort)
        scores, lines = {}, {}
        for move in self.legal_moves(view):
            other_lead, line = solve(self.apply(view, move)[:2])
            lead = -other_lead
            if lead == 0:
                scores[move] = 0
            else:
                scores[move] = lead + (SOLVED_WIN if lead > 0 else -SOLVED_WIN)
            lines[move] = (move, *(NAMES.get(square, PASS) for square in line))
        return Judgement(max(scores, key=scores.__getitem__), scores, is_exact=True, lines=lines)

    def merit(self, line: Line) -> str:
        before, after = line.states[:2]
        move, other = line.moves[0], SIDES[after.turn]
        outcome = self.outcome(line.states[-1])
        if line.is_exact and outcome and outcome.winner == after.turn:
            return "loses by the fewest discs"
        if SQUARES.get(move, 0) & CORNERS:
            return "takes a corner"
        if safe_on_rim(after.theirs) != safe_on_rim(before.mine):
            return "gains discs that can never be flipped"
        replies = playable(after.mine, after.theirs)
        if not replies:
            return f"makes {other} pass"
        if line.is_forced:
            return ""
        others = [self.apply(before, m) for m in self.legal_moves(before) if m != move]
        other_replies = [playable(board.mine, board.theirs) for board in others]
        giving_a_corner = [choices for choices in other_replies if choices & CORNERS]
        if not replies & CORNERS and len(giving_a_corner) > len(others) / 3:
            return f"gives {other} no corner"
        counts = [choices.bit_count() for choices in other_replies]
        if counts and replies.bit_count() <= min(counts) and replies.bit_count() < max(counts):
            return f"leaves {other} the fewest moves"
        flipped = before.theirs & after.theirs
        if not flipped & around(FULL & ~(after.mine | after.theirs)):
            return "flips only discs that touch no empty square"
        return "takes an edge square" if SQUARES.get(move, 0) & RIM else ""

    def fault(self, line: Line) -> str:
        before, move = line.states[0], line.moves[0]
        reply = SQUARES.get(line.moves[1], 0) if len(line.moves) > 1 else 0
        if reply & CORNERS & ~playable(before.theirs, before.mine):
            return f"gives up the corner {line.moves[1]}"
        if SQUARES.get(move, 0) & INSIDE_CORNERS & around(CORNERS & ~(before.mine | before.theirs)):
            return "plays next to an empty corner"
        next_reply = SQUARES.get(line.moves[3], 0) if len(line.moves) > 3 else 0
        if next_reply & CORNERS & ~playable(before.theirs, before.mine):
            return f"opens a way to the corner {line.moves[3]} for {SIDES[1 - before.turn]}"
        return ""


GAME = Reversi()
