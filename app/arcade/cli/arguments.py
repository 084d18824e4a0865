"""The command line. Its flags are made from the game's options.

argparse would add a fifth to the time that the menu takes to appear.
"""

from typing import NamedTuple

from ...engine.options import read_options
from ...engine.text import quoted, whole_number
from ...games import entries, find_game, read_seed

SWITCHES = ("defaults", "fast", "plain", "help")
FILE_COMMANDS = ("replay", "review")
OPERANDS = {"replay": "FILE", "review": "FILE", "join": "CODE"}
USAGE = """\
Usage: python run.py                           the menu
       python run.py GAME [--OPTION VALUE]...  that game; GAME --help lists its options
       python run.py daily [--date 2026-12-25] today's puzzle, or an earlier day's
       python run.py replay FILE               step through a saved record, or chess in PGN
       python run.py review FILE               see where that game turned
       python run.py join CODE                 join a friend's game
       python -m app check GAME                run the contract suite on a game
       python -m app serve [FILE | FOLDER]     put the arcade, a program or a class at a URL
       python -m app prepare [FILE | FOLDER]   install what they need, ahead of serving
Where Parlour is installed as a package, begin each of these with `parlour`: parlour serve.

  --defaults  skip the form
  --game N    which game, in a file of several
  --seed N    make chance repeatable
  --fast      no pauses
  --plain     ASCII, with no escape codes and no clearing
"""


class Arguments(NamedTuple):
    """The command line, once it has been read and checked."""

    command: str
    """A game, replay, review, join, or nothing for the menu."""
    operand: str
    """The file or the code that follows the command."""
    options: dict[str, str]
    switches: set[str]
    seed: int | None
    game: int = 0
    """Its number in a file, from 1. 0 if none was given."""


def read_arguments(words: list[str]) -> Arguments:
    """Raises ValueError with the cause."""
    operands, options, switches = _sort_words(words)
    command = operands.pop(0) if operands else ""
    seed = read_seed(options.pop("seed")) if "seed" in options else None
    game = 0
    if command in FILE_COMMANDS and "game" in options:
        game = _game_number(options.pop("game"))
    operand = ""
    if command in OPERANDS and operands:
        operand = operands.pop(0)
    elif command in OPERANDS and "help" not in switches:
        raise ValueError(f"{command} needs a {OPERANDS[command]}.")
    if operands:
        raise ValueError(f"{quoted(operands[0])} was not expected. --help shows the usage.")
    if command.endswith(".py"):
        raise ValueError(f"{quoted(command)} is not a game. To host it, put serve before it.")
    if command and command not in OPERANDS:
        read_options(find_game(command).options, options)  # This raises if one is wrong.
    elif options:
        raise ValueError(f"The option {quoted(next(iter(options)))} needs a game before it.")
    return Arguments(command, operand, options, switches, seed, game)


def _sort_words(words: list[str]) -> tuple[list[str], dict[str, str], set[str]]:
    """The plain words, the options such as --level hard or --level=hard, and the switches."""
    operands, options, switches = [], {}, set()
    left = ["--help" if word == "-h" else word for word in words]
    while left:
        word = left.pop(0)
        name, equals, value = word.removeprefix("--").partition("=")
        if not word.startswith("--"):
            operands.append(word)
        elif equals:
            options[name] = value
        elif name in SWITCHES:
            switches.add(name)
        elif left and left[0] != "--":
            options[name] = left.pop(0)
        else:
            raise ValueError(f"{quoted(word)} needs a value. --help lists the options.")
    return operands, options, switches


def _game_number(text: str) -> int:
    if not (number := whole_number(text.strip())):
        raise ValueError(f"--game takes a game's number, from 1, and not {quoted(text)}.")
    return number


def usage(command: str) -> str:
    if not command or command in OPERANDS:
        return f"{USAGE}\nGames: {', '.join(entry.name for entry in entries())}\n"
    lines = [USAGE, f"Options of {command}, with the default first:"]
    for option in find_game(command).options:
        values = [choice for choice in option.choices if choice]
        if option.check:
            values.append("...")
        if option.scale:
            values.append(f"1 to {len(option.scale)}")
        lines.append(f"  --{option.name:11}{' | '.join(values)}")
    return "\n".join(lines) + "\n"
