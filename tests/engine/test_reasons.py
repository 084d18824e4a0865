"""Replays the line of every hint and finding, and checks each claim that is made of it.

The checks share no code with the reasons: they read python-chess, or the picture that a player
sees. A claim that none of them knows fails the test.
"""

import re
from collections import Counter
from random import Random

import chess
import pytest

from app import new_match
from app.engine.hints import hint_for
from app.engine.open_game import OpenGame
from app.engine.picture import Look
from app.engine.review import findings
from app.games.catalogue import CATALOGUE

NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBERS |= {"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
WORTHS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "piece": 1, "king": 99}
CORNERS = {"a1": "b2", "h1": "g2", "a8": "b7", "h8": "g7"}
PIECES = r"((?:a|two|three|four|five) (?:pawn|knight|bishop|rook|queen|piece).*?)"
CLAIMS = {}


def claim(pattern, *games):
    def register(check):
        CLAIMS[pattern, games] = check
        return check

    return register


class Replay:
    """A line played out from a position. `at[n]` is the match after n of its moves."""

    def __init__(self, match, line, other=None):
        self.line, self.other, self.seat, self.name = list(line), other, match.turn, match.name
        self.at = [match]
        for move in line:
            self.at.append(after(self.at[-1], move))
        self.outcome = self.at[-1].outcome
        if self.name == "chess":
            self.boards = [match.state.board for match in self.at]
            self.moves = [chess.Move.from_uci(move) for move in line]

    def gain(self, ply=-1):
        return lead(self.at[ply], self.seat) - lead(self.at[0], self.seat)


def after(match, move):
    match = match.branch()
    match.play(move)
    return match


def passed(match):
    """The same position with the other seat to move."""
    state, match = match.state, match.branch(0)
    if match.name == "chess":
        state = state._replace(board=state.board.copy())
        state.board.push(chess.Move.null())
    elif match.name == "checkers":
        mine, theirs, kings, turn = state.position
        state = state._replace(position=(theirs, mine, kings, 1 - turn))
    elif match.name == "tictactoe":
        state = state._replace(turn=1 - state.turn)
    else:
        state = state._replace(mine=state.theirs, theirs=state.mine, turn=1 - state.turn)
    match.start = state
    return match


def things(match):
    cells = match.game.picture(match.state, Look()).grids[0].named()
    return {name: cell.thing for name, cell in cells.items() if cell.thing}


def lead(match, seat):
    own = match.game.sides(match.options)[seat].lower()
    pieces = [thing for thing in things(match).values() if thing.kind != "king"]
    return sum(WORTHS.get(p.kind, 1) * (1 if p.colour == own else -1) for p in pieces)


def worth_of(words):
    counted = re.findall(r"(a|two|three|four|five) (pawn|knight|bishop|rook|queen|piece)", words)
    return sum(NUMBERS[number] * WORTHS[name] for number, name in counted)


def wins_now(match):
    ends = {move: after(match, move).outcome for move in match.legal_moves()}
    return [move for move, end in ends.items() if end and end.winner == match.turn]


def can_force(match, seat, plies):
    if match.outcome or not plies:
        return bool(match.outcome) and match.outcome.winner == seat
    wins = (can_force(after(match, move), seat, plies - 1) for move in match.legal_moves())
    return any(wins) if match.turn == seat else all(wins)


def check_forced_win(line, winner, moves):
    assert line.outcome.winner == winner
    assert sum(match.turn == winner for match in line.at[:-1]) == moves
    if len(line.line) <= (3 if line.name == "chess" else 5):
        assert can_force(line.at[1], winner, len(line.line) - 1)


def number(word):
    return NUMBERS.get(word) or int(word)


@claim(r"(?:wins|mates) (?:at once|in (\w+))")
def wins_in(line, moves):
    check_forced_win(line, line.seat, number(moves or "one"))


@claim(r"allows a (?:win|mate) (?:in (\w+)|at once, with (.+))")
def allows_a_win(line, moves, reply):
    check_forced_win(line, 1 - line.seat, number(moves or "one"))
    assert not reply or after(line.at[1], reply).moves[-1] == line.line[1]


@claim(r"misses a (?:win|mate) in (\w+)")
def misses_a_win(line, moves):
    check_forced_win(line.other, line.seat, number(moves))


@claim("misses a win|lets the win slip")
def lets_slip(line):
    assert line.other.outcome.winner == line.seat
    assert not line.outcome or line.outcome.winner != line.seat


