"""The screen on which every game is played, whoever is in its seats."""

import time
from contextlib import suppress
from typing import Any
from zlib import crc32

from ....engine.game import IllegalMove
from ....engine.spelling import tidied
from ....engine.text import width
from ...console.bookmark import Bookmark
from ...draw.controls import Button, Card
from ...draw.page import Narration, Page
from ...draw.scene import Scene
from ...matches import referee, seating
from ...matches.saved_games import SavedGames
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import GENERAL_WORDS, Command
from ..parts import match_view, narration
from ..parts.choices import choice_buttons
from ..routes import Route
from .commands import RESERVED_WORDS, PlayCommands
from .hand_over import AGREE_PROMPT, consent_page, hand_over_page
from .monitor import MatchMonitor
from .notices import notices, unshown_notices
from .offers import (
    OFFER_HAS_CHANGED,
    TYPED_TOO_SOON,
    answer_buttons,
    depends_on_offer,
    is_start_of_answer,
)
from .result_card import achievement, rematch_buttons, result_card

UNKNOWN_OFFER = "unknown"
MAX_REMEMBERED_ANSWERS = 16
MAX_PROMPT_SHARE = 0.7
"""The share of the width that a prompt may fill. A longer one leaves out the player's name."""
REPLY_SECONDS = 0.45
"""The computer takes at least this long, so that its move can be told from the player's own."""
MOVES_TO_BUDGET_FOR = 25
"""With a clock, the computer thinks as if its time had to last for this many more moves."""


