import sys
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from app import new_match, review_match
from app.engine.hints import hint_for
from app.engine.judgement import WIN, Judgement
from app.engine.own_judge import OwnJudge
from app.engine.picture import Look
from app.engine.review import Finding, accuracy, finding_at, findings, luck, turning_points
from tests.support import played, program

FORK = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"
BLACKBURNES_TRAP = "e4 e5 Nf3 Nc6 Bc4 Nd4"
SCHOLARS_MATE = ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7"]


@pytest.fixture(autouse=True)
def _own_judge(monkeypatch):
    monkeypatch.setenv("PARLOUR_ENGINE", "off")


def at_random(name, seed, until=lambda match: False, **options):
    match, chance = new_match(name, seed, **options), Random(seed)
    while not (match.outcome or until(match)):
        match.play("random" if match.preparing else chance.choice(match.legal_moves()))
    return match


def findings_from(match, start):
    return findings(match, [Finding(step.seat, step.move, "") for step in match.steps[:start]])


def solver(game):
    @cache
    def value(state):
        """1, 0.5 or 0 for the seat to move, by plain minimax."""
        if outcome := game.outcome(state):
            return 0.5 if outcome.winner is None else 0
        return max(1 - value(game.apply(state, move)) for move in game.legal_moves(state))

    return value


def check_against_minimax(match, start, value):
    for index, finding in enumerate(findings_from(match, start), start):
        before = match.branch(index).state
        best, chosen = (
            1 - value(match.game.apply(before, m)) for m in (finding.best, finding.move)
        )
        assert (finding.is_exact, best) == (True, value(before))
        assert finding.verdict == ("blunder" if chosen < best else "")


def test_tic_tac_toe_is_judged_exactly():
    value = solver(new_match("tictactoe").game)
    for seed in range(6):
        check_against_minimax(at_random("tictactoe", seed), 0, value)


def test_connect_four_is_judged_exactly_from_14_free_cells():
    games = (at_random("connect4", seed) for seed in range(400))
    long_games = [match for match in games if len(match.steps) >= 33][:2]
    assert long_games
    for match in long_games:
        assert all(finding.is_exact for finding in findings_from(match, 28))
        check_against_minimax(match, 31, solver(match.game))


def test_a_review_has_a_finding_for_each_move_and_names_the_blunder():
    match = played("chess", *SCHOLARS_MATE)
    found = review_match(match)
    assert [finding.move for finding in found] == match.moves
    assert [finding.verdict for finding in found[-2:]] == ["blunder", ""]
    assert found[-2].reason.startswith("It allows a mate at once, with Qxf7#. Better was ")
    assert found[-1].best == "h5f7"
    assert turning_points(found)[-1] == 5
    assert accuracy(found, 1) < 0.6 < 0.8 < accuracy(found, 0)


@pytest.mark.slow
def test_an_error_with_no_tactic_behind_it_still_has_a_reason():
    last = next(findings_from(played("chess", "e4", "e5", "Ke2"), 2))
    assert last.reason.startswith("It gives up castling. Better was ")


@pytest.mark.slow
def test_a_failure_to_block_is_named_even_in_a_poor_position():
    missed = next(findings_from(played("connect4", *"44454645"), 7))
    assert missed.reason == "It allows a win at once, with 4. Better was 4, which blocks a win."


def test_a_hung_queen_is_named():
    last = next(findings_from(played("chess", "e4", "e5", "Nf3", "Qg5"), 3))
    assert last.verdict == "blunder"
    assert last.fault == "It loses a queen after Nxg5: it leaves the queen on g5 hanging."
    assert last.reason.startswith(f"{last.fault} Better was ")
    assert (last.line[:2], last.best_line[0]) == (["d8g5", "f3g5"], last.best)


