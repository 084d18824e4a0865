"""A new game that begins part of the way through an old one."""

from ...engine.match import Match
from ...engine.options import Options, read_options


def retry_from(match: Match, moves: int) -> Match:
    """The player takes the seat that is then to move, against the computer and with no clock."""
    seat = match.steps[moves].seat
    given = {**match.options, "clock": "off"}
    if match.game.seats == 2:
        given |= {"players": "1", "names": "", "first": "other" if seat else "me"}
    options = _with_same_sides(match, read_options(match.game.options, given))
    retry = Match(match.name, match.game, options, match.next_seed(), match.setup)
    for step in match.steps[:moves]:
        retry.commit(step.seat, [step.move], step.chained)
    retry.note_retry()
    return retry


def _with_same_sides(match: Match, options: Options) -> Options:
    """Options that keep X as X. Where a player picks their mark, a new seat would swap them."""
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
