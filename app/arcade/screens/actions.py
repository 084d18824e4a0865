"""What a player does alone: a move, and the commands that need nobody's consent."""

from ...engine.game import IllegalMove
from ...engine.text import clean_name
from ...store.errors import StoreError
from ..console.dialogue import Reading
from ..matches import seating
from ..matches.saved_games import SavedGames
from .play_page import play_page
from .sitting import Sitting


def move(sitting: Sitting, answer: str) -> None:
    before = sitting.partial.chosen if sitting.partial else ""
    if not (moves := sitting.read(answer)):
        if partial := sitting.partial:
            sitting.console.say(str(partial), "bad" if partial.chosen == before else "strong")
    elif not sitting.console.is_repeating:
        sitting.keyboard = seat = sitting.own_seat
        sitting.table.play(seat, moves)


def go_back(sitting: Sitting, rest: str) -> None:
    sitting.drop_partial()


def give_hint(sitting: Sitting, rest: str) -> None:
    from ...engine.reasons import advice

    console, match, seat = sitting.console, sitting.match, sitting.own_seat
    console.say("Thinking...", "faint")
    console.show(play_page(sitting))

    def out_of_time() -> bool:
        console.follow_size(lambda: play_page(sitting))
        return False

    chance = sitting.chance if sitting.table.online else None
    best = match.suggest("hard", seat=seat, chance=chance, out_of_time=out_of_time)
    best, reason = advice(match.game, match.view(seat), best)
    sitting.table.note_hint(seat)
    sitting.drop_partial()
    sitting.hint = match.game.spell(match.view(seat), best)
    console.say(f"Hint: try {sitting.hint}. {reason}".strip(), "good")


def list_moves(sitting: Sitting, rest: str) -> None:
    game, view = sitting.match.game, sitting.match.view(sitting.seat)
    moves = [game.spell(view, move) for move in game.legal_moves(view)]
    sitting.console.read(Reading("Legal moves", [" ".join(moves)]))


def flip(sitting: Sitting, rest: str) -> None:
    sitting.is_flipped = not sitting.is_flipped


def resign(sitting: Sitting, rest: str) -> None:
    """Between friends nobody loses a game that has not begun."""
    sitting.keyboard = seat = sitting.own_seat
    sitting.table.resign(seat)


def cancel(sitting: Sitting, rest: str) -> None:
    sitting.table.cancel(sitting.own_seat)


def free_seat(sitting: Sitting, rest: str) -> None:
    sitting.table.free_seat(sitting.own_seat)


def take_seat(sitting: Sitting, rest: str) -> None:
    try:
        sitting.rematch = SavedGames(sitting.table.store).join(sitting.table.code or "")
    except StoreError as error:
        raise IllegalMove(f"The seat cannot be taken: {error}") from None


def rename(sitting: Sitting, rest: str) -> None:
    match, seat = sitting.match, sitting.own_seat
    names, role = seating.given_names(match), seating.role_of(match, seat)
    try:
        names[role] = clean_name(rest)
        seating.check_name(names, role, seating.players(match))
    except ValueError as error:
        raise IllegalMove(str(error)) from None
    sitting.table.rename(seat, names[role])