class PlayScreen(PlayCommands):
    """A match in play. It shows the board, takes moves, and makes the computer's."""

    monitor: MatchMonitor

    def __init__(self, arcade: Arcade, route: routes.Play, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.monitor = MatchMonitor(self.console, self.viewer)
        self._checksum_shown = route.position
        self._offer_shown = ""
        self._achievement: str | None = None

    def route(self) -> Route:
        return routes.Play(self.saved.id, self.saved.code, self._checksum())

    def _checksum(self) -> int:
        """A hash of the position. The browser sees it, so secret moves are only counted."""
        moves = referee.moves_known(self.match, self.saved.seat)
        known = len(moves) if self.match.game.hides_something else moves
        # Bookmarks from earlier releases hold the checksum of exactly this text.
        return crc32(repr((known, self.match.ending, None)).encode())

    def state(self) -> dict[str, Any]:
        return {
            **super().state(),
            "parts": self.entry.answers,
            "hint": self.hint,
            "offer": self._offer_shown,
            "keyboard": self.viewer.keyboard_seat,
        }

    def restore(self, bookmark: Bookmark) -> None:
        if self.saved.online:
            # A bookmark's state is dropped once the game moves on, and then any offer may be new.
            self._offer_shown = bookmark.recall("offer", UNKNOWN_OFFER)
        self._follow_position()
        keyboard_seat = bookmark.recall("keyboard", -1)
        if keyboard_seat in range(self.match.game.seats):
            self.viewer.keyboard_seat = keyboard_seat
        if not self.viewer.may_move:
            return
        seat = self.viewer.own_seat
        with suppress(IllegalMove):
            hint = bookmark.recall("hint", "")
            if hint and seat in self.match.hinted:
                self.match.read(seat, hint)  # This raises if the hint is not a legal move.
                self.hint = hint
            for answer in bookmark.recall("parts", list[str]())[:MAX_REMEMBERED_ANSWERS]:
                self.entry.read(self.match, seat, str(answer))

    def repeat(self, answer: str) -> None:
        if self.commands_named(answer):
            super().repeat(answer)
        elif self.viewer.may_move and not self._is_board_hidden():
            # The first release's bookmarks hold a half-typed move as answers. None is played.
            self._read_move(answer)

    def close(self) -> None:
        self.saved.pause()

    # What happens with no answer: the computer's moves, the clock, and news from a friend.

    def update(self) -> Route | None:
        saved = self.saved
        if saved.document.rematch_id:
            rematch = SavedGames(saved.store).open(saved.document.rematch_id, saved.code)
            return self.arcade.play(rematch)
        self._keep_up()
        while not self.match.outcome and seating.is_computer(self.match, self.match.turn):
            self._move_for_computer()
            self._keep_up()
        return None

    def on_news(self) -> None:
        if self._checksum() != self._checksum_shown:
            self.console.clear_notice()

    def _keep_up(self) -> None:
        self.monitor.keep_time()
        self._follow_position()
        if self.saved.online:
            self._follow_offer()
            self._tell_page_of_turn()
        if self.saved.had_conflict:
            self.saved.had_conflict = False
            self.console.say("The game had moved on elsewhere. This is how it stands now.")

    def _follow_position(self) -> None:
        checksum = self._checksum()
        if checksum != self._checksum_shown:
            self._checksum_shown = checksum
            self.on_new_position()

    def on_new_position(self) -> None:
        """Forgets whatever belonged to the position before."""
        self.entry.clear()
        self.hint = ""
        self._achievement = None
        if self.match.outcome:
            self.console.drop_typing()  # Half a move is no start for the next answer.

    def _follow_offer(self) -> None:
        """Drops a half-typed yes or no once it would answer something other than what was shown."""
        offer = self.viewer.offer_to_answer
        shown = f"{offer.kind} {self._checksum()}" if offer else ""
        # With no offer, a yes at the end of a game asks for a rematch.
        was_answering = bool(self._offer_shown or self.match.outcome)
        has_changed = shown != self._offer_shown and (offer or self._offer_shown != UNKNOWN_OFFER)
        if has_changed and was_answering and is_start_of_answer(self.console.typed):
            self.console.drop_typing()
            self.console.say(OFFER_HAS_CHANGED if offer else "The offer has gone.", "second")
        self._offer_shown = shown

    def _tell_page_of_turn(self) -> None:
        saved, viewer = self.saved, self.viewer
        is_awaited = saved.has_friend and (viewer.may_move or viewer.offer_to_answer is not None)
        code = None if self.match.outcome else saved.code
        self.console.tell_host("invitation", code=code, is_your_turn=is_awaited)

    def _move_for_computer(self) -> None:
        match = self.match
        is_shown = not (match.preparing or match.is_mid_turn)
        if is_shown:
            self.console.show(self.page())
        began = time.monotonic()
        deadline = began + self._seconds_to_think()

        def out_of_time() -> bool:
            if is_shown:
                self.console.redraw_if_resized(self.page)
            return time.monotonic() > deadline

        move = match.suggest(match.options["level"], out_of_time=out_of_time)
        if is_shown:
            self.saved.run_clock(False)  # The pause is for the player, so it costs nobody time.
            self.console.pause(began + REPLY_SECONDS - time.monotonic())
        with suppress(IllegalMove):  # Its time ran out while it thought.
            self.saved.play(match.turn, [move])

    def _seconds_to_think(self) -> float:
        match = self.match
        if not match.control:
            return float("inf")
        left = match.clocks[match.turn]
        milliseconds = min(left / MOVES_TO_BUDGET_FOR + match.control.increment / 2, left / 2)
        return milliseconds / 1000

    # Answers.

    def respond(self, answer: str) -> Route | None:
        # Keys that are typed while the connection is down arrive late, at a screen never seen.
        is_risky = self.saved.has_friend and depends_on_offer(self.viewer, answer)
        if is_risky and not self.console.was_typed_after_seeing(self.monitor.topic, answer):
            raise IllegalMove(TYPED_TOO_SOON)
        return super().respond(answer)

    def commands_named(self, answer: str) -> list[Command]:
        commands = super().commands_named(answer)
        if self.viewer.is_asked_for_consent:
            return [each for each in commands if each.name in ("yes", "no")]
        if self.viewer.is_changing_hands:
            return [each for each in commands if each.name == "undo"]
        # If a legal move has the same name as a command, the move wins.
        return [] if commands and self._is_legal_move(answer) else commands

    def _is_board_hidden(self) -> bool:
        return self.viewer.is_asked_for_consent or self.viewer.is_changing_hands

    def _is_legal_move(self, answer: str) -> bool:
        if not self.viewer.may_move or self.viewer.offer_to_answer:
            return False
        game, view, typed = self.match.game, self.match.view(self.seat), tidied(answer).lower()
        legal_moves = [move.lower() for move in game.legal_moves(view)]
        return typed in game.shortcuts(view) or typed in legal_moves

    def handle(self, answer: str) -> None:
        viewer = self.viewer
        if viewer.is_asked_for_consent:
            if tidied(answer).lower() != "undo":
                raise IllegalMove("Type yes or no.")
            self.saved.withdraw_offer(1 - viewer.own_seat)
        elif viewer.is_changing_hands:
            if answer:
                name = viewer.name_of(self.match.turn)
                press = "tap Ready" if self.viewport.is_touch else "press Enter"
                raise IllegalMove(f"{name}, {press} to see your board.")
            viewer.keyboard_seat = self.match.turn
        elif cause := self.why_no_move():
            raise IllegalMove(cause)
        else:
            try:
                self.take_move(answer)
            except IllegalMove:
                self._refuse_another_games_command(answer)
                raise

    def take_move(self, answer: str) -> None:
        if moves := self._read_move(answer):
            seat = self.viewer.own_seat
            self.viewer.keyboard_seat = seat
            self.saved.play(seat, moves)

    def _read_move(self, answer: str) -> list[str]:
        """The moves that the answer makes. If it only begins one, says what is wanted next."""
        chosen_before = self.entry.chosen
        moves = self.entry.read(self.match, self.viewer.own_seat, answer)
        if not moves and self.entry.partial:
            is_progress = self.entry.chosen != chosen_before
            self.console.say(str(self.entry.partial), "strong" if is_progress else "bad")
        return moves

    def _refuse_another_games_command(self, answer: str) -> None:
        word = tidied(answer).lower().partition(" ")[0]
        if word in RESERVED_WORDS - GENERAL_WORDS and not super().commands_named(word):
            raise IllegalMove(f"There is no {word} in this game. Type help for what is.") from None

    # The page.

    def page(self) -> Page:
        if self.viewer.is_asked_for_consent:
            return consent_page(self.viewer, self.title)
        if self.viewer.is_changing_hands:
            return hand_over_page(self.viewer, self.title, self.viewport)
        return Page(
            title=self.title,
            body=self.scene(),
            prompt=self.prompt(),
            commands=self.command_row(),
            buttons=self.buttons(),
            notices=notices(self.viewer, self.console),
            narration=self._narration,
            card=self.card(),
            more_commands=[] if self.match.outcome else self.save_commands(),
        )

    def scene(self) -> Scene:
        return match_view.scene(
            self.match,
            self.seat,
            self.viewport,
            chosen=self.entry.chosen,
            hint=self.hint,
            takes_taps=self.viewer.may_move and not self.viewer.offer_to_answer,
            is_flipped=self.is_flipped,
            own_seat=self.saved.seat if self.saved.online else None,
        )

    def prompt(self) -> str:
        match, seat = self.match, self.seat
        if self.viewer.offer_to_answer:
            return AGREE_PROMPT
        if seat is None:
            return "watching"
        if match.outcome:
            return "menu" if self.why_no_opponent() else "rematch or menu"
        if not self.viewer.may_move:
            return "waiting"
        partial = self.entry.partial
        wanted = partial.wanted if partial else match.game.prompt(match.view(seat))
        with_name = f"{self.viewer.name_of(seat)}, {wanted}"
        fits = width(with_name) <= self.viewport.prose_width * MAX_PROMPT_SHARE
        return with_name if self.saved.shares_keyboard and fits else wanted

    def card(self) -> Card | None:
        """The result, once there is one, with the next steps."""
        if not self.match.outcome:
            return None
        if self._achievement is None:  # It takes a call to the store, so it is found only once.
            self._achievement = achievement(self.viewer)
        card = result_card(self.viewer, self._achievement, self.viewport)
        if offer := self.viewer.offer_to_answer:
            # The offer itself is not on the card, so the button says what it agrees to.
            yes, no = answer_buttons(offer)
            agree = yes._replace(drawn_label=offer.kind.capitalize(), is_primary=True)
            return card._replace(buttons=[agree, no])
        return card._replace(buttons=self.next_steps())

    def next_steps(self) -> list[Button]:
        steps = []
        if not self.why_no_withdrawal():
            steps.append(Button("withdraw", drawn_label="Withdraw"))
        elif self.seat is not None and not self.why_no_opponent():
            steps += rematch_buttons(self.viewer, self.viewport)
        if not self.why_no_review():
            steps.append(Button("review", drawn_label="Review"))
        return steps

    def buttons(self) -> list[Button]:
        """The answers that make most sense just now, for those who tap."""
        if offer := self.viewer.offer_to_answer:
            return [] if self.match.outcome else answer_buttons(offer)
        if self.match.outcome:
            return [Button(word) for word in ["menu", *self.save_commands()]]
        buttons = [] if self.why_no_withdrawal() else [Button("withdraw")]
        if self.seat is None and not self.saved.has_friend:
            return [Button("join", is_primary=True)]
        if self.entry.partial:
            choices = choice_buttons(self.match, self.viewer.own_seat, self.entry.partial.choices)
            return [*choices, Button("back")]
        if self.viewer.may_move:
            shortcuts = self.match.game.shortcuts(self.match.view(self.seat))
            buttons += [Button(shortcut) for shortcut in shortcuts]
        if self.hint:
            buttons.append(Button(self.hint, f"play {self.hint}"))
        return buttons

    def _narration(self) -> Narration:
        warnings = narration.low_time_warnings(self.match)
        remarks = [*warnings, *unshown_notices(self.viewer, self.console)]
        return narration.narrate(self.match, self.seat, remarks)
