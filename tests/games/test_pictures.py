"""What the games' pictures show of a move in progress, and of a sunk ship."""

from random import Random

import pytest

from app import new_match
from app.engine.picture import Look
from app.games.battleship.wrecks import known_wrecks
from tests.games.test_checkers import arranged
from tests.support import played

FLEET = ("0-4", "10-13", "20-22", "30-32", "40-41", "42-43")


def grids_of(match, seat=0, chosen=""):
    return match.game.picture(match.view(seat), Look(chosen=chosen)).grids


def marked(grid, kind):
    return [list(mark.cells) for mark in grid.marks if mark.kind == kind]


def test_a_checker_stays_where_it_has_got_to_in_a_multiple_jump():
    match = arranged(black=[2], white=[6, 14, 32])
    assert match.legal_moves() == ["2x9x18"]
    cells = grids_of(match, chosen="d8 b6")[0].named()
    assert (cells["d8"].thing, cells["b6"].thing.colour, cells["d4"].tap) == (None, "black", "d4")


@pytest.mark.parametrize(("rook", "move"), [("h1", "e1g1"), ("a1", "e1c1")])
def test_a_king_castles_by_being_put_on_its_rook(rook, move):
    match = new_match("chess", fen="4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    assert rook in marked(grids_of(match, chosen="e1")[0], "possible")[0]
    assert match.read(0, rook, "e1") == [move]


def test_a_rook_that_cannot_castle_is_no_target_for_the_king():
    match = new_match("chess", fen="4kr2/8/8/8/8/8/8/R3K2R w K - 0 1")
    assert not {"a1", "h1"} & set(marked(grids_of(match, chosen="e1")[0], "possible")[0])


def shoot(*cells):
    """The first player shoots at these cells, and the second at open water."""
    shots = [shot for turn, cell in enumerate(cells) for shot in (str(cell), str(99 - turn))]
    return played("battleship", *FLEET, *FLEET, *shots)


def test_a_sunk_ship_is_outlined_for_both_sides():
    match = shoot(20, 21, 10, 22)
    assert marked(grids_of(match, seat=0)[0], "sunk") == [["20", "21", "22"]]
    assert marked(grids_of(match, seat=1)[1], "sunk") == [["20", "21", "22"]]


def test_an_outline_gives_away_nothing_that_the_shots_have_not():
    assert marked(grids_of(shoot(40, 42, 41))[0], "sunk") == []
    assert sorted(marked(grids_of(shoot(40, 42, 41, 43))[0], "sunk")) == [
        ["40", "41"],
        ["42", "43"],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_every_outline_is_a_ship_that_has_sunk(seed):
    match, chance = new_match("battleship", seed), Random(seed)
    while not match.outcome:
        match.play(chance.choice(match.legal_moves()))
        truth, view = match.state.boards[1], match.game.view(match.state, 0)
        assert set(known_wrecks(view.enemy)) <= set(known_wrecks(truth))
    assert known_wrecks(view.enemy)
