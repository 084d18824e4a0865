"""How much of what a review says is true, what it costs, and whether its odds are fair.

python -m benchmarks.review GAMES.pgn [--half tuning|held-out] [--engine PATH] [--hints]
python -m benchmarks.review checkers|connect4|reversi --games 10 [--skip N] [--whole N]
python -m benchmarks.review --luck 200

--cache FILE keeps the oracle's answers. Connect Four's oracle needs: pip install bitbully==0.0.79
"""

import argparse
import re
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from app import Match, new_match, read_matches
from app.engine.hints import hint_for
from app.engine.judgement import Judge
from app.engine.lines import PLIES_CHECKED, end_of_exchange, material_lead, replay
from app.engine.review import CHANCE_LOST, VERDICTS, Finding, findings, luck

from .figures import with_error
from .oracles import Oracle

SELF_PLAYED = ("checkers", "connect4", "reversi")
LEAST_DIFFERENCE = 0.02
"""A verdict is false if the oracle finds the better move less than this much better."""
PLIES = 80
PLIES_BETWEEN_HINTS = 16


def self_played(name: str, seed: int) -> Match:
    """Levels 3 and 4, which make errors of every size, take turns to start."""
    match = new_match(name, seed)
    while not match.outcome:
        match.play(match.suggest("3" if (match.turn + seed) % 2 else "4"))
    return match


def measure_reviews(
    matches: list[Match], oracle: Oracle, judge: Judge | None, whole: int | None
) -> None:
    """Blunders are sought in the first `whole` games, since that asks about every position."""
    start = time.process_time()
    reviews = [list(findings(match, judge=judge)) for match in matches]
    seconds = time.process_time() - start
    judged = [
        (match.branch(index), finding)
        for match, found in zip(matches, reviews, strict=True)
        for index, finding in enumerate(found)
    ]
    print(f"{len(matches)} games, {len(judged)} plies")
    print(f"{PLIES} plies take {PLIES * seconds / len(judged):.2f} s of this process")
    verdicts = [(match, finding) for match, finding in judged if finding.verdict]
    print(f"False verdicts: {_share([_is_false(oracle, *pair) for pair in verdicts])}")
    for name in VERDICTS:
        false = [_is_false(oracle, match, f) for match, f in verdicts if f.verdict == name]
        print(f"  called {name}: {_share(false)}")
    reasoned = [bool(f.fault) or ", which " in f.reason for _, f in verdicts]
    print(f"Verdicts with a reason beyond the better move: {_share(reasoned)}")
    claims = []
    for match, finding in verdicts:
        better = finding.reason.removeprefix(finding.fault)
        claims += _material_claims(oracle, match, finding.move, finding.fault)
        claims += _material_claims(oracle, match, finding.best, better)
    print(f"Claims of pieces won or lost that the oracle's line bears out: {_share(claims)}")
    plies = sum(len(match.steps) for match in matches[:whole])
    flagged = [
        finding.verdict in VERDICTS[1:]
        for match, finding in judged[:plies]
        if oracle.ask(match).chance - oracle.after(match, finding.move).chance >= CHANCE_LOST[-1]
        and finding.had_choice
    ]
    print(f"Blunders flagged, in {plies} plies: {_share(flagged)}")


def measure_hints(matches: list[Match], oracle: Oracle) -> None:
    reasoned, claims = [], []
    for game in matches:
        for ply in range(PLIES_BETWEEN_HINTS // 2, len(game.steps), PLIES_BETWEEN_HINTS):
            match = game.branch(ply)
            hint = hint_for(match, match.turn, match.suggest("hard"))
            reasoned.append(hint.reason != "It looks best.")
            claims += _material_claims(oracle, match, hint.move, hint.reason)
    print(f"Hints with a reason: {_share(reasoned)}")
    print(f"Their claims of pieces won that the oracle's line bears out: {_share(claims)}")


def _is_false(oracle: Oracle, match: Match, finding: Finding) -> bool:
    better, played = (oracle.after(match, move).chance for move in (finding.best, finding.move))
    return better - played < LEAST_DIFFERENCE


def _material_claims(oracle: Oracle, match: Match, move: str, words: str) -> list[bool]:
    """If the words say that pieces are won or lost, whether the oracle's line goes that way too."""
    claim = re.search(r"(wins|loses) (a|two|three|four) ", words)
    if not claim:
        return []
    game = match.game
    states = replay(game, match.state, oracle.best_play(match, move, PLIES_CHECKED))
    leads = [material_lead(game, state, match.turn) for state in states]
    gain = leads[end_of_exchange(leads) or -1] - leads[0]
    return [gain > 0 if claim[1] == "wins" else gain < 0]


def _share(truths: Sequence[bool]) -> str:
    return f"{sum(truths)} of {len(truths)} ({sum(truths) / max(len(truths), 1):.0%})"


def check_luck(games: int) -> None:
    """If the odds are true, hits made less hits expected is 0 in the long run."""
    for name, options in (("battleship", {}), ("twenty-bullets", {"sonar": "on"})):
        surplus = []
        for seed in range(games):
            match = new_match(name, seed, **options)
            while not match.outcome:
                match.play("random" if match.preparing else match.suggest("medium"))
            shots = luck(list(findings(match)), 0)
            assert shots
            surplus.append(shots.hits - shots.expected)
        print(f"{name}: hits made less hits expected, {with_error(surplus, 2)} a game")


def chosen_matches(arguments: argparse.Namespace) -> list[Match]:
    if arguments.source in SELF_PLAYED:
        seeds = range(arguments.skip, arguments.skip + (arguments.games or 10))
        return [self_played(arguments.source, seed) for seed in seeds]
    matches = list(read_matches(arguments.source))
    if arguments.half:
        matches = matches[0::2] if arguments.half == "tuning" else matches[1::2]
    return matches[arguments.skip :][: arguments.games]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", help="a PGN file, or the name of a game")
    parser.add_argument("--half", choices=["tuning", "held-out"], help="every other game")
    parser.add_argument("--games", type=int)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--whole", type=int, help="seeks blunders in only so many of the games")
    parser.add_argument("--engine", help="a UCI engine to measure, in place of our own judge")
    parser.add_argument("--hints", action="store_true", help="measures hints, and not reviews")
    parser.add_argument("--cache", type=Path, help="keeps the oracle's answers")
    parser.add_argument("--luck", type=int, metavar="GAMES")
    arguments = parser.parse_args()
    if arguments.luck:
        check_luck(arguments.luck)
        return
    if not arguments.source:
        parser.error("give a PGN file, a game, or --luck")
    matches = chosen_matches(arguments)
    with ExitStack() as stack:
        oracle, judge = Oracle(stack, matches[0].name, arguments.cache), None
        if arguments.engine:
            from app.games.chess.uci import UciJudge

            judge = stack.enter_context(closing(UciJudge(matches[0].game, arguments.engine)))
        if arguments.hints:
            measure_hints(matches, oracle)
        else:
            measure_reviews(matches, oracle, judge, arguments.whole)


if __name__ == "__main__":
    main()
