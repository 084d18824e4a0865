"""Every game takes its moves as books, sites and other keyboards give them."""

import pytest

from app.arcade.contract.trials import positions
from app.games.catalogue import CATALOGUE
from tests.support import played

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
TYPOGRAPHIC = str.maketrans("-x ", "\u2013\u00d7\u00a0")


@pytest.mark.parametrize("name", [entry.name for entry in CATALOGUE])
def test_numbers_marks_signs_and_full_width_forms(name):
    for match in positions(name, 1, 16):
        move = match.legal_moves()[-1]
        for text in {move, match.game.spell(match.view(match.turn), move)}:
            forms = [f"1. {text}", f"12\u2026{text}!?", f"{text}."]
            forms += [text.translate(FULL_WIDTH), text.translate(TYPOGRAPHIC)]
            assert [match.read(match.turn, form) for form in forms] == [[move]] * len(forms)


@pytest.mark.parametrize(
    ("name", "text", "move"),
    [
        ("chess", "1.\u2658c3", "b1c3"),
        ("checkers", "1.11-15", "11-15"),
        ("checkers", "f6 to e5", "11-15"),
        ("twenty-bullets", "B-3", "B3"),
        ("twenty-bullets", "(3, b)", "B3"),
    ],
)
def test_a_games_own_forms(name, text, move):
    assert played(name, text).moves == [move]


def test_a_whole_shot_is_taken_once_a_row_is_chosen():
    assert played("twenty-bullets").read(0, "b-3", chosen="5") == ["B3"]
