# ruff: noqa: RUF001
import pytest

from app.engine.spelling import tidied


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1. d4", "d4"),
        ("1.d4", "d4"),
        ("12...Nf6!?", "Nf6"),
        ("12. … Nf6 ⁉", "Nf6"),
        ("...e5,", "e5"),
        ("5.0–0", "0-0"),
        ("1.11—15*", "11-15"),
        ("3. 4", "4"),
        ("4.", "4"),
        ("４", "4"),
        ("٤", "4"),
        ("２、\u3000３。", "2, 3"),
        ("\ufeffe4\u00a0×\u200b d5", "e4 x d5"),
        ("♟\ufe0ee4", "♟e4"),
        ("ｈｅｌｐ！", "help"),
    ],
)
def test_what_is_tidied(typed, plain):
    assert tidied(typed) == plain


@pytest.mark.parametrize("text", ["", "?", "...", "2.3", "0.5+2", "-1", "2 3", "Bb5+", "12-16"])
def test_what_is_left_alone(text):
    assert tidied(text) == text
