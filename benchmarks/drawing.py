"""What drawing for the page adds to a visitor's memory, against a client that takes only text."""

import argparse

from .hosting import OPENINGS, spread
from .hosts import Visitor, running

GAMES = {
    "Battleship": OPENINGS["battleship"],
    "Chess": ["chess", "players 2", "", "e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Bxc6", "dxc6"],
}
DESKTOP = {"cols": 100, "rows": 30, "aspect": 1.9}
VISITORS = 15


def memory_each(answers: list[str], *, is_page: bool) -> float:
    """From the second visitor on, so that what they all share is not counted as added."""
    with running("parlour") as host:
        seated, weights = [], []
        for count in (1, VISITORS):
            for _ in range(count):
                visitor = Visitor(host, page=is_page, **DESKTOP).await_prompt().answer(*answers)
                assert (b'"board":' in visitor.screen) == is_page
                seated.append(visitor)
                for waiting in seated:
                    waiting.stay()
            weights.append(host.memory())
        return (weights[1] - weights[0]) / VISITORS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = range(parser.parse_args().rounds)
    for game, answers in GAMES.items():
        pairs = [[memory_each(answers, is_page=page) for page in (False, True)] for _ in rounds]
        text, drawn = zip(*pairs, strict=True)
        print(f"{game}, MiB a visitor: text {spread([*text])}, drawn {spread([*drawn])}")
        print(f"    ratio (target 1.1): {spread([drawn / text for text, drawn in pairs])}")


if __name__ == "__main__":
    main()
