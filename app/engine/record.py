"""Turns a record back into a match, trusting nothing in it."""

from collections.abc import Callable
from typing import Any

from .endings import DOUBLE_FORFEIT, FROM_FILES, IN_PLAY, RESIGNATION, Ending
from .game import AnyGame, IllegalMove
from .match import Match
from .options import read_options
from .spelling import tidied
from .text import full_name, quoted

LATEST_FORMAT = 2
MAX_MOVES = 20_000
DIGITS_AS_ZEROS = str.maketrans("123456789", "0" * 9)
KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


class NewerRecord(ValueError):
    """The record was written by a later Parlour, in a format that this one cannot read."""


class DamagedRecord(ValueError):
    """The record is not what Parlour would have written. `cause` says what is wrong with it."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The record is damaged: {cause}")
        self.cause = cause


class FaultyGame(ValueError):
    """The game's own code failed, so its records may well be sound."""

    def __init__(self, name: str, error: Exception) -> None:
        super().__init__(
            f"There is a fault in the code of {name} ({type(error).__name__}). "
            "For the details, run it with python -X dev."
        )


def restore(
    record: object, find_game: Callable[[str], AnyGame], known: Match | None = None
) -> Match:
    """The match that a record holds. Raises ValueError if it is no valid record.

    `known` is an earlier copy of the same match, whose moves need not be checked again.
    """
    if not isinstance(record, dict) or "format" not in record:
        raise ValueError("This is not a Parlour record: it has no format number.")
    if _field(record, "format", int) > LATEST_FORMAT:
        raise NewerRecord(
            f"The record is from a newer Parlour: it has format {quoted(record['format'])}, "
            f"and this one reads up to {LATEST_FORMAT}."
        )
    if record["format"] < 1:
        raise DamagedRecord("its format number is below 1.")
    name, given = _field(record, "game", str), _field(record, "options", dict)
    for option in given:
        _field(given, option, str)
    game, seed = find_game(name), _field(record, "seed", int, 0)
    try:
        match = Match(name, game, read_options(game.options, given), seed, record.get("setup"))
    except ValueError as error:
        raise DamagedRecord(str(error)) from error
    _replay(match, record, known)
    _end(match, record)
    _annotate(match, record)
    return match


def _replay(match: Match, record: dict[str, Any], known: Match | None) -> None:
    moves = _list(record, "moves", str)
    times = _list(record, "times", int, []) or [0] * len(moves)
    chained = set(_list(record, "chained", int, []))
    if len(times) != len(moves) or min(times, default=0) < 0:
        raise DamagedRecord("its times do not match its moves.")
    if known:
        same = 0
        for step, move, took in zip(known.steps, moves, times, strict=False):
            if step.move != move or step.took != took or step.chained != (same in chained):
                break
            same += 1
        match.follow(known, same)
    for index in range(len(match.steps), len(moves)):
        match.spend(times[index])
        follows_own = bool(match.steps) and match.steps[-1].seat == match.turn
        _play(match, match.turn, moves[index], index in chained and follows_own)
    for move in _list(record, "early", str, []):
        if not match.preparing:
            raise DamagedRecord("it has early moves after play began.")
        _play(match, 1 - match.turn, move, chained=False)
    used = _field(record, "used", int, 0)
    match.show_time(used)
    if used and record.get("ending") is None:
        match.spend(0)  # If the time is all used, this lets the flag fall.


def _play(match: Match, seat: int, move: str, chained: bool) -> None:
    try:
        game, view = match.game, match.view(seat)
        if tidied(move).lower() in game.shortcuts(view) and move not in game.legal_moves(view):
            raise IllegalMove("It leaves the choice to chance.")
        match.commit(seat, match.read(seat, move), chained)
    except IllegalMove as error:
        number = len(match.steps) + 1
        raise DamagedRecord(f"move {number}, {quoted(move)}, is not legal. {error}") from None
    except ValueError as error:
        raise FaultyGame(match.name, error) from error


def _end(match: Match, record: dict[str, Any]) -> None:
    if record.get("ending") is None:
        return
    data = _field(record, "ending", dict)
    seat = None if data.get("seat") is None else _field(data, "seat", int)
    ending = Ending(_field(data, "reason", str), seat)
    if ending.record_format > record["format"] or not _is_possible(ending, match):
        raise DamagedRecord("its ending is not possible.")
    match.end(ending)


def _is_possible(ending: Ending, match: Match) -> bool:
    if ending.reason not in IN_PLAY + FROM_FILES or match.game.outcome(match.state):
        return False
    if ending.record_format > 1 and match.game.seats == 1:
        return False
    if ending.seat is None:
        return ending.reason != RESIGNATION
    return ending.seat in range(match.game.seats) and ending.reason != DOUBLE_FORFEIT


def _annotate(match: Match, record: dict[str, Any]) -> None:
    aids, seats = _list(record, "aids", str, []), range(match.game.seats)
    if not set(aids) <= {"undo", "hint"}:
        raise DamagedRecord("it lists an aid other than undo and hint.")
    # A record that does not say who had the hint leaves every seat under suspicion.
    hinted = [seat for seat in _list(record, "hinted", int, []) if seat in seats] or seats
    for aid in set(aids):
        for seat in hinted:
            match.note_aid(aid, seat)
    date = _field(record, "date", str, "")
    if date.translate(DIGITS_AS_ZEROS) not in ("", "0000-00-00"):
        raise DamagedRecord("its date is not written as 2026-12-25.")
    match.set_date(date)
    names = list(map(full_name, _list(record, "full_names", str, [])))
    if names and (len(names) != len(seats) or not all(names)):
        raise DamagedRecord("its full names are not one for each seat.")
    match.set_full_names(names)
    if _field(record, "retry", bool, False):
        match.note_retry()


def _field(data: dict[str, Any], name: str, kind: type, default: object = None) -> Any:
    value = data.get(name, default)
    if type(value) is not kind:
        raise DamagedRecord(f"{quoted(name)} must be {KINDS[kind]}.")
    return value


def _list(data: dict[str, Any], name: str, kind: type, default: object = None) -> list[Any]:
    items: list[Any] = _field(data, name, list, default)
    if len(items) > MAX_MOVES:
        raise ValueError(f"The record is too long: the most is {MAX_MOVES:,} moves.")
    if set(map(type, items)) - {kind}:
        raise DamagedRecord(f"each item of {quoted(name)} must be {KINDS[kind]}.")
    return items
