import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import load_match
from tests.support import FIXTURES, played

SAMPLES = sorted(FIXTURES.glob("format-*/*.json"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize(
    ("name", "moves", "outcome"),
    [
        ("tictactoe", 7, (0, "three in a row", None)),
        ("battleship", 55, (0, "sinking the whole fleet", None)),
        ("battleship-placing", 1, None),
        ("fleet-command", 11, (0, "every enemy ship is destroyed", 4)),
        ("twenty-bullets", 20, (None, "all 20 bullets are spent", 6)),
        ("connect4", 5, (0, "on time", None)),
        ("checkers", 45, (0, "leaving no move", None)),
        ("chess", 20, (0, "resignation", None)),
        ("reversi", 9, None),
    ],
)
def test_records_of_the_first_format_still_open(name, moves, outcome):
    match = load_match(json.loads((FIXTURES / "format-1" / f"{name}.json").read_text("utf-8")))
    assert (len(match.moves), match.outcome) == (moves, outcome)


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("abandonment", (1, "abandonment")),
        ("adjudication", (None, "adjudication")),
        ("double-forfeit", (None, "double forfeit")),
        ("draw-on-time", (None, "on time")),
        ("draw-with-no-cause", (None, "no stated cause")),
        ("forfeit", (0, "forfeit")),
        ("rules-infraction", (0, "rules infraction")),
        ("win-with-no-cause", (0, "no stated cause")),
    ],
)
def test_records_of_the_second_format_still_open(name, outcome):
    match = load_match(json.loads((FIXTURES / "format-2" / f"{name}.json").read_text("utf-8")))
    assert (match.moves, match.outcome[:2]) == (["e2e4", "e7e5"], outcome)
    assert match.record()["format"] == 2
    match.undo()
    assert match.record()["format"] == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": 3}, "newer Parlour"),
        ({"ending": {"reason": "abandonment", "seat": 0}}, "ending is not possible"),
        ({"ending": {"reason": "agreement"}}, "ending is not possible"),
        ({"format": 2, "ending": {"reason": "resignation", "seat": None}}, "not possible"),
        ({"format": 2, "ending": {"reason": "double forfeit", "seat": 1}}, "not possible"),
        ({"format": 2, "ending": {"reason": "boredom", "seat": 1}}, "ending is not possible"),
        ({"format": "1"}, "'format' must be a whole number"),
        ({"options": {"names": None}}, "'names' must be text"),
        ({"game": "ludo"}, "no game called"),
        ({"moves": ["4", "9"]}, "move 2, '9', is not legal"),
        ({"moves": list("12121212")}, "move 8, '2', is not legal. The game is over"),
        ({"moves": ["4"] * 20_001}, "too long"),
        ({"moves": "44"}, "'moves' must be a list"),
        ({"times": [1, 2, 3]}, "times do not match"),
        ({"ending": {"reason": "resignation", "seat": 2}}, "ending is not possible"),
        ({"options": {"level": "\x1b[2J"}}, r"'\?\[2J' is not a choice"),
    ],
)
def test_a_bad_record_names_its_cause(damage, cause):
    with pytest.raises(ValueError, match=cause):
        load_match(played("connect4", "4").record() | damage)


@settings(max_examples=400)
@given(sample=st.sampled_from(SAMPLES), field=st.integers(0, 11), junk=JSON)
@pytest.mark.slow
def test_any_damage_is_a_value_error_or_harmless(sample, field, junk):
    record = json.loads(sample.read_text("utf-8"))
    record[sorted(record)[field]] = junk
    try:
        match = load_match(record)
    except ValueError:
        return
    assert load_match(match.record()).record() == match.record()