@claim("(wins|loses) by force", "reversi")
def by_force(line, verb):
    assert line.outcome.winner == (line.seat if verb == "wins" else 1 - line.seat)


@claim("holds the draw")
def holds_the_draw(line):
    assert line.outcome.winner is None


@claim("holds out longest", "tictactoe", "connect4")
def holds_out(line):
    assert line.outcome.winner == 1 - line.seat
    for move in line.at[0].legal_moves() if len(line.line) <= 6 else ():
        assert can_force(after(line.at[0], move), 1 - line.seat, len(line.line) - 1)


@claim(r"(draws|loses) by (?!force|the fewest)(.+)")
def ends_the_game(line, verb, reason):
    assert line.at[1].outcome[:2] == (None if verb == "draws" else 1 - line.seat, reason)


def check_settled(line):
    """The last move took nothing, so it is not cut off in the middle of an exchange."""
    assert line.gain(-1) == line.gain(-2)


@claim(rf"wins {PIECES}(?: for (.+))?")
def wins_pieces(line, won, given):
    check_settled(line)
    assert line.gain() == worth_of(won) - worth_of(given or "") > 0


@claim(rf"loses {PIECES}(?: for (.+))? after (\S+)")
def loses_pieces(line, lost, got, reply):
    check_settled(line)
    assert line.gain() == worth_of(got or "") - worth_of(lost) < min(line.other.gain(), 0)
    assert after(line.at[1], reply).moves[-1] == line.line[1]


@claim(rf"takes {PIECES} in return")
def takes_in_return(line, taken):
    before = line.at[0].branch(len(line.at[0].steps) - 1)
    assert lead(before, line.seat) > lead(line.at[0], line.seat)
    assert line.gain(1) >= worth_of(taken)


@claim(rf"takes {PIECES}")
def takes_pieces(line, taken):
    assert line.gain(1) == line.gain(2) == worth_of(taken)


@claim(r"can be met by (\S+)")
def is_met_by_a_capture(line, reply):
    assert after(line.at[1], reply).moves[-1] == line.line[1]
    assert line.gain(2) < line.gain(1)


@claim("misses a chance to gain material")
def misses_material(line):
    check_settled(line.other)
    assert line.other.gain() > max(line.gain(), 0)


@claim("(takes back|gets back what was just taken)")
def takes_back(line, words):
    check_settled(line)
    before = line.at[0].branch(len(line.at[0].steps) - 1)
    assert lead(before, line.seat) > lead(line.at[0], line.seat)
    assert line.gain() > 0
    assert (line.gain(1) > 0) == (words == "takes back")


@claim("(promotes|leads to promoting|lets the other side promote) (?:a|two) pawns?", "chess")
def promotes(line, verb):
    is_own = "other" not in verb
    assert any(move.promotion for move in line.moves[0 if is_own else 1 :: 2])
    assert line.moves[0].promotion or verb != "promotes"
    assert (line.gain() > 0) == is_own


@claim("blocks a win|stops a mate")
def blocks(line):
    assert wins_now(passed(line.at[0]))
    assert not wins_now(line.at[1])


@claim("(makes a double threat|threatens to win|walks into a double threat)")
def threatens(line, words):
    match = line.at[2 if words.startswith("walks") else 1]
    assert len(wins_now(passed(match))) >= (2 if "double" in words else 1)
    assert not wins_now(match)


@claim("stops a double threat")
def stops_a_double_threat(line):
    other = 1 - line.seat
    assert can_force(passed(line.at[0]), other, 3)
    assert not can_force(line.at[1], other, 3)


@claim("(takes the checking piece|steps out of check|blocks the check)", "chess")
def answers_a_check(line, words):
    board, move = line.boards[0], line.moves[0]
    assert board.is_check()
    if words == "takes the checking piece":
        assert move.to_square in board.checkers()
    elif words == "steps out of check":
        assert move.from_square == board.king(board.turn)
    else:
        assert move.to_square in chess.SquareSet.between(board.king(board.turn), *board.checkers())


@claim("the other side can force a (?:win|mate)")
def is_lost(line):
    assert line.outcome.winner == 1 - line.seat


@claim("fills the cell under a threat", "connect4")
def under_a_threat(line):
    assert line.line[0] in set(wins_now(line.at[1])) - set(wins_now(passed(line.at[0])))


@claim("takes the centre column", "connect4")
def centre_column(line):
    assert line.line[0] == "4"


