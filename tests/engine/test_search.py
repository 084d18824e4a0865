from typing import NamedTuple

import pytest

from app import new_match
from app.arcade.screens.parts.history import news
from app.engine.game import Outcome
from app.engine.match import Match
from app.engine.open_game import OpenGame
from benchmarks.duel import Terms, play


class Pile(NamedTuple):
    left: int
    turn: int
    mover: int


class TakeAndGoAgain(OpenGame):
    """Take two and pass the turn, or three and go again. Taking the last wins."""

    def start(self, options, setup):
        return Pile(setup, 0, 0)

    def legal_moves(self, view):
        return ["2", "3"]

    def parse(self, view, text):
        return text

    def apply(self, state, move):
        return Pile(state.left - int(move), state.turn ^ (move == "2"), state.turn)

    def outcome(self, state):
        return Outcome(state.mover, "the last") if state.left <= 0 else None

    def picture(self, view, look):
        raise NotImplementedError


def test_the_search_plays_a_game_in_which_a_seat_moves_twice_running():
    match = Match("pile", TakeAndGoAgain(), {"clock": "off"}, 1, 13)
    while not match.outcome:
        match.play(match.suggest("hard"))
    assert (match.moves[:4], match.outcome.winner) == (["3"] * 4, 0)


def test_the_news_tells_the_whole_of_each_sides_last_turn():
    match = Match("pile", TakeAndGoAgain(), {"clock": "off"}, 1, 99)
    for move in "22332":
        match.play(move)
    told = ["Computer played 2.", "You played 3.", "You played 3.", "You played 2."]
    assert [note.text for note in news(match)] == told
    match.game.has_secrets = True
    assert news(match)[-1].text == "You made a move."


@pytest.mark.parametrize("name", ["connect4", "checkers", "chess"])
def test_a_clock_cuts_the_search_short_with_a_legal_move(name):
    match, asked = new_match(name, 1), []
    for _ in range(3):
        match.play(match.legal_moves()[-1])
    move = match.suggest("hard", out_of_time=lambda: asked.append(1) or True)
    assert move in match.legal_moves()
    assert len(asked) == 1


@pytest.mark.parametrize("name", ["connect4", "checkers", "chess"])
@pytest.mark.slow
def test_medium_beats_easy(name):
    assert sum(play(Terms(name, ("medium", "easy")), number).score for number in range(6)) >= 5
