import pytest

from app.engine.hints import hint_for
from app.engine.judgement import Judge
from app.engine.review import finding_at, findings
from app.games.chess.engine_judge import BrowserJudge
from tests.support import played

FOOLS_MATE = ["f3", "e5", "g4", "Qh4"]
ANSWERS = [
    {"cp": 30, "pv": ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5"]},
    {"cp": 60, "pv": ["e7e5", "b1c3", "b8c6", "e2e3"]},
    {"cp": -60, "pv": ["b1c3", "b8c6", "e2e3", "d7d5", "d2d4"]},
    {"mate": 1, "pv": ["d8h4"]},
]


def fed(match, answers):
    judge = BrowserJudge(match.game, "Stockfish")
    for fen, answer in zip(judge.wanted(match), answers, strict=False):
        judge.feed(fen, answer)
    return judge


def test_a_review_goes_as_far_as_the_answers_that_have_come():
    match = played("chess", *FOOLS_MATE)
    judge, found, judged_so_far = fed(match, []), [], []
    for fen, answer in zip(judge.wanted(match), ANSWERS, strict=True):
        with pytest.raises(Judge.Waiting):
            found.extend(findings(match, list(found), judge))
        judged_so_far.append(len(found))
        judge.feed(fen, answer)
    found.extend(findings(match, list(found), judge))
    assert (judged_so_far, judge.wanted(match)) == ([0, 0, 2, 2], [])
    assert [finding.verdict for finding in found] == ["inaccuracy", "", "blunder", ""]
    assert found[2].reason == (
        "It allows a mate at once, with Qh4#. Better was Nc3, which develops a knight."
    )
    assert (found[2].line, found[2].best_line) == (["g2g4", "d8h4"], ANSWERS[2]["pv"][:4])


def test_a_try_needs_only_the_position_that_it_leads_to():
    match = played("chess", *FOOLS_MATE)
    judge, attempt = fed(match, ANSWERS), match.branch(2)
    attempt.play("e4")
    [fen] = judge.wanted(attempt, start=2)
    judge.feed(fen, {"cp": 70, "pv": ["f8c5"]})
    assert finding_at(attempt, 2, judge).verdict == ""


def test_a_hint_may_rest_on_the_pages_answer():
    match = played("chess", *FOOLS_MATE[:3])
    judged = fed(match, ANSWERS).analyse(match.state)
    assert hint_for(match, 1, judged.best, judged) == ("d8h4", "It mates at once.", ("d8h4",))


def test_a_score_that_its_line_does_not_show_makes_no_claim():
    match = played("chess")
    judged = fed(match, [{"mate": 1, "pv": ["a2a3"]}]).analyse(match.state)
    assert hint_for(match, 0, judged.best, judged).reason == "It looks best."


@pytest.mark.parametrize(("score", "reason"), [(-70, "It takes a pawn."), (190, "It wins a pawn.")])
def test_a_gain_is_claimed_only_if_the_score_bears_it_out(score, reason):
    match = played("chess", "e4", "e5", "Nf3", "Nc6", "Bc4", "Nd4", "Nxe5", "Qg5")
    judge = BrowserJudge(match.game, "Stockfish")
    [fen] = judge.wanted(match, start=8)
    judge.feed(fen, {"cp": score, "pv": ["c4f7", "e8d8", "e5g4", "g8h6", "c2c3"]})
    assert hint_for(match, 0, "c4f7", judge.analyse(match.state)).reason == reason


def test_the_better_move_is_not_praised_for_what_the_played_one_does_too():
    match = played("chess", "Nh3")
    answers = [{"cp": 40, "pv": ["g1f3", "d7d5"]}, {"cp": 40, "pv": ["d7d5", "g2g3"]}]
    assert finding_at(match, 0, fed(match, answers)).reason == "Better was Nf3."


def test_a_piece_that_is_traded_is_not_called_hanging():
    match = played("chess", "h3", fen="r5k1/B7/8/3b4/4P3/N7/7P/6K1 w - - 0 1")
    answers = [
        {"cp": 0, "pv": ["a7c5"]},
        {"cp": 500, "pv": ["a8a7", "e4d5", "a7a3", "g1g2", "g8f7", "h3h4"]},
    ]
    assert finding_at(match, 0, fed(match, answers)).fault == "It loses a knight after Rxa7."


@pytest.mark.parametrize(
    "answer",
    [
        None,
        {},
        {"cp": 1},
        {"cp": 1, "pv": []},
        {"cp": 1, "pv": "e2e4"},
        {"cp": 1, "pv": ["e2e5"]},
        {"cp": 1, "pv": ["e2e4", "e2e4"]},
        {"cp": 1, "pv": ["0000"]},
        {"cp": 1, "pv": [7]},
        {"cp": "1", "pv": ["e2e4"]},
        {"cp": float("nan"), "pv": ["e2e4"]},
        {"mate": 0, "pv": ["e2e4"]},
        {"mate": 10**9, "pv": ["e2e4"]},
    ],
)
def test_an_answer_is_checked_like_typing(answer):
    match = played("chess")
    judge = fed(match, [])
    [fen] = judge.wanted(match)
    with pytest.raises(ValueError, match="analysis"):
        judge.feed(fen, answer)
    assert judge.wanted(match) == [fen]


@pytest.mark.parametrize("fen", ["8/8/8/8/8/8/8/K6k w - - 0 1", None, []])
def test_an_answer_to_no_question_is_refused(fen):
    with pytest.raises(ValueError, match="not asked"):
        fed(played("chess"), []).feed(fen, ANSWERS[0])


def test_a_huge_score_is_no_mate():
    match = played("chess")
    assert (
        fed(match, [{"cp": 999_999, "pv": ["e2e4"]}]).analyse(match.state).ends_in("e2e4") is None
    )
