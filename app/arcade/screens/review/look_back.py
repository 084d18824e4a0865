"""What the replay and the review have in common: each shows a match at one of its past moves."""

from ....engine.game import IllegalMove
from ....engine.match import Match
from ....engine.picture import Note
from ...matches import referee
from ...matches.live_games import is_live_with_friend
from ...matches.retries import retry_from
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..play.match_screen import MatchScreen
from ..play.offers import describe_offer
from ..routes import FileGame, Route, Source, StoredGame

LIVE_WITH_FRIEND = "You are playing this game with a friend, so that waits for its end."


def route_after_review(source: Source, step: int) -> Route:
    """Back to the board for a player who came from it, and else to the replay."""
    if isinstance(source, StoredGame) and source.is_present:
        return routes.Play(source.id, source.code)
    return routes.Replay(source, step)


class LookBackScreen(MatchScreen):
    """A match as it stood after `step` moves, with the commands `retry` and `list`."""

    def __init__(self, arcade: Arcade, route: routes.LookBack, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.source = route.source
        self.kind = route.key
        """The word replay or the word review."""
        self.step = min(route.step, self.last_step)
        self._match_at_opening = saved.match
        if not self.console.bookmark.is_resuming:
            self.is_flipped = saved.match.owner_seat == 1
            if arcade.last_flip and arcade.last_flip[0] == self.source:
                self.is_flipped = arcade.last_flip[1]

    def close(self) -> None:
        self.arcade.last_flip = (self.source, self.is_flipped)

    @property
    def last_step(self) -> int:
        return len(self.match.steps)

    @property
    def position(self) -> Match:
        return self.match.as_it_was(self.step)

    @property
    def seat(self) -> int:
        return self.saved.seat or 0

    @property
    def came_from_play(self) -> bool:
        """Whether the player came from the board. If so, their friend can still make an offer."""
        return isinstance(self.source, StoredGame) and self.source.is_present

    def update(self) -> Route | None:
        """Leaves for a game that is in play again, since its clock may be running."""
        match, before = self.match, self._match_at_opening
        if (match.moves, match.ending) != (before.moves, before.ending):
            news = f"That game has been taken back, so its {self.kind} has closed."
        elif self.came_from_play and self.saved.document.rematch_id:
            news = "The rematch has begun."
        else:
            return None
        self.console.say(news, "second")
        self.console.drop_typing()
        return self.arcade.play(self.saved) if self.came_from_play else routes.Menu()

    def offer_notices(self) -> list[Note]:
        offer = referee.offer_to_answer(self.saved.document, self.saved.seat)
        if not (offer and self.came_from_play):
            return []
        return [Note(f"{describe_offer(self.saved, offer)} Type done to answer.", "second")]

    def why_no_retry(self) -> str:
        """Playing on from an unfinished game would uncover what it hides."""
        if self.match.game.hides_something and not self.match.outcome:
            return "A retry waits for the end of the game."
        return ""

    def why_no_list(self) -> str:
        if isinstance(self.source, FileGame) and self.source.is_one_of_many:
            return ""
        return "This game is not from a file of several."

    def choose_retry_step(self, typed: str) -> None:
        """Goes to the move that a retry is to start from. Raises IllegalMove if there is none."""
        if self.step == self.last_step:
            raise IllegalMove("Go to an earlier move first, and retry plays on from there.")

    @command(
        "retry",
        help="play on from here, as a new game that is not scored",
        checks=[why_no_retry],
        takes_text=True,
        in_row=True,
    )
    def retry(self, typed: str) -> Route:
        self.choose_retry_step(typed)
        saved_games = self.arcade.saved_games
        if is_live_with_friend(saved_games, self.match):
            raise IllegalMove(LIVE_WITH_FRIEND)
        retry = retry_from(self.match, self.step)
        self.arcade.close_match()
        self.console.say("Try again from here. This game is not scored.", "good")
        return self.arcade.play(SavedMatch.begin(saved_games.store, retry))

    @command("list", help="go back to the games in the file", checks=[why_no_list], in_row=True)
    def list_games(self) -> Route:
        assert isinstance(self.source, FileGame)
        return routes.FileContents(self.source.file)
