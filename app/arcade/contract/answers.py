"""Checks on what a player may type: moves, shortcuts and junk."""

from collections.abc import Iterator
from random import Random

from ...engine.game import IllegalMove, Incomplete
from ...engine.match import Match
from ..screens.play.commands import RESERVED_WORDS
from .trials import Breach, positions, random_game, require, whereabouts

# Text that is known to trip int(), str.lower() or a terminal.
ODDITIES = (
    *("0", "-1", "1.5", "1e3", "9" * 150, "1 1 1 1", "a" * 150, "-", ",", "x", "%s{}"),
    *("\x1b[2J", "\x00", "a\nb", "\u0663", "\u00b2", "\u00bd", "\u0130", "\u202e1", "\U0001f600"),
)
SIGNS = "abcdefghxBNKO0123456789 -,=+."
JUNK_ROUNDS = 100
JUNK_AFTER_MOVES = (0, 3, 14)
MOST_STRAY_KEYS = 6
SHORTCUT_GAMES = 10


def every_move_parses_back(name: str) -> None:
    for match in positions(name, seed=1, most=120):
        game, view, moves = match.game, match.view(match.turn), match.legal_moves()
        require(all(isinstance(move, str) for move in moves), "A move must be text.", match)
        require(len(set(moves)) == len(moves), "`legal_moves` lists a move twice.", match)
        for move in moves:
            for text in {move, game.spell(view, move)}:
                found = _read(match, text)
                require(found == [move], f"{text!r} is read as {found}, not as {move!r}.", match)


def no_move_is_a_command(name: str) -> None:
    for match in random_game(name, seed=8):
        if not match.outcome:
            game, view, moves = match.game, match.view(match.turn), match.legal_moves()
            answers = {*moves, *game.shortcuts(view), *(game.spell(view, move) for move in moves)}
            taken = sorted(text for text in answers if text.lower() in RESERVED_WORDS)
            require(not taken, f"These are taken as commands: {taken}.", match)


def every_shortcut_makes_legal_moves(name: str) -> None:
    for seed in range(SHORTCUT_GAMES):
        for match in random_game(name, seed):
            if not match.outcome:
                for word in match.game.shortcuts(match.view(match.turn)):
                    _try_shortcut(match, word)


def _try_shortcut(match: Match, word: str) -> None:
    """Plays the moves that a shortcut stands for, and takes them back."""
    seat = match.turn
    require(word == word.lower().strip(), f"{word!r} must be lower case.", match)
    moves = _read(match, word)
    require(moves and isinstance(moves, list), "`expand` must return a list.", match)
    for move in moves:
        is_legal = match.turn == seat and move in match.legal_moves()
        require(is_legal, f"{word!r} gives the illegal {move!r}.", match)
        match.commit(seat, [move])
    for _ in moves:
        match.undo()


def junk_is_a_move_or_a_refusal(name: str) -> None:
    chance = Random(7)
    for match in positions(name, seed=7, most=max(JUNK_AFTER_MOVES) + 1):
        if len(match.steps) not in JUNK_AFTER_MOVES:
            continue
        legal = match.legal_moves()
        chosen = ""
        for text in _junk(legal, chance):
            newly_chosen = _try_junk(match, text, "", legal)
            if chosen:  # Earlier junk began a move in two steps, so try this as its second step.
                newly_chosen = _try_junk(match, text, chosen, legal) or newly_chosen
            chosen = newly_chosen or chosen


def _try_junk(match: Match, text: str, chosen: str, legal: list[str]) -> str:
    """Types `text` with `chosen` already chosen. Returns the start of a move, if it made one."""
    try:
        moves = match.read(match.turn, text, chosen)
    except IllegalMove as refusal:
        message = str(refusal)
        require(message.isprintable(), f"Repeat a player's text through `quoted`: {message!r}")
        require(message.endswith((".", "?", "!")), f"A refusal is a full sentence: {message!r}")
        return refusal.chosen if isinstance(refusal, Incomplete) else ""
    except Exception as error:
        raise Breach(f"{text!r} must raise IllegalMove, not {error!r}.") from error
    require(moves[0] in legal, f"{text!r} is read as the illegal {moves[0]!r}.", match)
    return ""


def _junk(legal: list[str], chance: Random) -> Iterator[str]:
    """Moves that are cut short or mistyped, stray keys, and the oddities."""
    for _ in range(JUNK_ROUNDS):
        move = chance.choice(legal)
        cut = chance.randrange(len(move) + 1)
        yield move[:cut]
        yield move[:cut] + chance.choice((*SIGNS, *ODDITIES)) + move[cut + 1 :]
        yield "".join(chance.choices(SIGNS, k=chance.randint(1, MOST_STRAY_KEYS)))
    yield from ODDITIES


def _read(match: Match, text: str) -> list[str]:
    try:
        return match.read(match.turn, text)
    except IllegalMove as refusal:
        raise Breach(f"{text!r} is refused: {refusal} {whereabouts(match)}") from None


CHECKS = (
    every_move_parses_back,
    no_move_is_a_command,
    every_shortcut_makes_legal_moves,
    junk_is_a_move_or_a_refusal,
)
