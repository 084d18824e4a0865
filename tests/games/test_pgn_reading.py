"""Files as other programs write them. None may be misread in silence."""

import json
import subprocess
import sys

import chess
import pytest

from app import load_match, new_match, read_matches
from app.arcade.matches.game_files import games_in, numbered_game
from app.arcade.matches.retries import retry_from
from app.arcade.matches.transcripts import transcription
from app.arcade.screens.parts.result import result_text
from app.games.chess import game as chess_game
from tests.support import FIXTURES
from tests.support.releases import check_out

ITALIAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
ENDING = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "games.pgn").write_text(text, encoding="utf-8")
        return tmp_path / "games.pgn"

    return write


@pytest.mark.parametrize(
    ("tags", "end", "plies", "words"),
    [
        ('[Result "0-0"]', "0-0", 6, "Both sides forfeited, so nobody won."),
        ('[Result "0-0"]', "4. 0-0", 7, "Both sides forfeited, so nobody won."),
        ('[Result "0-0"]', "4. 0-0 0-0", 7, "Both sides forfeited, so nobody won."),
        ('[Result "0-0"]', "4. d3 Nf6 5. 0-0 0-0 *", 10, "Both sides forfeited, so nobody won."),
        ('[Result "*"]', "4. d3 Nf6 5. 0-0 0-0", 10, "The game is unfinished."),
        ('[Result "0.5-0.5"]', "0.5-0.5", 6, "It is a draw."),
        ('[Result "0,5 - 0,5"]', "", 6, "It is a draw."),
        ("", "1/2", 6, "It is a draw."),
        ("", "1-0", 6, "White won."),
        ("", "0 : 1", 6, "Black won."),
        ('[Result "1-0"]', "*", 6, "White won."),
        ('[Result "-/+"]', "", 6, "Black wins by forfeit."),
        ('[Termination "Abandoned"]', "1-0", 6, "White wins by abandonment."),
        ('[Termination "Rules infraction"]', "0-1", 6, "Black wins by rules infraction."),
        ('[Termination "Game drawn by agreement"]', "1/2-1/2", 6, "It is a draw by agreement."),
        ('[Termination "Time forfeit"]', "1/2-1/2", 6, "It is a draw on time."),
        ("", "{ White resigns. } 0-1", 6, "Black wins by resignation."),
        ("", "{ Black resigns. } 0-1", 6, "Black won."),
        ("", "{ Black wins on time. } 0-1", 6, "Black wins on time."),
        ("", "{ White wins on time. } 0-1", 6, "Black won."),
        ("", "4. Resigns 0-1", 6, "Black wins by resignation."),
        ("", "{ Most would resign here. } 0-1", 6, "Black won."),
    ],
)
def test_the_result_is_what_the_file_says_and_survives_saving(file, tags, end, plies, words):
    [match] = read_matches(file(f"{tags}\n\n{ITALIAN} {end}\n"))
    assert (len(match.moves), result_text(match)) == (plies, words)
    assert result_text(load_match(json.loads(json.dumps(match.record())))) == words
    [again] = read_matches(file(transcription(match)))
    assert (again.moves, again.outcome) == (match.moves, match.outcome)


@pytest.mark.parametrize("captures", ["cd ed", "cxd exd", "c:d e:d", "PxP PxP", "cd5 ed5"])
def test_a_capture_with_no_rank_is_played(file, captures):
    [match] = read_matches(file(f"1. d4 d5 2. c4 e6 3. {captures} 4. Nc3"))
    assert match.moves[4:] == ["c4d5", "e6d5", "b1c3"]


@pytest.mark.parametrize("word", ["Nf", "gh", "Sf6", "SxB", "\u041af6", "OOO", "Z0", "--", "e"])
def test_a_word_that_might_be_a_move_is_never_dropped(file, word):
    with pytest.raises(ValueError, match=f"Black's move 1, '{word}', is not legal"):
        next(read_matches(file(f"1. e4 {word} e5 *")))


@pytest.mark.parametrize(
    "remark",
    ["N", "+-", "(D)", "!?", "$14", "and White wins", "[1. d4 d5]", "\n[Better: d4]"],
)
def test_a_remark_is_passed_over(file, remark):
    [match] = read_matches(file(f"1. e4 {remark} e5 *\n[Sent from my phone]\n"))
    assert match.moves == ["e2e4", "e7e5"]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("4. Ke3 Nf6 1-0", "White's move 4, 'Ke3', is not legal"),
        ("4. -- Nf6 1-0", "It is a null move"),
        ("{ never closed 1-0", "a comment that is never closed"),
        ("0-1", "Result tag says 1-0, but its moves end in 0-1"),
        ("1-0 1. d4 d5 0-1", "more moves after its result"),
    ],
)
def test_a_game_with_a_late_fault_is_offered_up_to_there(file, rest, cause):
    path = file(f'[Result "1-0"]\n\n{ITALIAN} {rest}')
    match = numbered_game(path, 1)
    assert (len(match.moves), match.outcome) == (6, None)
    assert result_text(match).startswith("The game is shown only as far as it can be read.")
    assert cause in result_text(match)
    with pytest.raises(ValueError, match=cause):
        next(read_matches(path))


