"""How the solo games go for a player who follows every hint, with sonar on."""

import argparse

from app import Outcome, new_match

from .figures import with_error


def follow_hints(name: str, seed: int, **options: str) -> Outcome:
    match = new_match(name, seed, sonar="on", **options)
    while (outcome := match.outcome) is None:
        match.play(match.suggest("hard"))
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    seeds = range(parser.parse_args().games)
    for difficulty in ("easy", "medium", "hard", "insane"):
        outcomes = (follow_hints("fleet-command", seed, difficulty=difficulty) for seed in seeds)
        wins = [100 if outcome.winner == 0 else 0 for outcome in outcomes]
        print(f"Fleet Command, {difficulty}: won {with_error(wins, unit='%')} of {len(seeds)}")
    scores = [follow_hints("twenty-bullets", seed).score or 0 for seed in seeds]
    print(f"Twenty Bullets: scored {with_error(scores, 2)}")


if __name__ == "__main__":
    main()
