"""Battleship's house rules: shots again, shots salvo and touching off."""

import json
from functools import partial
from itertools import combinations, product
from statistics import fmean

import pytest

from app import IllegalMove, load_match, new_match, review_match
from app.engine.picture import Look
from app.games.battleship.fleet import CELLS, cells_of, placements, with_surroundings
from app.games.battleship.odds import ship_odds
from benchmarks.battleship import STANDARD, shots_needed, uniform_fleet
from tests.support import played

APART = ("0-4", "20-23", "40-42", "60-62", "80-81", "98-99")
LEVELS = list(map(str, range(1, 9)))


def battle(*shots, **options):
    return played("battleship", *APART, *APART, *shots, **options)


def shooters(match):
    return "".join(str(step.seat) for step in match.steps[12:]) + str(match.turn)


def test_by_default_a_hit_earns_nothing_and_ships_may_touch():
    assert shooters(battle("0", "0")) == "010"
    assert played("battleship", "0-4", "10-13").moves == ["0-4", "10-13"]


def test_with_again_a_hit_or_a_sinking_earns_a_shot_and_a_miss_ends_the_turn():
    assert shooters(battle("80", "81", "55", "55", "0", shots="again")) == "000100"


def test_a_salvo_has_a_shot_for_each_of_the_shooters_own_ships_afloat():
    match = battle("80", "81", "98", "99", "5", "6", "5", "6", "7", "8", shots="salvo")
    assert shooters(match) == "000000" + "1111" + "0"
    assert match.game.picture(match.view(0), Look()).status[0].text == "Salvo: 6 shots left"


def test_a_salvo_typed_all_at_once_is_told_how_to_fire():
    with pytest.raises(IllegalMove, match="one shot at a time"):
        battle("1, 2 3", shots="salvo")


def test_the_last_ship_ends_the_game_in_the_middle_of_a_salvo():
    match = played(
        "battleship", *("0-0", "9-9") * 2, "0", "5", "5", "9", fleet="1,1", shots="salvo"
    )
    assert (match.outcome.winner, match.legal_moves(), match.is_mid_turn) == (0, [], False)


@pytest.mark.parametrize(("shots", "turn"), [("one", "5"), ("again", "015"), ("salvo", "015678")])
def test_a_turn_earns_one_increment_and_its_record_agrees(shots, turn):
    match = battle(shots=shots, clock="1+5")
    for cell in turn:
        assert match.clocks[0] <= 60_000
        match.spend(1000)
        match.play(cell)
    assert (match.turn, match.clocks) == (1, (65_000 - 1000 * len(turn), 60_000))
    assert load_match(match.record()).clocks == match.clocks


def test_undo_takes_back_one_shot_of_a_salvo_and_the_whole_reply():
    match = battle(*"456789", *"456789", shots="salvo")
    match.take_back(0)
    assert (match.moves[12:], match.turn) == (list("45678"), 0)
    match.play("10")
    assert match.turn == 1


@pytest.mark.parametrize("text", ["22-25", "27-57", "1-31", "17 down"])
def test_with_touching_off_a_ship_may_not_touch_even_at_a_corner(text):
    with pytest.raises(IllegalMove, match="cannot touch"):
        played("battleship", "12-16", text, touching="off")


def test_the_edges_of_the_board_do_not_wrap_round():
    assert "10-13" in played("battleship", "5-9", touching="off").legal_moves()
    for cell in CELLS:
        near = [c for c in CELLS if abs(c // 10 - cell // 10) < 2 > abs(c % 10 - cell % 10)]
        assert cells_of(with_surroundings(1 << cell)) == near


def test_the_water_round_a_sunk_ship_is_marked_and_costs_no_shot():
    match = battle("80", "55", "90", "56", "81", "57", touching="off")
    for seat, board in ((0, 0), (1, 1), (None, 0)):
        cells = match.game.picture(match.view(seat), Look()).grids[board].named()
        clear = {name for name, cell in cells.items() if cell.text == "-" and not cell.tap}
        assert (clear, cells["90"].text) == ({"70", "71", "72", "82", "91", "92"}, "x")
    with pytest.raises(IllegalMove, match="touches a sunk ship"):
        match.play("72")
    assert (match.turn, len(match.legal_moves())) == (0, 91)


@pytest.mark.parametrize("fleet", ["10," * 6, "5," * 11, "3," * 16, "10,10,10,10,10,1"])
def test_a_fleet_that_fits_only_by_touching_is_refused(fleet):
    new_match("battleship", fleet=fleet)
    with pytest.raises(ValueError, match=r"cannot fit .* unless its ships may touch"):
        new_match("battleship", fleet=fleet, touching="off")


@pytest.mark.parametrize("fleet", ["10," * 5, "4," * 11, "1," * 20, "4,3,3,2,2,2,1,1,1,1"])
def test_placing_a_crowded_fleet_apart_never_sticks(fleet):
    match = played("battleship", "random", fleet=fleet, touching="off")
    while match.preparing:
        match.play(match.suggest("hard"))
    for waters in match.state.boards:
        assert not any(with_surroundings(a) & b for a, b in combinations(waters.ships, 2))


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_shoots_where_the_rule_allows_no_ship(level):
    match = new_match("battleship", 2, touching="off", shots="again")
    while not match.outcome:
        move = match.suggest(level)
        if not match.preparing:
            row, column = divmod(int(move), 10)
            hits = (divmod(s.cell, 10) for s in match.view(match.turn).enemy.shots if s.hit)
            assert not any(abs(r - row) == 1 == abs(c - column) for r, c in hits)
        match.play(move)


def test_the_odds_agree_with_a_count_of_every_fleet_that_lies_apart():
    shots = ("44", "0", "45", "1", "22", "2", "66", "3")
    match = played("battleship", *("43-46", "7-9") * 2, *shots, fleet="4,3", touching="off")
    hits, misses = 1 << 44 | 1 << 45, 1 << 22 | 1 << 66
    fleets = [
        a | b
        for a, b in product(placements(4), placements(3))
        if not (with_surroundings(a) & b or (a | b) & misses or hits & ~(a | b))
    ]
    odds = ship_odds(match.view(0).enemy, (4, 3), apart=True)
    for cell in map(int, match.legal_moves()):
        share = fmean(fleet >> cell & 1 for fleet in fleets)
        assert odds[cell] == pytest.approx(share, abs=0.03)
        assert bool(odds[cell]) == bool(share)


@pytest.mark.parametrize(("touching", "is_wasted"), [("on", False), ("off", True)])
def test_the_review_knows_that_a_shot_beside_a_line_of_hits_is_wasted(touching, is_wasted):
    found = review_match(battle("21", "55", "22", "56", "31", touching=touching))[-1]
    assert (found.chance == 0, found.best in ("20", "23")) == (is_wasted, True)


@pytest.mark.slow
def test_hard_needs_far_fewer_shots_where_ships_lie_apart():
    place = partial(uniform_fleet, STANDARD, apart=True)
    assert fmean(shots_needed("hard", place, seed, apart=True) for seed in range(60)) < 43.5


def test_a_record_from_before_these_rules_plays_by_the_defaults():
    record = json.loads(json.dumps(played("battleship", *("0-4", "10-13"), "random").record()))
    del record["options"]["shots"], record["options"]["touching"]
    assert load_match(record).options.items() >= {"shots": "one", "touching": "on"}.items()
