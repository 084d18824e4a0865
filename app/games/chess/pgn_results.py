"""What a PGN file says of a game's result and its cause. A cause is never guessed."""

import re

from ...engine import endings
from ...engine.endings import Ending
from ...engine.text import quoted
from .pgn_words import HALF, respelled

WHITE_WON, BLACK_WON, DRAWN, BOTH_FORFEITED = "1-0", "0-1", "1/2-1/2", "0-0"
WON_BY = {0: WHITE_WON, 1: BLACK_WON, None: DRAWN}
LOSERS = {WHITE_WON: 1, BLACK_WON: 0}
FORFEITS = {"+/-": WHITE_WON, "+--": WHITE_WON, "-/+": BLACK_WON, "--+": BLACK_WON}
"""As tournament programs write a win by default."""
OTHER_SPELLINGS = {**FORFEITS, "-/-": BOTH_FORFEITED, "---": BOTH_FORFEITED, "1/2": DRAWN}
UNFINISHED = ("", "*", "?")

TERMINATIONS = {
    endings.ON_TIME: "time forfeit",
    endings.RESIGNATION: "resignation",
    endings.AGREEMENT: "agreement",
    endings.ABANDONMENT: "abandoned",
    endings.INFRACTION: "rules infraction",
    endings.ADJUDICATION: "adjudication",
    endings.FORFEIT: "forfeit",
}
"""What Parlour writes in the Termination tag."""
CAUSES = {
    endings.ON_TIME: r"on time|time forfeit|timeout|^time$",
    endings.RESIGNATION: r"resign",
    endings.AGREEMENT: r"agree",
    endings.ABANDONMENT: r"abandon",
    endings.INFRACTION: r"infraction",
    endings.ADJUDICATION: r"adjudicat",
    endings.FORFEIT: r"forfeit",
}
"""What it looks for in that tag, in this order."""
WINNER_AND_LOSER = {WHITE_WON: ("white", "black"), BLACK_WON: ("black", "white")}


def standard_result(text: str) -> str | None:
    """One of the four results above, "" for an unfinished game, or None if it is no result."""
    text = re.sub(HALF, "1/2", _squeezed(text))
    if text in (*WON_BY.values(), BOTH_FORFEITED):
        return text
    return "" if text in UNFINISHED else OTHER_SPELLINGS.get(text)


def agreed_result(in_tag: str, after_moves: str) -> str:
    """The result, from its tag and from the end of the moves. Raises ValueError if unclear."""
    tagged, final = standard_result(in_tag), standard_result(after_moves)
    if tagged and final and tagged != final:
        raise ValueError(f"Its Result tag says {tagged}, but its moves end in {final}.")
    if tagged is None and not final:
        raise ValueError(f"Its result, {quoted(in_tag)}, is not 1-0, 0-1, 1/2-1/2 or *.")
    return tagged or final or ""


def stated_ending(result: str, tags: dict[str, str], last_words: str) -> Ending:
    """How the file says that a game ended, where it has a result but the rules did not end it."""
    if result == BOTH_FORFEITED:
        return Ending(endings.DOUBLE_FORFEIT, None)
    # Chess.com's tag begins with the winner's name, which may hold any word.
    statement = tags.get("termination", "").lower().split(" won")[-1]
    last_words = " ".join(last_words.lower().split()).rstrip(".")
    if _is_believed(last_words, result):
        statement += f" {last_words}"
    if _squeezed(tags.get("result", "")) in FORFEITS:
        statement += " forfeit"
    impossible = endings.RESIGNATION if result == DRAWN else endings.AGREEMENT
    for reason, pattern in CAUSES.items():
        if reason != impossible and re.search(pattern, statement):
            return Ending(reason, LOSERS.get(result))
    return Ending(endings.NO_STATED_CAUSE, LOSERS.get(result))


def _is_believed(comment: str, result: str) -> bool:
    """Whether a last comment is plain, and fits the result. A longer one may be a what-if."""
    winner, loser = WINNER_AND_LOSER.get(result, ("(white|black)", "(white|black)"))
    statements = (
        rf"({loser} )?(resigns|resigned|forfeits on time|lost on time)",
        rf"({winner} )?(wins|won) on time",
        r"draw agreed",
    )
    return any(re.fullmatch(statement, comment) for statement in statements)


def _squeezed(result: str) -> str:
    return respelled(result).replace(" ", "").replace(":", "-")