@pytest.mark.parametrize(
    ("game", "moves", "fen", "move", "reason"),
    [
        ("connect4", "121212", "", "1", "It wins at once."),
        ("connect4", "12121", "", "1", "It blocks a win."),
        ("connect4", "3747", "", "5", "It wins in two: it makes a double threat."),
        ("connect4", "443", "", "2", "It stops a double threat."),
        ("connect4", "44335", "", "5", "It looks best, but the other side can force a win."),
        ("connect4", "", "", "4", "It takes the centre column."),
        ("tictactoe", ["1 1"], "", "2 2", "It holds the draw."),
        ("chess", SCHOLARS_MATE[:6], "", "h5f7", "It mates at once."),
        ("chess", SCHOLARS_MATE[:5], "", "g7g6", "It stops a mate."),
        ("chess", [], "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "a2a7", "It mates in two."),
        ("chess", [], FORK, "d5c7", "It wins a rook: it forks the king and the rook."),
        ("chess", ["e4", "Nf6", "e5"], "", "f6d5", "It meets the threat to the knight on f6."),
        ("chess", ["e4", "e6", "d4", "d5", "Nc3"], "", "f8b4", "It pins the knight to the king."),
        ("chess", ["d4", "e6", "c4", "Bb4+"], "", "b1c3", "It blocks the check."),
        ("chess", [], "", "g1f3", "It develops a knight."),
        ("reversi", ["d3", "c3", "b3", "b2", "f5", "a3"], "", "a1", "It takes a corner."),
        ("checkers", ["11-15", "22-18"], "", "15x22", "It is the only move."),
        ("twenty-bullets", [], "", "A1", "It is only a guess: every cell has odds of 31%."),
    ],
)
@pytest.mark.slow
def test_a_hint_says_why(game, moves, fen, move, reason):
    match = played(game, *moves, **({"fen": fen} if fen else {}))
    assert hint_for(match, match.turn, move)[:2] == (move, reason)


def hint_after(game, moves, move, **options):
    match = played(game, *moves.split(), **options)
    return hint_for(match, match.turn, move or match.suggest("hard"))


def last_finding(moves, **options):
    match = played("chess", *moves.split(), **options)
    return next(findings_from(match, len(match.steps) - 1))


def reason_from_lines(moves, played_line, better_line, played_score):
    """The reason that comes of a judge that foresees these lines, and scores the better 0."""

    def in_uci(line):
        return tuple(played("chess", *f"{moves} {line}".split()).moves[len(moves.split()) :])

    worse, better = in_uci(played_line), in_uci(better_line)
    scores, lines = {worse[0]: played_score, better[0]: 0}, {worse[0]: worse, better[0]: better}
    judge = SimpleNamespace(judge=lambda view, move: Judgement(better[0], scores, lines=lines))
    match = played("chess", *moves.split(), worse[0])
    return finding_at(match, len(match.steps) - 1, judge).reason


def test_a_move_that_allows_a_mate_steps_out_of_check_too():
    fried_liver = "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5 Nxf7 Kxf7 Qf3"
    mate = "Kg8 Bxd5 Qxd5 Qxd5 Be6 Qxe6"
    reason = reason_from_lines(fried_liver, mate, "Ke6 Nc3 Nb4 O-O c6", played_score=6 - WIN)
    assert reason == "It allows a mate in three. Better was Ke6."


def test_the_worse_of_two_recaptures_takes_back_too():
    exchange = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"
    reason = reason_from_lines(exchange, "bxc6 O-O d6 d4 f6", "dxc6 O-O f6 d3 Bd6", -200)
    assert reason == "Better was dxc6."


def test_a_capture_that_meets_both_moves_is_no_fault_of_one():
    fork = "e4 e5 Nf3 Nc6 Bc4 Nf6 d4 Nxe4 dxe5 Bc5 Bxf7 Kxf7 Qd5"
    reason = reason_from_lines(fork, "Ke7 Qxe4 Qe8 Nc3", "Kf8 Qxe4 Qe8 Nc3", -200)
    assert reason == "Better was Kf8."


def test_a_pawn_that_is_taken_back_is_not_won():
    assert hint_after("chess", "e4 d5", "e4d5").reason == "It trades pawns."


def test_a_recapture_takes_back_and_wins_nothing():
    assert hint_after("chess", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "d7c6").reason == "It takes back."


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("e4 e5 Nf3 Nc6 d4 a6 Nxe5 Nxe5", "d4e5", "It takes a knight in return."),
        ("e4 d5 exd5 Qxd5 Nc3 Qxg2", "f1g2", "It takes a queen in return."),
        ("e4 d5 exd5 Qxd5 Nc3 Qe4", "c3e4", "It wins a queen."),
    ],
)
def test_a_piece_that_has_just_been_paid_for_is_not_won(moves, move, reason):
    assert hint_after("chess", moves, move).reason == reason


def test_a_rook_that_is_simply_taken_is_not_won_by_a_fork():
    fen = "r3k2r/3bqppp/p1Q5/3pP3/8/5N2/PP2BPPP/2R2RK1 w kq - 1 19"
    reason = hint_after("chess", "", "c6a8", fen=fen).reason
    assert reason.startswith("It wins a rook")
    assert "fork" not in reason