@claim("sets up a threat for later", "connect4")
def later_threat(line):
    def three_of_four(match):
        colour, found = ("red", "yellow")[line.seat], set()
        discs = {(int(n[7]), int(n[-1])): t.colour for n, t in things(match).items()}
        for x, y in ((x, y) for x in range(1, 8) for y in range(1, 7)):
            for dx, dy in ((1, 0), (1, 1), (1, -1)):
                cells = [(x + dx * n, y + dy * n) for n in range(4)]
                if [discs.get(cell) for cell in cells].count(colour) == 3:
                    found |= {c for c in cells if c not in discs and c[0] < 8 and 0 < c[1] < 7}
        return found

    assert three_of_four(line.at[1]) - three_of_four(line.at[0])


def name_at(board, square):
    return chess.piece_name(board.piece_type_at(square))


def check_fork(line, ply):
    board, square = line.boards[ply + 1], line.moves[ply].to_square
    targets = [s for s in board.attacks(square) if board.color_at(s) == board.turn]
    assert len(targets) >= 2
    assert line.moves[ply + 2].from_square == square
    assert line.moves[ply + 2].to_square in targets
    return Counter(name_at(board, target) for target in targets)


@claim(r"forks (?:two (\w+)s|the (\w+) and the (\w+))", "chess")
def forks(line, both, first, second):
    assert Counter([first or both, second or both]) <= check_fork(line, 0)


@claim("allows a fork", "chess")
def allows_a_fork(line):
    check_fork(line, 1)


def pins_by(line, ply):
    board, square = line.boards[ply + 1], line.moves[ply].to_square
    for back in chess.SquareSet(board.occupied_co[board.turn]):
        between = list(chess.SquareSet(chess.between(square, back) & board.occupied))
        is_one_enemy = [board.color_at(front) for front in between] == [board.turn]
        if is_one_enemy and between[0] in board.attacks(square):
            yield name_at(board, between[0]), name_at(board, back)


@claim(r"pins the (\w+) to the (\w+)", "chess")
def pins(line, front, back):
    assert (front, back) in pins_by(line, 0)
    assert WORTHS[front] < WORTHS[back]


@claim("allows a pin", "chess")
def allows_a_pin(line):
    assert any(WORTHS[front] < WORTHS[back] for front, back in pins_by(line, 1))


@claim(r"leaves the (\w+) on (\w\d) hanging", "chess")
def hanging(line, name, place):
    square = chess.parse_square(place)
    assert (name_at(line.boards[1], square), line.moves[1].to_square) == (name, square)
    assert all(move.to_square != square for move in line.boards[2].legal_moves)


@claim(r"meets the threat to the (\w+) on (\w\d)", "chess")
def meets_a_threat(line, name, place):
    assert name_at(line.boards[0], chess.parse_square(place)) == name
    assert place in [move[2:4] for move in passed(line.at[0]).legal_moves()]
    assert line.gain() >= 0


@claim(r"attacks the (\w+) on (\w\d)(?: and the (\w+) on (\w\d))?", "chess")
def attacks(line, *words):
    for name, place in (words[:2], words[2:]) if words[2] else (words[:2],):
        assert name_at(line.boards[1], chess.parse_square(place)) == name
        assert line.line[0][2:4] + place in [m[:4] for m in passed(line.at[1]).legal_moves()]


@claim(r"trades (?:(\w+)s|a (\w+) for a (\w+))", "chess")
def trades(line, both, own, other):
    move, board = line.moves[0], line.boards[0]
    assert name_at(board, move.from_square) == (own or both)
    assert name_at(board, move.to_square) == (other or both)
    assert (line.moves[1].to_square, line.gain()) == (move.to_square, 0)


@claim(r"develops a (\w+)", "chess")
def develops(line, name):
    assert name_at(line.boards[0], line.moves[0].from_square) == name
    assert line.line[0][1] == "18"[line.seat] != line.line[0][3]


@claim("puts a pawn in the centre", "chess")
def centre_pawn(line):
    assert name_at(line.boards[1], line.moves[0].to_square) == "pawn"
    assert line.line[0][2:] in ("d4", "e4", "d5", "e5")


@claim("opens a diagonal for a bishop", "chess")
def opens_a_diagonal(line):
    board = line.boards[0]
    bishops = board.pieces(chess.BISHOP, board.turn)
    assert any(line.moves[0].from_square in board.attacks(bishop) for bishop in bishops)


@claim("castles, and tucks the king away", "chess")
def castles(line):
    assert line.boards[0].san(line.moves[0]).startswith("O-O")


@claim("gives up castling", "chess")
def gives_up_castling(line):
    colour = line.boards[0].turn
    assert [board.has_castling_rights(colour) for board in line.boards[:2]] == [True, False]
    assert not line.boards[0].is_castling(line.moves[0])


