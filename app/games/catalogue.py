"""The games that come with Parlour. A game's module is imported only when it is chosen."""

from typing import NamedTuple


class Entry(NamedTuple):
    """A game's line in the menu, and where to import it from."""

    name: str
    title: str
    pitch: str
    module: str
    """It holds the game as GAME. In CATALOGUE it is within this package, and else absolute."""
    library: str = ""
    """What it imports that may not be installed."""

    @property
    def keys(self) -> set[str]:
        """The names that find this game, each `folded`."""
        return {folded(self.name), folded(self.title)}


def folded(text: str) -> str:
    """A name with no case, spaces or dashes, so that Tic-tac-toe matches tictactoe."""
    return "".join(text.lower().replace("-", " ").replace("_", " ").split())


CATALOGUE = (
    Entry("tictactoe", "Tic-tac-toe", "Three in a row", "tictactoe"),
    Entry("battleship", "Battleship", "Sink a hidden fleet", "battleship"),
    Entry("fleet-command", "Fleet Command", "A solo mission", "solo.fleet_command"),
    Entry("twenty-bullets", "Twenty Bullets", "Shoot for a score", "solo.twenty_bullets"),
    Entry("connect4", "Connect Four", "Drop four in a line", "connect4"),
    Entry("checkers", "Checkers", "Jump and be crowned", "checkers"),
    Entry("chess", "Chess", "Standard or Chess960", "chess", library="chess"),
    Entry("reversi", "Reversi", "Trap and flip discs", "reversi"),
)
DAILY = Entry("daily", "Daily puzzle", "No guess needed", "solo.daily")
"""It has a place of its own on the menu, and no number."""
BUILT_IN = (*CATALOGUE, DAILY)