def test_a_pawn_that_may_be_bait_is_taken_and_not_won():
    assert hint_after("chess", BLACKBURNES_TRAP, "f3e5").reason == "It takes a pawn."


def test_a_loss_is_named_even_where_the_better_line_is_unclear():
    last = last_finding(f"{BLACKBURNES_TRAP} Nxe5 Qg5 Nxf7")
    assert last.fault == "It loses a rook after Qxg2: it allows a fork."


def test_a_quiet_move_wins_nothing():
    fen = "r2k3r/pbpnnp1p/1p2p1p1/8/P3P3/1BN1B3/1PP2PPP/R4RK1 b - - 2 12"
    hint = hint_after("chess", "", "e7c6", fen=fen)
    assert hint.reason == "It brings the knight towards the centre."


def test_a_move_that_leaves_a_rook_to_be_taken_is_not_praised_for_a_bishops_diagonal():
    hint = hint_after("chess", "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2", "d2d3")
    assert hint.reason == "It looks best."


def test_a_promotion_is_no_capture():
    hint = hint_after("chess", "", "h3h2", fen="8/8/P7/2k2Kp1/8/7p/8/8 b - - 0 60")
    assert hint.reason == "It leads to promoting a pawn."
    assert "h2h1q" in hint.line
    hint = hint_after("chess", "", "h2h1q", fen="8/8/8/P1k2Kp1/8/8/7p/8 b - - 0 61")
    assert hint.reason.startswith("It promotes a pawn")


def test_a_move_is_not_blamed_where_the_other_loses_too():
    assert last_finding("Kf5", fen="8/8/8/P1k3p1/4K2p/8/8/8 w - - 0 59").verdict == ""


def test_a_missed_mate_loses_nothing():
    last = last_finding("Nxg4", fen="r7/ppp5/1b1p4/4p2k/6b1/P2Q2P1/3R1N2/n4K2 w - - 1 32")
    assert last.reason == "It misses a mate in two. Better was Qh7+, which mates in two."


def test_morphys_sacrifice_is_no_mistake():
    opera_game = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5"
    assert last_finding(opera_game).verdict == ""


def test_a_piece_that_is_not_attacked_is_not_saved():
    moves = "11-15 23-18 10-14 18x11 8x15 22-17 4-8 17x10 7x14 26-23"
    assert hint_after("checkers", moves, "8-11").reason == "It brings a piece to the centre."


def test_a_lost_ending_at_reversi_is_played_for_the_most_discs():
    def lead(match, seat):
        if match.outcome:
            discs = match.state.discs()
            return discs[seat].bit_count() - discs[1 - seat].bit_count()
        leads = [lead(branch, seat) for branch in branches(match).values()]
        return max(leads) if match.turn == seat else min(leads)

    def branches(match):
        found = {move: match.branch() for move in match.legal_moves()}
        for move, branch in found.items():
            branch.play(move)
        return found

    lost = 0
    for seed in range(8):
        match = at_random("reversi", seed, until=lambda match: len(match.steps) == 55)
        leads = {move: lead(branch, match.turn) for move, branch in branches(match).items()}
        if min(leads.values()) < max(leads.values()) < 0:
            hint = hint_for(match, match.turn, min(leads, key=leads.get))
            assert hint.reason == "It loses by the fewest discs."
            assert leads[hint.move] == max(leads.values())
            lost += 1
    assert lost


def test_a_hint_in_battleship_gives_the_odds_of_a_shot_and_no_reason_for_a_ship():
    match = played("battleship")
    assert hint_for(match, 0, "0-4")[:2] == ("0-4", "")
    match = played("battleship", "random", "random")
    best = match.game.judge_moves(match.view(0)).best
    assert hint_for(match, 0, best).reason.startswith("It has the best odds, ")