@claim(r"gives the (\w+) more squares", "chess")
def more_squares(line, name):
    move = line.moves[0]
    before = line.boards[0].generate_pseudo_legal_moves(1 << move.from_square)
    now = passed(line.at[1]).state.board.generate_pseudo_legal_moves(1 << move.to_square)
    assert name_at(line.boards[0], move.from_square) == name
    assert len(list(now)) > len(list(before))


@claim("gives check", "chess")
def checks(line):
    assert line.boards[1].is_check()


@claim("pushes a passed pawn", "chess")
def passed_pawn(line):
    board, square = line.boards[1], line.moves[0].to_square
    if line.seat == 1:
        board, square = board.mirror(), chess.square_mirror(square)
    assert board.piece_at(square).symbol() == "P"
    for enemy in board.pieces(chess.PAWN, chess.BLACK):
        assert abs(enemy % 8 - square % 8) > 1 or enemy // 8 <= square // 8


@claim("puts a rook on an open file", "chess")
def open_file(line):
    on_file = [t.kind for name, t in things(line.at[1]).items() if name[0] == line.line[0][2]]
    assert "rook" in on_file
    assert "pawn" not in on_file


@claim(r"brings (?:the|a) (\w+) (?:towards|to) the centre")
def centralises(line, name):
    before, now = things(line.at[0]), things(line.at[1])
    [start], [end] = set(before) - set(now), set(now) - set(before)
    assert name in (now[end].kind, "piece")

    def distance(square):
        return max(abs("abcdefgh".index(square[0]) - 3.5), abs(int(square[1]) - 4.5))

    assert distance(end) < distance(start)


def can_jump(match):
    return any("x" in move for move in match.legal_moves())


@claim("(makes|lets the other side make) a king", "checkers")
def crowns(line, verb):
    match = line.at[1 if verb == "makes" else 2]
    assert match.describe(len(match.steps) - 1).endswith("made a king")


@claim("saves a piece", "checkers")
def saves_a_piece(line):
    assert can_jump(passed(line.at[0]))
    assert not can_jump(line.at[1])
    assert line.gain() == 0


@claim("threatens a capture", "checkers")
def threatens_a_capture(line):
    assert can_jump(passed(line.at[1]))


@claim("trades pieces", "checkers")
def trades_pieces(line):
    assert line.gain() == 0
    assert len(things(line.at[-1])) < len(things(line.at[0]))


@claim("gives a piece away first", "checkers")
def sacrifices(line):
    assert line.gain(2) < 0 < line.gain()


@claim("allows a chain of jumps", "checkers")
def chain(line):
    assert line.line[1].count("x") > 1


def final_lead(match, seat):
    """By plain minimax, with no pruning."""
    if match.outcome:
        return lead(match, seat)
    leads = [final_lead(after(match, move), seat) for move in match.legal_moves()]
    return max(leads) if match.turn == seat else min(leads)


@claim("loses by the fewest discs", "reversi")
def fewest_discs(line):
    assert line.outcome.winner == 1 - line.seat
    if len(things(line.at[0])) >= 58:
        assert lead(line.at[-1], line.seat) == final_lead(line.at[0], line.seat)


@claim("takes a corner", "reversi")
def takes_a_corner(line):
    assert line.line[0] in CORNERS


@claim("takes an edge square", "reversi")
def takes_an_edge(line):
    assert set(line.line[0]) & set("ah18")


@claim(r"gives up the corner (\w\d)", "reversi")
def gives_up_a_corner(line, corner):
    assert line.line[1] == corner
    assert corner in set(CORNERS) - set(passed(line.at[0]).legal_moves())


@claim(r"opens a way to the corner (\w\d) for (\w+)", "reversi")
def opens_a_way_to_a_corner(line, corner, side):
    assert things(line.at[4])[corner].colour == side.lower()
    assert line.at[3].turn != line.seat
    assert corner in set(CORNERS) - set(passed(line.at[0]).legal_moves())


@claim("plays next to an empty corner", "reversi")
def beside_a_corner(line):
    assert line.line[0] in [CORNERS[name] for name in CORNERS if name not in things(line.at[1])]


@claim(r"makes \w+ pass", "reversi")
def makes_pass(line):
    assert line.at[1].legal_moves() == ["pass"]


@claim(r"gives \w+ no corner", "reversi")
def no_corner(line):
    assert not set(line.at[1].legal_moves()) & set(CORNERS)


