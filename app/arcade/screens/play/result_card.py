"""The card at the end of a game: who won and how, what was new about it, and what comes next."""

from itertools import groupby

from ....engine.endings import ON_TIME, RESIGNATION
from ....engine.match import Match
from ....engine.picture import Note
from ....engine.text import counted, listed
from ....store.errors import StoreError
from ....store.models import Result, ScoreTally
from ...draw.controls import Button, Card
from ...draw.viewport import Viewport
from ...matches import opponent
from ...matches.results import results
from ...matches.saved_games import SavedGames
from ..parts.result import headline, remarks_on_help, remarks_on_score, result_text
from .viewer import Viewer


def result_card(viewer: Viewer, achieved: str, viewport: Viewport) -> Card:
    """The card of a finished match, without its buttons. `achieved` comes from `achievement`."""
    match, outcome = viewer.match, viewer.match.outcome
    assert outcome
    if match.is_cancelled:
        return Card("Cancelled", "with no result", notes=[Note(result_text(match), "second")])
    seats_here = (0, 1) if viewer.saved.shares_keyboard else (viewer.seat,)
    is_winner_here = outcome.winner is not None and outcome.winner in seats_here
    heading, how = headline(match, outcome)
    if viewer.saved.online and is_winner_here:
        heading = "You win"
    if not viewport.is_cramped and (length := _winning_moves(match)):
        how += f", in {length}"
    news = [achieved] if achieved else []
    remarks = [*remarks_on_score(match, outcome), *news, *remarks_on_help(match)]
    notes = [Note(" ".join([result_text(match, congratulates=is_winner_here), *news]), "second")]
    levels = [f"{word} for level {rank}" for word, rank in levels_to_offer(viewer).items()]
    if levels and not (viewport.is_cramped or viewport.is_touch):
        notes.append(Note(f"Type {listed(levels)}.", "faint"))
    return Card(heading, how, remarks, is_win=is_winner_here, notes=notes)


def _winning_moves(match: Match) -> str:
    """Such as "4 moves", where the winner's own moves ended a game for two."""
    outcome = match.outcome
    if not outcome or outcome.winner is None or outcome.reason in (ON_TIME, RESIGNATION):
        return ""
    if match.game.hides_something or match.game.seats == 1:
        return ""
    turns = [seat for seat, _ in groupby(step.seat for step in match.steps)]
    return counted(turns.count(outcome.winner), "move")


def achievement(viewer: Viewer) -> str:
    """What an unaided result adds to the player's scores, as a sentence, or nothing."""
    saved, match = viewer.saved, viewer.match
    own = [result for result in results(match) if result["role"] == (saved.role or 0)]
    if not own or own[0]["assisted"] or saved.store_error or viewer.seat is None:
        return ""
    result = own[0]
    if result["result"] not in ("won", "scored") or opponent.is_set_up(match):
        return ""
    try:
        tallies = SavedGames(saved.store).tallies()
    except StoreError:
        return ""
    kind = (match.name, result["division"])
    alike = [tally for tally in tallies if (tally["game"], tally["division"]) == kind]
    has_helped_wins = any(tally["assisted"] and tally["won"] for tally in alike)
    for tally in alike:
        if not tally["assisted"]:
            return _against_the_scores(result, tally, has_helped_wins)
    return ""


def _against_the_scores(result: Result, tally: ScoreTally, has_helped_wins: bool) -> str:
    """A sentence that compares a result with the scores. `tally` already counts the result."""
    if result["result"] == "scored":
        if tally["played"] == 1:
            return ""
        is_best = result["score"] == tally["best"]
        return "Your best score so far." if is_best else f"Your best is {tally['best']}."
    where = f"at level {result['rank']}" if result["rank"] else "at these settings"
    if result["division"] == "friend":
        where = "against a friend"
    win = "unaided win" if has_helped_wins else "win"
    if tally["won"] == 1:
        return f"Your first {win} {where}."
    return f"That makes {tally['won']} {win}s {where}."


def rematch_buttons(viewer: Viewer, viewport: Viewport) -> list[Button]:
    """A rematch, and the levels on offer. After a win, the next level is the step to take."""
    levels = levels_to_offer(viewer)
    goes_up = list(levels) == ["harder"]
    again = "Rematch" if viewer.match.game.seats == 2 else "Play again"
    buttons = [Button("rematch", drawn_label=again, is_primary=not goes_up)]
    for word, rank in levels.items():
        is_roomy = goes_up and not viewport.is_cramped
        label = f"Try level {rank}" if is_roomy else f"Level {rank}"
        buttons.append(Button(word, drawn_label=label, is_primary=goes_up))
    return buttons


def levels_to_offer(viewer: Viewer) -> dict[str, int]:
    """The next level to try, by its command: harder after a win, easier after a loss, or both."""
    match = viewer.match
    winner = match.outcome.winner if match.outcome else None
    rank = opponent.rank_played(match)
    levels = {}
    if winner in (None, viewer.seat) and opponent.level_beside(match, 1):
        levels["harder"] = rank + 1
    if winner != viewer.seat and opponent.level_beside(match, -1):
        levels["easier"] = rank - 1
    return levels