def test_a_result_that_is_not_known_is_named(file):
    with pytest.raises(ValueError, match="Its result, '1/2-0', is not"):
        next(read_matches(file(f'[Result "1/2-0"]\n\n{ITALIAN}')))


@pytest.mark.parametrize(
    "tag",
    [
        "[FEN {}]",
        '[Event "Ending"]\n[FEN {}]',
        '[Event "Ending"] [FEN {}] [SetUp 1]',
        "[FEN '{}']",
        "[FEN \u201c{}\u201d]",
        '[fen"{}"]',
        '[FEN "{}"',
        "FEN: {}",
    ],
)
def test_a_fen_is_used_however_it_is_tagged(file, tag):
    game = f"{tag.format(ENDING)}\n\n1. e4 *\n\n"
    assert [match.setup for match in read_matches(file(game * 2))] == [ENDING, ENDING]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. 11-15 23-19 1-0", "draughts .* PDN"),
        ("1.32-28 19-23 2.28x19", "draughts .* PDN"),
        ('[GameType "25"]\n\n1. c3-d4 f6-g5 *', "draughts .* PDN"),
        ('[FEN "W:W31,32:B1,2"]\n\n*', "draughts .* PDN"),
        ("1. F5 D6", "Othello"),
        ('[Result "33-31"]\n\n1. d3 c5 2. f6 f5 33-31', "Othello"),
        ("1. 5254 5755", "'5254', is not legal"),
    ],
)
def test_another_game_is_refused_by_name(file, text, name):
    with pytest.raises(ValueError, match=name):
        numbered_game(file(text), 1)


@pytest.mark.parametrize("filler", ["a long note ", "a long note\n"])
def test_a_game_over_the_limit_leaves_the_others_open(file, filler):
    long_game = f'[Event "Long"]\n\n1. e4 {{ {filler * 100_000} }} e5 1-0\n'
    path = file(f'1. d4 *\n\n{long_game}\n[Event "Short"]\n\n1. c4 *\n')
    assert len(list(games_in(path))) == 3
    matches = read_matches(path)
    assert next(matches).moves == ["d2d4"]
    with pytest.raises(ValueError, match=r"Game 2, Long, .* the limit is 1 MB"):
        next(matches)
    assert next(matches).moves == ["c2c4"]


def test_a_move_is_compared_with_no_more_positions_as_the_game_goes_on(file):
    [match] = read_matches(file("1. " + "Nf3 Nf6 Ng1 Ng8 " * 60 + "1/2-1/2"))
    assert max(len(step.state.earlier) for step in match.steps) == chess_game.FIFTY_MOVES
    assert match.outcome.reason == "threefold repetition"


def test_repetition_is_counted_as_python_chess_counts_it():
    """The rooks' first trip loses the right to castle, so it repeats nothing."""
    match, board = new_match("chess"), chess.Board()
    for move in ["Nf3", "Nf6", *["Rg1", "Rg8", "Rh1", "Rh8"] * 2, "Rg1", "Rg8"]:
        assert match.outcome is None
        match.play(move)
        board.push_san(move)
        assert (match.outcome is not None) == board.is_repetition()
    assert match.outcome


def test_a_retry_is_stored_in_the_first_format(file):
    [match] = read_matches(file(f"{ITALIAN} 1-0"))
    assert (match.record()["format"], retry_from(match, 4).record()["format"]) == (2, 1)


@pytest.mark.slow
def test_the_last_release_calls_the_second_format_newer_and_not_damaged():
    command = [sys.executable, "run.py", "replay", FIXTURES / "format-2" / "abandonment.json"]
    run = subprocess.run(command, cwd=check_out("5107528"), capture_output=True, text=True)
    assert "from a newer Parlour" in run.stdout + run.stderr


@pytest.mark.parametrize("tags", ["", '\x1b[32m[Event "Club night"]\x1b[0m\n\n'])
def test_a_terminals_colour_codes_are_passed_over(file, tags):
    [match] = read_matches(file(f"{tags}\x1b[1m1. e4\x1b[m e5 2. \x1b[01;31m\x1b[KNf3\x1b[0m 1-0"))
    assert (len(match.steps), match.outcome.winner) == (3, 0)


@pytest.mark.parametrize("result", ["1-0", "1/2-1/2", "0-0", "0-1", "*"])
def test_a_result_that_a_mate_overrules_is_named_and_the_game_still_opens(file, result):
    [match] = read_matches(file(f'[Result "{result}"]\n\n1. f3 e5 2. g4 Qh4#'))
    remark = "" if result in ("0-1", "*") else f" The file says {result}, but the board decides."
    assert result_text(match) == f"Black wins by checkmate.{remark}"
