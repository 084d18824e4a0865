from functools import partial
from random import Random
from statistics import fmean

import pytest

from app import IllegalMove, new_match
from app.engine.picture import Look
from app.games.battleship.fleet import RIM, cells_of
from app.games.battleship.odds import ship_odds
from benchmarks.battleship import STANDARD, hard_fleet, shots_needed, uniform_fleet
from tests.support import played

FLEET = ("0-4", "10-13", "20-22", "30-32", "40-41", "98-99")


def battle(*shots):
    return played("battleship", *FLEET, *FLEET, *shots)


@pytest.mark.parametrize(
    ("text", "ship"),
    [
        *((text, "12-16") for text in ("12-16", "16-12", "12 - 16", "12 across", "12 ACROSS")),
        *((text, "12-16") for text in ("14 12 16 13 15", "12,13,14,15,16", "12-13-14-15-16")),
        ("12 down", "12-52"),
        ("00-04", "0-4"),
    ],
)
def test_ways_to_type_a_ship(text, ship):
    assert played("battleship", text).moves == [ship]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("30 31 32 42", "cannot bend"),
        ("30-41", "cannot bend"),
        ("18-21", "cannot wrap"),
        ("18 19 20 21", "cannot wrap"),
        ("18 across", "off the edge"),
        ("78 down", "off the edge"),
        ("4 down", "cell 14 already holds"),
        ("30 31 32 34", "gap"),
        ("30 31 31 32", "twice"),
        ("30-32", "length is 4"),
        ("97-100", "from 0 to 99"),
        ("-1 across", "from 0 to 99"),
        ("30", "choose the ship's other end"),
    ],
)
def test_a_bad_placement_says_why_and_keeps_the_ships_placed(text, cause):
    match = played("battleship", "12-16")
    with pytest.raises(IllegalMove, match=cause):
        match.play(text)
    assert match.moves == ["12-16"]


def test_random_places_only_the_rest_of_one_fleet():
    match = played("battleship", "12-16", "random")
    assert (len(match.moves), match.moves[0], match.turn) == (6, "12-16", 1)


def test_corner_shots_and_leading_zeros():
    assert battle("0", "07", "99").moves[12:] == ["0", "7", "99"]


@pytest.mark.parametrize("text", ["0", "100", "-1", "1.5", "a", "½"])
def test_a_bad_or_repeated_shot_costs_no_turn_and_a_hit_stays_a_hit(text):
    match = battle("0", "55")
    with pytest.raises(IllegalMove, match=r"already shot|from 0 to 99"):
        match.play(text)
    assert match.turn == 0
    assert match.view(0).enemy.shots == ((0, True, 0),)


def test_marks_and_the_announcement_of_a_sinking():
    match = battle("55", "56", "40", "57", "41")
    target = match.game.picture(match.view(0), Look()).grids[0].rows
    assert [target[5][5].text, target[4][0].text, target[4][1].text] == ["x", "o", "O"]
    assert match.describe(len(match.steps) - 1) == "fired at 41: sank a ship of length 2"


def test_the_end_reveals_the_fleet_and_nothing_before_it_does():
    match = battle("55")
    assert match.view(0).enemy.ships == match.view(None).own.ships == ()
    match.resign(0)
    assert len(match.view(0).enemy.ships) == 6


@pytest.mark.parametrize("fleet", ["11", "0", "5,x", ",".join(["10"] * 11), "9," * 12, "1," * 21])
def test_a_fleet_that_cannot_fit_is_refused(fleet):
    with pytest.raises(ValueError, match="fleet"):
        new_match("battleship", fleet=fleet)


@pytest.mark.parametrize("fleet", ["10," * 10, "5," * 20, "9," * 11, "7,7,7,6,6,6,5,5,5,4,4,4,1"])
def test_placing_a_crowded_fleet_never_sticks(fleet):
    match = played("battleship", "random", fleet=fleet)
    while match.preparing:
        match.play(match.suggest("hard"))
    assert len(match.legal_moves()) == 100


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("seed", range(4))
def test_the_computer_follows_a_line_and_returns_to_open_hits(level, seed):
    match = played("battleship", *("43-45", "53-55") * 2, fleet="3,3", seed=seed)
    for shot in ("44", "0", "45", "1"):
        match.play(shot)
    assert match.suggest(level) in ("43", "46")
    for shot in ("54", "2", "43", "3"):
        match.play(shot)
    assert match.suggest(level) in ("53", "55", "64")


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 94, 98), ("medium", 58, 70), ("hard", 45, 53)]
)
@pytest.mark.slow
def test_each_level_sinks_uniform_fleets_in_its_own_number_of_shots(level, least, most):
    place = partial(uniform_fleet, STANDARD)
    assert least < fmean(shots_needed(level, place, seed) for seed in range(100)) < most


def test_hard_sees_through_a_fleet_on_the_rim():
    place = partial(uniform_fleet, STANDARD, allowed=RIM)
    assert fmean(shots_needed("hard", place, seed) for seed in range(40)) < 50


def test_hard_uses_every_cell_sometimes_and_none_always():
    fleets = [set(cells_of(sum(hard_fleet(STANDARD, seed)))) for seed in range(150)]
    assert len(set.union(*fleets)) == 100
    assert not set.intersection(*fleets)


@pytest.mark.slow
def test_the_odds_add_up_to_the_ship_cells_not_yet_hit():
    match, chance = battle(), Random(1)
    while not match.outcome:
        enemy = match.view(match.turn).enemy
        odds = ship_odds(enemy, STANDARD)
        unhit = sum(STANDARD) - sum(shot.hit for shot in enemy.shots)
        assert 0.75 * unhit < sum(odds) < unhit + 0.001
        assert not any(odds[shot.cell] for shot in enemy.shots)
        match.play(chance.choice(match.legal_moves()))


def test_the_second_seat_can_prepare_first_and_the_match_takes_them_in_order():
    match = new_match("battleship", 1)
    for ship in FLEET:
        match.commit(1, match.read(1, ship))
    assert not match.may_move(1)
    assert match.view(0).enemy.ships == match.view(0).own.ships == ()
    match.play("random")
    assert (match.moves[6:], match.turn, match.preparing) == (list(FLEET), 0, False)


@pytest.mark.parametrize("touching", ["on", "off"])
@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_but_the_first_follows_a_hit(level, touching):
    match = played("battleship", "43-45", "43-45", "44", "0", fleet="3", touching=touching)
    shots = {match.suggest(str(level), chance=Random(seed)) for seed in range(20)}
    assert (shots <= {"34", "43", "45", "54"}) == (level > 1)
