"""A new game that begins part of the way through an old one."""

from ...engine.match import Match
from ...engine.options import Options, read_options


def retry_from(match: Match, moves_played: int) -> Match:
    """A new match that begins with the first `moves_played` moves of this one.

    The player takes the seat that is then to move, against the computer and with no clock.
    """
    seat = match.steps[moves_played].seat
    given = {**match.options, "clock": "off"}
    if match.game.seats == 2:
        first = "me" if seat == 0 else "other"
        given.update(players="1", names="", first=first)
    options = _with_same_sides(match, read_options(match.game.options, given))
    retry = Match(match.name, match.game, options, match.next_seed(), match.setup)
    for step in match.steps[:moves_played]:
        retry.commit(step.seat, [step.move], step.chained)
    retry.note_retry()
    return retry


def _with_same_sides(match: Match, options: Options) -> Options:
    """The options, changed if need be so that each seat plays the side that it did in `match`.

    In tic-tac-toe an option gives the player's mark. If they change seats, it must change too.
    """
    game = match.game
    sides = game.sides(match.options)
    if game.sides(options) == sides:
        return options
    for option in game.own_options:
        for choice in option.choices:
            changed = {**options, option.name: choice}
            if game.sides(changed) == sides:
                return changed
    return options
