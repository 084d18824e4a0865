"""The commands of a match in play, and the checks that say when each can be used."""

from random import Random

from ....engine.game import AnyGame, IllegalMove
from ....engine.options import Options
from ....engine.text import clean_name
from ....store.errors import StoreError
from ...console.info import InfoText
from ...draw.page import Page
from ...matches import opponent, referee, seating
from ...matches.saved_games import SavedGames
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import GENERAL_WORDS, command, commands_of
from ..parts.match_view import how_to_tap
from ..routes import Route, StoredGame
from .match_screen import MatchScreen, is_for_two, review_refusal
from .move_entry import MoveEntry
from .offers import NO_WORDS, YES_WORDS, answered_offer, propose
from .viewer import Viewer


def is_online(game: AnyGame, options: Options) -> bool:
    return options.get("players") == "online"


def has_levels(game: AnyGame, options: Options) -> bool:
    return options.get("players") == "1" and bool(opponent.levels_of(game))


class PlayCommands(MatchScreen):
    """The half of the play screen that obeys commands. `PlayScreen` adds the page and the moves."""

    def __init__(self, arcade: Arcade, route: Route, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.viewer = Viewer(saved)
        # A friend may know the seed, so online it must not decide where a random fleet goes.
        self.chance = Random() if saved.online else Random(f"{saved.match.seed} shortcuts")
        self.entry = MoveEntry(self.chance)
        self.hint = ""
        """The move that the last hint gave, until the position changes."""

    @property
    def seat(self) -> int | None:
        return self.viewer.seat

    @classmethod
    def help_for(cls, game: AnyGame, options: Options) -> InfoText:
        commands = super().help_for(game, options).texts
        return InfoText("Help", [game.how_to_move, "", *commands])

    def help(self) -> InfoText:
        if not self.viewport.is_touch:
            return super().help()
        commands = super().help_for(self.match.game, self.match.options).texts
        return InfoText("Help", [how_to_tap(self.picture().grids[0]), "", *commands])

    def offered_commands(self) -> list[str]:
        offered = super().offered_commands()
        if "cancel" in offered:
            offered.remove("resign")  # Until both have moved, it only cancels too.
        return offered

    # Checks. Each says why a command cannot be used just now, or "" if it can.

    def why_not_seated(self) -> str:
        if self.seat is not None:
            return ""
        if self.saved.has_friend:
            return "You are watching: both seats are taken."
        return "You are watching: type join for the free seat."

    def why_not_in_play(self) -> str:
        if self.seat is not None and self.match.outcome:
            return "The game is over. Type rematch to play again, or menu."
        return self.why_not_seated()

    def why_not_over(self) -> str:
        return "" if self.match.outcome else "The game is not over yet."

    def why_no_move(self) -> str:
        if self.viewer.may_move:
            return ""
        if cause := self.why_not_in_play():
            return cause
        return f"It is not your turn: wait for {self.viewer.name_of(1 - self.viewer.own_seat)}."

    def why_no_answer(self) -> str:
        return "" if self.viewer.offer_to_answer else "There is no offer to answer."

    def why_no_withdrawal(self) -> str:
        has_offer = referee.offer_to_withdraw(self.saved.document, self.seat)
        return "" if has_offer else "You have no offer to withdraw."

    def why_no_opponent(self) -> str:
        return "Nobody has joined yet." if self.saved.online and not self.saved.has_friend else ""

    def why_no_cancel(self) -> str:
        if referee.may_cancel(self.match):
            return ""
        return "You have both moved: resign, or offer a draw."

    def why_no_freeing(self) -> str:
        if self.saved.role != 0:
            return "Only whoever sent the invitation can free the other seat."
        if not referee.may_free_seat(self.match):
            return "Your friend has moved, so the seat is theirs."
        return ""

    def why_no_joining(self) -> str:
        if self.seat is not None:
            return "You have a seat. To join another game, type menu first."
        return self.why_not_seated() if self.saved.has_friend else ""

    def why_no_review(self) -> str:
        return review_refusal(self.match)

    # Commands, in the order that `help` lists them.

    @command(*YES_WORDS, checks=[why_not_seated, why_no_answer], takes_text=True)
    def accept(self, kind: str) -> None:
        self.saved.accept(self.viewer.own_seat, answered_offer(self.viewer, kind))

    @command(*NO_WORDS, checks=[why_not_seated, why_no_answer], takes_text=True)
    def decline(self, kind: str) -> None:
        self.saved.decline(self.viewer.own_seat, answered_offer(self.viewer, kind))

    @command(
        "withdraw",
        help="take back your offer",
        checks=[why_not_seated, why_no_withdrawal],
        only_for=is_online,
    )
    def withdraw(self) -> None:
        self.saved.withdraw_offer(self.viewer.own_seat)
        self.console.say("Your offer is withdrawn.", "good")

    @command("undo", help="take back your last move", checks=[why_not_seated], in_row=True)
    def undo(self) -> None:
        self.take_back()

    def take_back(self) -> None:
        """Undoes the player's last move, or asks the other person if it concerns them."""
        viewer, saved, match = self.viewer, self.saved, self.match
        seat = viewer.own_seat
        self.entry.clear()
        if viewer.is_changing_hands and not viewer.offer_to_answer:
            # The player who has just moved is asking, though either may have the keyboard by now.
            seat, viewer.keyboard_seat = 1 - seat, None
        has_shared_move = saved.shares_keyboard and bool(match.steps) and not match.preparing
        if not (match.ending or match.has_moved(seat) or has_shared_move or viewer.offer_to_answer):
            raise IllegalMove("There is nothing to undo.")
        concerns_other = saved.has_friend or (saved.shares_keyboard and match.game.hides_something)
        if concerns_other and (match.ending or not match.preparing):
            propose(viewer, "undo", seat)
        else:
            before = referee.moves_known(match, seat)
            saved.undo(seat)
            # The news tells of moves, but not of preparations such as placing a ship.
            is_news = not self.match.preparing or saved.shares_keyboard
            undone = before[len(referee.moves_known(self.match, seat)) :]
            self.console.say(
                "Undone." if is_news or not undone else f"Undone: {undone[0]}.", "good"
            )

    @command("back", help="drop a half-typed move", checks=[why_not_in_play], only_shows=True)
    def drop_half_move(self) -> None:
        self.entry.clear()

    @command("hint", help="see what the computer would do", checks=[why_no_move], in_row=True)
    def give_hint(self) -> None:
        from ....engine.hints import hint_for  # Most games are played without it.
        from ..parts.page_judge import analysis_for_hint

        match, seat = self.match, self.viewer.own_seat
        self.console.say("Thinking...", "faint")
        self.console.show(self._page_without_commands())

        def out_of_time() -> bool:
            self.console.redraw_if_resized(self._page_without_commands)
            return False

        if judged := analysis_for_hint(self.console, match):
            best, reason, _ = hint_for(match, seat, judged.best, judged)
            reason += " (Stockfish)"
        else:
            chance = self.chance if self.saved.online else None
            best = match.suggest("hard", seat=seat, chance=chance, out_of_time=out_of_time)
            best, reason, _ = hint_for(match, seat, best)
        self.saved.note_hint(seat)
        self.entry.clear()
        self.hint = match.game.spell(match.view(seat), best)
        self.console.say(f"Hint: try {self.hint}. {reason}".strip(), "good")

    def _page_without_commands(self) -> Page:
        return self.page()._replace(commands=(), more_commands=())

    @command(
        "moves", help="list the legal moves", checks=[why_no_move], only_shows=True, in_row=True
    )
    def list_moves(self) -> None:
        game, view = self.match.game, self.match.view(self.seat)
        moves = [game.spell(view, move) for move in game.legal_moves(view)]
        self.console.show_info(InfoText("Legal moves", [" ".join(moves)]))

    @command(
        "cancel",
        "abort",
        help="end the game with no result, until you have both moved",
        checks=[why_not_in_play, why_no_cancel],
        only_for=is_online,
        in_row=True,
    )
    def cancel(self) -> None:
        self.saved.cancel(self.viewer.own_seat)

    @command(
        "free",
        help="free the other seat, until your friend has moved",
        checks=[why_not_in_play, why_no_opponent, why_no_freeing],
        only_for=is_online,
        in_row=True,
    )
    def free_seat(self) -> None:
        self.saved.free_seat(self.viewer.own_seat)

    @command("join", checks=[why_no_joining], only_for=is_online)
    def take_seat(self) -> Route:
        try:
            return self.arcade.play(SavedGames(self.saved.store).join(self.saved.code or ""))
        except StoreError as error:
            raise IllegalMove(f"The seat cannot be taken: {error}") from None

    @command("resign", help="give up", checks=[why_not_in_play], in_row=True)
    def resign(self) -> None:
        seat = self.viewer.own_seat
        self.viewer.keyboard_seat = seat
        self.saved.resign(seat)

    @command(
        "draw",
        help="offer a draw; the computer judges the position",
        checks=[why_not_in_play, why_no_opponent],
        only_for=is_for_two,
        in_row=True,
    )
    def offer_draw(self) -> None:
        if seating.players(self.match) != "1":
            propose(self.viewer, "draw", self.viewer.own_seat)
        elif objection := opponent.objection_to_a_draw(self.match):
            self.console.say(f"The computer declines the draw: {objection}.", "second")
        else:
            self.saved.agree_draw(self.viewer.own_seat)

    @command(
        "rematch", "r", "again", "yes", "y", checks=[why_not_seated, why_not_over, why_no_opponent]
    )
    def rematch(self) -> Route | None:
        if self.saved.online:
            propose(self.viewer, "rematch", self.viewer.own_seat)
            return None
        return self.arcade.play(self.saved.rematch())

    @command("harder", checks=[why_not_over], only_for=has_levels)
    def play_harder(self) -> Route:
        return self._rematch_at(opponent.level_beside(self.match, 1), "harder")

    @command("easier", checks=[why_not_over], only_for=has_levels)
    def play_easier(self) -> Route:
        return self._rematch_at(opponent.level_beside(self.match, -1), "easier")

    def _rematch_at(self, level: str, word: str) -> Route:
        if not level:
            raise IllegalMove(f"There is no {word} level. Type rematch to play this one again.")
        rematch = self.saved.rematch(level=level)
        rank = opponent.rank_played(rematch.match)
        self.console.say(f"This is level {rank} of {self.match.game.top_rank}.", "good")
        return self.arcade.play(rematch)

    @command(
        "name",
        help="change your name",
        checks=[why_not_seated],
        only_for=is_for_two,
        takes_text=True,
        example="Ann",
    )
    def rename(self, typed: str) -> None:
        match, seat = self.match, self.viewer.own_seat
        names, role = seating.given_names(match), seating.role_of(match, seat)
        try:
            names[role] = clean_name(typed)
            seating.check_name(names, role, seating.players(match))
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        self.saved.rename(seat, names[role])

    @command("review", help="after the game, see where it turned", checks=[why_no_review])
    def review(self) -> Route:
        return routes.Review(StoredGame(self.saved.id, self.saved.code))


RESERVED_WORDS = GENERAL_WORDS | {
    each.name
    for each in commands_of(PlayCommands)
    if each.name.isalpha() and each.name != "withdraw"
}
"""A game may not name a move by one of these. `withdraw` is left free for outside games."""
