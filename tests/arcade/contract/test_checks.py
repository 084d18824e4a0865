"""The contract suite passes a sound dice game, and names each fault that is put into it."""

import sys
from random import Random
from string import ascii_lowercase
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from app.arcade.cli.check import check
from app.engine.game import Game, IllegalMove, Outcome
from app.engine.judgement import Judgement
from app.engine.picture import Cell, Grid, Note, Picture
from app.games.catalogue import Entry
from app.games.outside import Outside

GLOBAL_CHANCE = Random(0)


class Scores(NamedTuple):
    banked: tuple = (0, 0)
    at_stake: int = 0
    turn: int = 0
    extra: object = None


class Table(NamedTuple):
    scores: Scores
    seed: object
    rolls: int = 0

    @property
    def turn(self):
        return self.scores.turn


class Pig(Game):
    """Its only opening move is roll, which is a button too."""

    rules = "Roll until you hold or throw a 1. First to 30 wins."
    how_to_move = "Type roll or hold."
    has_chance = True
    hold = "hold"

    def setup(self, options, chance):
        return chance.getrandbits(32)

    def start(self, options, setup):
        return Table(Scores(), setup)

    def view(self, state, seat):
        return state.scores

    def legal_moves(self, view):
        return ["roll", self.hold] if view.at_stake else ["roll"]

    def shortcuts(self, view):
        return self.legal_moves(view)

    def parse(self, view, text):
        if text not in self.legal_moves(view):
            raise IllegalMove(self.how_to_move)
        return text

    def die(self, state):
        return Random(f"{state.seed} {state.rolls}").randint(1, 6)

    def apply(self, state, move):
        (banked, at_stake, turn, _), die = state.scores, self.die(state)
        if move != "roll":
            banked = tuple(score + at_stake * (seat == turn) for seat, score in enumerate(banked))
        goes_on = move == "roll" and die > 1
        scores = Scores(banked, at_stake + die, turn) if goes_on else Scores(banked, 0, 1 - turn)
        return Table(scores, state.seed, state.rolls + 1)

    def outcome(self, state):
        return Outcome(1 - state.turn, "reaching 30") if max(state.scores.banked) >= 30 else None

    def picture(self, view, look):
        return Picture([Grid([[Cell(str(score % 100)) for score in view[0] + view[1:2]]])])

    def suggest(self, view, thinking):
        return self.hold if view.at_stake >= 20 else "roll"


@pytest.fixture
def report(monkeypatch, capsys):
    """Runs `parlour check` on Pig with some slots replaced."""

    def run(**slots):
        game = type("Pig", (Pig,), slots)()
        monkeypatch.setitem(sys.modules, "pig", SimpleNamespace(GAME=game))
        monkeypatch.setattr("app.games._outside", Outside((Entry("pig", "Pig", "", "pig"),), ()))
        return check(["pig"]), capsys.readouterr().out

    return run


def drawn(*cells):
    return lambda self, view, look: Picture([Grid([cells])])


def square_board(size):
    """Labelled as Gomoku's is."""
    numbers = [str(number) for number in range(1, size + 1)]
    grid = Grid([[Cell(".")] * size] * size, ascii_lowercase[:size], numbers)
    return lambda self, view, look: Picture([grid], status=[Note("Five in a row wins.")])


def leaking(secret):
    return lambda self, state, seat: state.scores._replace(extra=secret(state))


def deck(self, options, chance):
    return chance.sample(range(52), 52)


def with_hand(self, view, look):
    return Pig.picture(self, view, look)._replace(status=[Note(str(view.extra[:5]))])


def refusing(words):
    def parse(self, view, text):
        if text not in self.legal_moves(view):
            raise IllegalMove(words.format(text))
        return text

    return parse


def counting_in_place(self, state, move):
    state.seed.append(0)
    return Pig.apply(self, state, move)


SOUND = {
    "as it is": {},
    "a board of 15 by 15": {"picture": square_board(15)},
    "the largest board that the message names": {"picture": square_board(16)},
    "a hand of cards": {"setup": deck, "view": leaking(lambda s: s.seed[:5]), "picture": with_hand},
    "a cell to tap": {"picture": drawn(Cell("o", tap="roll")), "shortcuts": Game.shortcuts},
}

FAULTS = {
    "must be some text": {"rules": ""},
    "a name for each seat": {"sides": lambda self, options: ("Pig",)},
    "no legal move": {"legal_moves": lambda self, view: [] if view.turn else ["roll"]},
    "needs a seat or None": {"outcome": lambda self, s: Outcome(2, "x") if s.rolls > 3 else None},
    "changed in place": {
        "start": lambda self, options, setup: Table(Scores(), [setup]),
        "apply": counting_in_place,
    },
    "another match": {"die": lambda self, state: GLOBAL_CHANCE.randint(1, 6)},
    "suggested 'x', which is not legal": {
        "suggest": lambda self, view, how: {"hard": "x"}.get(how.level, "roll")
    },
    "must score its best": {"judge_moves": lambda *_: Judgement("roll", {})},
    "always opens the same": {"die": lambda self, state: 2, "has_chance": False},
    "'ROLL' is refused": {
        "spell": lambda self, view, move: move.upper(),
        "shortcuts": lambda *_: (),
    },
    "as commands: ['name']": {"hold": "name"},
    "ZeroDivisionError": {
        "shortcuts": lambda self, view: ("go",),
        "expand": lambda self, view, word, chance: 1 / 0,
    },
    "must return a list": {"expand": lambda self, view, word, chance: word},
    "gives the illegal": {"expand": lambda self, view, word, chance: [word] * 99},
    "must raise IllegalMove": {"parse": lambda self, view, text: ("roll", "hold")[int(text)]},
    "through `quoted`": {"parse": refusing("Not {}.")},
    "a full sentence": {"parse": refusing("no")},
    "ASCII letters": {"picture": drawn(Cell("\u2680"))},
    "does not fit 40": {"picture": drawn(*[Cell("o")] * 21)},
    "up to 16 by 16 cells": {"picture": square_board(19)},
    "ever makes a move": {"picture": drawn(Cell("o", tap="nonsense"))},
    "No tap makes a move": {"shortcuts": Game.shortcuts},
    "holds what is not shown": {"view": leaking(lambda state: state.seed), "has_chance": False},
    "set `has_chance`": {"has_chance": False},
    "what `setup` drew": {
        "setup": deck,
        "view": leaking(lambda s: s.seed[5:]),
        "picture": with_hand,
    },
    "FAIL  a view holds no seed": {"view": leaking(lambda state: {"next": state.seed})},
}


@pytest.mark.parametrize("case", SOUND)
def test_a_sound_game_passes(report, case):
    status, output = report(**SOUND[case])
    assert status == 0, output


@pytest.mark.parametrize("words", FAULTS)
@pytest.mark.slow
def test_a_fault_is_named(report, words):
    status, output = report(**FAULTS[words])
    assert (status, words in output) == (1, True), output
