"""The level that suits a player, and the computer's answer to a draw."""

import pytest

from app.arcade.matches.opponent import objection_to_a_draw, suited_level
from app.arcade.screens.home.scores import score_lines
from app.games import find_game
from tests.support import played


def tally(division, won=0, lost=0, *, game="chess", assisted=False):
    counts = {"played": won + lost, "won": won, "lost": lost, "drawn": 0}
    known = {"game": game, "division": division, "assisted": assisted}
    return {**known, **counts, "best": None, "rank": 0}


@pytest.mark.parametrize(
    ("tallies", "level"),
    [
        ([], "2"),
        ([tally("friend", 5)], "2"),
        ([tally("hard", 0, 3)], "2"),
        ([tally("level 2", 0, 1)], "easy"),
        ([tally("easy", 0, 9), tally("level 2", 0, 1)], "easy"),
        ([tally("level 2", 1)], "3"),
        ([tally("level 2", 1, assisted=True)], "2"),
        ([tally("level 2", 1), tally("level 3", 0, 1)], "3"),
        ([tally("level 2", 1), tally("level 3", 0, 2)], "2"),
        ([tally("medium", 4, 5)], "4"),
        ([tally("hard", 1, 9), tally("level 7", 0, 4)], "6"),
        ([tally("hard", 3)], "hard"),
    ],
)
def test_the_level_on_offer_follows_the_results(tallies, level):
    assert suited_level(find_game("chess"), tallies) == level


def test_tictactoe_has_three_rungs():
    game = find_game("tictactoe")
    offered = [suited_level(game, tallies) for tallies in ([], [tally("easy", 1)])]
    assert offered == ["easy", "medium"]


def test_the_scores_lead_with_each_games_highest_unaided_win():
    lines = score_lines(
        [
            tally("easy", 2),
            tally("level 4", 1),
            tally("medium", 0, 2),
            tally("hard", 1, assisted=True),
            tally("medium", 1, game="tictactoe"),
            tally("hard", 1, game="fleet-command"),
            tally("friend", 1, game="checkers"),
            tally("hard", 1, game="uninstalled"),
        ]
    )
    assert lines[: lines.index("")] == [
        "Highest level beaten unaided:",
        "Chess: level 4 of 8",
        "Tic-tac-toe: level 2 of 3 (medium)",
    ]


@pytest.mark.parametrize(
    ("fen", "objection"),
    [
        ("3qk3/8/8/8/8/8/P7/4K3 w - - 0 1", "it likes its position"),
        ("4k3/p7/8/8/8/8/8/3QK3 w - - 0 1", ""),
        ("r3k3/8/8/8/8/8/8/1R2K3 w - - 0 1", ""),
    ],
)
def test_a_draw_is_taken_unless_the_computer_stands_better(fen, objection):
    assert objection_to_a_draw(played("chess", fen=fen)) == objection


@pytest.mark.parametrize(
    ("name", "moves", "objection"),
    [
        ("chess", [], "it is too early to tell"),
        ("chess", ["e4", "d5", "Qg4", "Bxg4"], "it likes its position"),
        ("chess", ["e4", "e5", "Nf3", "Qg5"], ""),
        ("battleship", [], "it would rather play on"),
        ("tictactoe", [], ""),
        ("tictactoe", ["2 2", "1 2", "1 1"], "it likes its position"),
    ],
)
@pytest.mark.slow
def test_an_early_draw_needs_a_clear_reason(name, moves, objection):
    assert objection_to_a_draw(played(name, *moves)) == objection
