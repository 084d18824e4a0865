"""Picks the main line's moves out of a game's text. A word that might be a move is always kept."""

import re
from typing import NamedTuple

RESPELLINGS = str.maketrans(
    {
        "\N{EN DASH}": "-",
        "\N{EM DASH}": "-",
        "\N{NON-BREAKING HYPHEN}": "-",
        "\N{MINUS SIGN}": "-",
        "\N{HORIZONTAL ELLIPSIS}": "...",
        "\N{VULGAR FRACTION ONE HALF}": "1/2",
        "\N{MULTIPLICATION SIGN}": "x",
    }
)
HALF = r"(?:1/2|0[.,]5)"
RESULT = rf"1 ?[-:] ?0(?!\d)|0 ?[-:] ?1(?!\d)|{HALF} ?[-:] ?{HALF}|(?<![-:])1/2(?![-:])|\*"
PARTS = re.compile(
    rf"""
    (?P<comment> \{{ [^}}]* \}}? | ;.* )
    | (?P<opening> [(\[] ) | (?P<closing> [)\]] )
    | (?P<result> (?-x:{RESULT}) )
    | (?P<number> \d+ [ ]? \. [\s.]* )
    | (?P<glyph> \$\d+ | e\.p\. )
    | (?P<word> [^\s()\[\]{{;$*]+ )
    """,
    re.VERBOSE,
)
NULL_MOVES = ("--", "Z0", "0000", "@@@@", "null", "pass")
LIKE_A_MOVE = re.compile(
    r"""
    .*? [^\W\d] \d .*               # anything with a square: Nf3, Sf3, P-K4
    | \w? [a-h]{1,2} (=?[qrbn])?    # a move that has no rank: cd, Nf
    | \w{1,4} [x:] [^\W\d]{1,4} .*  # a capture: cxd, PxP
    | [0o] (-?[0o]){1,2} | castles .*
    """,
    re.VERBOSE | re.IGNORECASE,
)
EDITORS_MARKS = ("D", "ch", "and")
"""A diagram, a check, and the start of "and wins". They only look like moves."""
MARKS = "+#!?.,"
ENDING_WORD = re.compile(r"white|black|resign|draw|forfeit", re.IGNORECASE)
"""Old books put a word such as "Resigns" where the next move would be."""


class MainLine(NamedTuple):
    """What a game's text says, apart from its variations."""

    moves: list[str]
    """As they are written, and not yet checked."""
    result: str
    last_words: str
    """Whatever is said after the last move, such as "White resigns."."""
    fault: str
    """Why the text cannot be followed any further, if it cannot."""


def respelled(text: str) -> str:
    """The text with ASCII in place of signs such as long dashes and the one-half sign."""
    return text if text.isascii() else text.translate(RESPELLINGS)


def main_line(movetext: str, is_double_forfeit: bool) -> MainLine:
    """A game's moves and result. In a double forfeit, a last 0-0 is the result, not castling."""
    moves: list[str] = []
    remarks: list[str] = []
    result, fault, depth = "", "", 0
    is_after_number = is_last_move_numbered = False
    for part in PARTS.finditer(respelled(movetext)):
        kind, text = part.lastgroup, part[0]
        if text.startswith("{") and not text.endswith("}"):
            fault = "It has a comment that is never closed."
        elif kind == "opening":
            depth += 1
        elif kind == "closing":
            depth = max(depth - 1, 0)
        elif depth or kind == "glyph":
            continue
        elif kind == "result":
            result = result or text
        elif kind == "number":
            is_after_number = True
        elif kind == "comment" or not _might_be_move(text, is_after_number):
            remarks.append(text.strip("{}; \n"))
        elif not result:
            moves.append(text)
            remarks, is_last_move_numbered, is_after_number = [], is_after_number, False
        elif is_after_number:
            fault = "It has more moves after its result. Start each game on a new line."
    if depth and not fault:
        fault = "It has a variation that is never closed."
    if is_double_forfeit and moves[-1:] == ["0-0"] and not (result or is_last_move_numbered):
        result = moves.pop()
    return MainLine(moves, result, " ".join(remarks), fault)


def _might_be_move(word: str, is_after_number: bool) -> bool:
    if word in NULL_MOVES:
        return True
    if is_after_number:
        return any(letter.isalnum() for letter in word) and not ENDING_WORD.match(word)
    bare = word.rstrip(MARKS)
    return bare not in EDITORS_MARKS and bool(LIKE_A_MOVE.fullmatch(bare))