def test_a_shot_that_can_miss_is_not_called_sure():
    # Three hits in a line, which belong to three ships that lie across it.
    fleet = ["34-38", "63-66", "40-42", "85-87", "15-25", "75-76"]
    match = played("battleship", "random", *fleet, seed=1)
    for shot in ("44", "55", "33", "66", "76", "56", "86"):
        match.play(shot)
        match.play(match.legal_moves()[0])
    assert hint_for(match, 0, "96").reason == "It is very likely to hit."
    picture = match.game.picture(match.view(0), Look(better="96"))
    assert "96 (over 95%)" in " ".join(note.text for note in picture.status)
    match.play("0")
    finding = finding_at(match, len(match.steps) - 1, OwnJudge(match.game))
    assert finding.reason == "Its odds were 8%. Better was 96, at over 95%."
    match.undo()
    match.play("96")
    assert not match.game.was_hit(match.view(0), "96")


def test_odds_that_are_shown_alike_are_not_set_against_each_other():
    judged = Judgement("A1", {"A1": 0.254, "A2": 0.246, "A3": 0.1}, are_odds=True)
    hint = hint_for(played("twenty-bullets"), 0, "A2", judged)
    assert hint.reason == "It has the best odds, about 25%."


def test_a_shot_is_judged_by_what_was_known_and_not_by_where_the_ships_were():
    def third_shot(enemy_ship):
        moves = ["0-2", enemy_ship, "44", "99", "33", "98", "90"]
        return review_match(played("battleship", *moves, fleet="3"))

    one, other = third_shot("44-46"), third_shot("24-44")
    assert [finding.verdict for finding in one[:2]] == ["", ""]
    assert one[-1] == other[-1]
    assert one[-1].verdict
    assert one[-1].best in ("34", "43", "45", "54")
    assert [finding.hit for finding in one] == [None, None, True, False, False, False, False]


def test_without_sonar_it_is_all_luck():
    match = at_random("twenty-bullets", 1)
    found = review_match(match)
    assert (accuracy(found, 0), turning_points(found)) == (None, [])
    assert found[0].chance == pytest.approx(20 / 64)
    shots = luck(found, 0)
    assert (shots.shots, shots.hits) == (20, match.outcome.score)
    assert shots.expected == pytest.approx(shots.on_offer)
    assert (shots.hit_rate, shots.average_odds) == (shots.hits / 20, shots.expected / 20)


def test_there_are_at_most_five_turning_points_and_a_persons_come_first():
    blunder = review_match(played("tictactoe", "1 1", "1 2"))[-1]
    found = [blunder._replace(seat=n % 2, best=str(n), chance=0.3 * (n % 2)) for n in range(12)]
    assert turning_points(found) == [0, 2, 4, 6, 8]
    assert turning_points(found, computer=0) == [1, 3, 5, 7, 9]


@pytest.mark.slow
def test_stockfish_on_the_path_is_the_judge(monkeypatch):
    path = program("stockfish", "/usr/games/stockfish", advice="apt install stockfish")
    monkeypatch.delenv("PARLOUR_ENGINE")
    monkeypatch.setenv("PATH", path.rpartition("/")[0])
    match = played("chess", "f3", "e5", "g4", "Qh4")
    assert match.game.outside_judge(searches_path=False) is None
    assert match.game.outside_judge(searches_path=True).name == "stockfish"
    found = review_match(match)
    assert [finding.verdict for finding in found[2:]] == ["blunder", ""]
    assert "allows a mate at once, with Qh4#" in found[2].reason
    to_and_fro = ["Ra2", "Kg8", "Ra1", "Kh8"] * 2
    drawn = played("chess", *to_and_fro[1:], "Ra2", fen="7k/8/8/8/8/8/R7/6K1 b - - 0 1")
    assert review_match(drawn)[-1].reason.startswith("It draws by threefold repetition.")


DIES_AT_ONCE = "pass"
DIES_WHEN_ASKED = """
while (line := input()).split()[0] != "go":
    print({"uci": "uciok", "isready": "readyok"}.get(line, ""), flush=True)
"""


@pytest.mark.parametrize("script", [None, DIES_AT_ONCE, DIES_WHEN_ASKED], ids=["no", "0", "1"])
def test_an_engine_that_fails_is_reported_and_ours_takes_over(monkeypatch, tmp_path, script):
    if script:
        (tmp_path / "engine").write_text(f"#!{sys.executable}\n{script}")
        (tmp_path / "engine").chmod(0o755)
    match = played("chess", "Ra7", "Kg8", fen="7k/8/8/8/8/8/R7/1R4K1 w - - 0 1")
    ours = review_match(match)
    monkeypatch.setenv("PARLOUR_ENGINE", str(tmp_path / "engine"))
    with pytest.warns(RuntimeWarning, match="The engine engine failed: "):
        assert review_match(match) == ours
