"""The moves that a match has had: the latest in words, and all of them as a numbered list.

A *turn* is the moves that one seat makes in a row. A *round* is a turn of each seat. Both are
given here as indexes into `match.steps`.
"""

from collections.abc import Mapping
from itertools import groupby

from ....engine.match import Match
from ....engine.picture import Note
from ...draw.panel import Round
from ...matches import seating

MAX_NEWS = 5

Turn = list[int]


def news(match: Match) -> list[Note]:
    """Each side's last turn, in words. All but the latest sentence are faint."""
    names, turns = seating.names(match), recent_turns(match)
    sentences = []
    for turn in turns:
        name = names[match.steps[turn[0]].seat]
        whole_turn = match.describe_turn(turn) if len(turn) > 1 else ""
        if not whole_turn:
            sentences += [f"{name} {match.describe(index)}." for index in turn[-MAX_NEWS:]]
        elif turn is turns[-1] and match.is_mid_turn:
            # While a turn goes on, what matters is how its latest move fared.
            sentences.append(f"{name} {match.describe(turn[-1])}.")
        else:
            sentences.append(f"{name} {whole_turn}.")
    notes = [Note(sentence, "faint") for sentence in sentences[-MAX_NEWS:]]
    if notes:
        notes[-1] = Note(notes[-1].text, "")
    return notes


def recent_turns(match: Match) -> list[Turn]:
    """Each side's last turn, the earlier first. Placing a ship is not counted as a turn."""
    turns: list[Turn] = []
    for index in reversed(range(len(match.steps))):
        if match.is_preparation(index):
            break
        if match.game.seats == 1:
            return [[index]]
        if turns and match.steps[turns[0][0]].seat == match.steps[index].seat:
            turns[0].insert(0, index)
        elif len(turns) < match.game.seats:
            turns.insert(0, [index])
        else:
            break
    return turns


def first_move_number(match: Match) -> int:
    """1, unless the match began from a position of the player's own."""
    return match.game.first_move_number(match.game.view(match.start, None))


def numbered_rounds(match: Match) -> dict[int, list[Turn]]:
    """Each round's turns, by its move number. A game with secret moves has no list."""
    if match.game.has_secrets:
        return {}
    rounds: list[list[Turn]] = []
    for seat, turn in groupby(range(len(match.steps)), lambda index: match.steps[index].seat):
        if seat == 0:
            rounds.append([])
        elif not rounds:
            rounds.append([[]])  # Seat 1 began, so seat 0 has no turn in the first round.
        rounds[-1].append(list(turn))
    return dict(enumerate(rounds, first_move_number(match)))


def latest_rounds(match: Match, count: int, marks: Mapping[int, str] | None = None) -> list[Round]:
    """The last `count` lines of the list of moves. `marks`, such as ??, follow some of them."""
    rounds = list(numbered_rounds(match).items())
    return [
        Round(number, [_spelled(match, turn, marks or {}) for turn in turns])
        for number, turns in rounds[max(len(rounds) - count, 0) :]
    ]


def numbered_moves(match: Match, start: int) -> str:
    """The moves from index `start` on, as a book prints them: "12... Nf6 13. e5 Nd5"."""
    words: list[str] = []
    for number, turns in numbered_rounds(match).items():
        for seat, whole_turn in enumerate(turns):
            if turn := [index for index in whole_turn if index >= start]:
                if seat == 0 or not words:
                    words.append(f"{number}." if seat == 0 else f"{number}...")
                words.append(_spelled(match, turn, {}))
    return " ".join(words)


def _spelled(match: Match, turn: Turn, marks: Mapping[int, str]) -> str:
    moves = []
    for index in turn:
        before = match.steps[index - 1].state if index else match.start
        move = match.game.spell(match.game.view(before, None), match.steps[index].move)
        moves.append(move + marks.get(index, ""))
    return ", ".join(moves) or "..."