@claim(r"leaves \w+ the fewest moves", "reversi")
def fewest_moves(line):
    counts = [len(after(line.at[0], move).legal_moves()) for move in line.at[0].legal_moves()]
    assert len(line.at[1].legal_moves()) == min(counts) < max(counts)


@claim("flips only discs that touch no empty square", "reversi")
def flips_inside(line):
    before, now = things(line.at[0]), things(line.at[1])
    flipped = [chess.parse_square(name) for name in before if before[name] != now[name]]
    assert flipped
    for square in flipped:
        assert all(
            chess.square_name(s) in now for s in chess.SquareSet(chess.BB_KING_ATTACKS[square])
        )


@claim("gains discs that can never be flipped", "reversi")
def stable_discs(line):
    before, now, chance = things(line.at[0]), things(line.at[1]), Random(1)
    kept = {name for name in now if before.get(name) != now[name]}
    match = line.at[1]
    while not match.outcome:
        match = after(match, chance.choice(match.legal_moves()))
        kept = {name for name in kept if things(match)[name] == now[name]}
    assert kept


@claim("is the only move")
def only_move(line):
    assert line.at[0].legal_moves() == line.line


@claim("looks best")
def says_nothing(line):
    assert line.line


def check_words(words, line, seen):
    for part in re.split(": it |, but ", words):
        for (pattern, games), check in CLAIMS.items():
            if (found := re.fullmatch(pattern, part)) and line.name in (games or [line.name]):
                try:
                    check(line, *found.groups())
                except Exception as error:
                    error.add_note(f"{words!r} of {line.line} after {line.at[0].moves}")
                    raise
                seen[check.__name__] += 1
                break
        else:
            pytest.fail(f"Nothing checks the claim {part!r}")


def check_game(match, seen):
    for index, finding in enumerate(findings(match)):
        before = match.branch(index)
        if index % 3 == 0:
            hint = hint_for(before, before.turn, finding.best)
            assert hint.line[0] == hint.move
            check_words(re.fullmatch(r"It (.+)\.", hint.reason)[1], Replay(before, hint.line), seen)
        if finding.verdict:
            assert (finding.line[0], finding.best_line[0]) == (finding.move, finding.best)
            pattern = r"(?:It (.+)\. )?Better was (.+?)(?:, which (.+))?\."
            wrong, best, merit = re.fullmatch(pattern, finding.reason).groups()
            better = Replay(before, finding.best_line)
            played = Replay(before, finding.line, other=better)
            assert after(before, best).moves[-1] == finding.best
            if wrong:
                check_words(wrong, played, seen)
            if merit:
                check_words(merit, better, seen)


def weakly_played(name, seed, plies=64):
    match = new_match(name, seed)
    while not match.outcome and len(match.steps) < plies:
        match.play("random" if match.preparing else match.suggest("2"))
    return match


OPEN_GAMES = {"tictactoe": 8, "connect4": 4, "checkers": 2, "chess": 2, "reversi": 1}


@pytest.mark.slow
@pytest.mark.parametrize("name", OPEN_GAMES)
def test_every_claim_is_true_at_the_end_of_its_line(name, monkeypatch):
    # What is said of a line must be true however weak the search that found it.
    monkeypatch.setattr(OpenGame, "most_nodes", 4_000)
    seen = Counter()
    for seed in range(OPEN_GAMES[name]):
        check_game(weakly_played(name, seed), seen)
    assert len(seen) >= 7


ODDS = re.compile(r"(?:over |under )?\d+%")


def as_told(odds):
    if odds > 0.95:
        return "over 95%"
    return "under 1%" if odds < 0.01 else f"{odds:.0%}"


@pytest.mark.parametrize("name", [e.name for e in CATALOGUE if e.name not in OPEN_GAMES])
def test_the_odds_that_are_told_are_those_of_the_shot(name):
    match = new_match(name, 1, **({} if name == "battleship" else {"sonar": "on"}))
    while not match.outcome and len(match.steps) < 40:
        match.play("random" if match.preparing else match.suggest("easy"))
    for index, finding in enumerate(findings(match)):
        before = match.branch(index)
        if judged := before.game.judge_moves(before.view(before.turn)):
            odds = [as_told(judged.scores[move]) for move in (finding.move, judged.best)]
            if finding.verdict:
                assert ODDS.findall(finding.reason) == odds
                assert finding.line == [finding.move]
            told = ODDS.findall(hint_for(before, before.turn, finding.move).reason)
            assert told == odds[: len(told)]
            assert told or judged.scores[finding.move] > 0.95
