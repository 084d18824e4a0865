import json
from pathlib import Path

import chess.pgn
import pytest

from app import load_match, read_matches
from app.arcade.matches import game_files
from app.arcade.matches.game_files import numbered_game
from app.arcade.matches.transcripts import transcription
from app.games.chess import pgn_reading
from app.server.visits import uploads
from tests.support import FIXTURES, ROOT, played

SAMPLE = FIXTURES / "pgn" / "three-sites.pgn"
TEXT = SAMPLE.read_text(encoding="utf-8")
UNSTATED = "no stated cause"
SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"


@pytest.fixture
def file(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "games.pgn").write_bytes(content.encode(encoding))
        return tmp_path / "games.pgn"

    return write


def records(path):
    return [match.record() for match in read_matches(path)]


def test_each_sites_game_is_read_with_its_result_names_and_date():
    mate, timed_out, drawn = read_matches(SAMPLE)
    assert mate.moves == ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]
    assert (mate.outcome[:2], mate.date) == ((0, "checkmate"), "2026-01-02")
    assert (timed_out.outcome[:2], len(timed_out.moves)) == ((1, "on time"), 3)
    assert (drawn.outcome[:2], len(drawn.moves), drawn.date) == ((None, UNSTATED), 11, "")
    assert drawn.full_names == ("Müller-Lüdenscheidt, Anna", "O'Example, Bartholomew")


def test_a_game_from_pgn_is_whole_as_a_record_and_as_pgn_again(file):
    for match in read_matches(SAMPLE):
        again = load_match(json.loads(json.dumps(match.record())))
        assert (again.record(), again.outcome) == (match.record(), match.outcome)
        [again] = read_matches(file(transcription(match)))
        assert (again.moves, again.full_names) == (match.moves, match.full_names)
        assert again.outcome == match.outcome


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\n", "\r\n"), "utf-8-sig"),
        (TEXT.replace("\n", "\r\n"), "utf-16"),
        (TEXT.replace("\n", "\r"), "utf-8"),
        (TEXT.replace("\n\n", "\n").replace("\n\n", "\n"), "utf-8"),
        (TEXT.replace("\n", "\n\n"), "utf-8"),
        (f"My games, 2026\n\n{TEXT}\nSent from my phone\n", "utf-8"),
        (TEXT.replace("Nf3", "♘f3").replace("1/2-1/2\n", "½\u2013½\n"), "utf-8"),
        (TEXT.replace("]\n[", "] [").replace('"]\n\n', '"] ').replace(". ", "."), "utf-8"),
    ],
    ids=["windows", "UTF-16", "old mac", "joined", "double spaced", "mail", "print", "one line"],
)
def test_it_is_the_same_however_it_was_saved(file, text, encoding):
    assert records(file(text, encoding)) == records(SAMPLE)


def test_a_name_in_another_encoding_loses_only_its_accents(file):
    *_, last = read_matches(file(TEXT.replace("→", ""), "cp1252"))
    assert (last.full_names[0], len(last.moves)) == ("M\ufffdller-L\ufffddenscheidt, Anna", 11)


@pytest.mark.parametrize("aside", ["; then 1-0", "; a {", "(1. d4 1-0\n)", "{ a; b }", "{ 1-0\n}"])
def test_a_result_or_a_brace_in_an_aside_does_not_end_the_game(file, aside):
    first, second = read_matches(file(f"1. e4 {aside}\ne5\n2. Nf3 * {{ Adjourned }}\n1. d4 *"))
    assert (first.moves, second.moves) == (["e2e4", "e7e5", "g1f3"], ["d2d4"])


def test_bare_moves_are_games_too(file):
    first, second = read_matches(file("1.e4 e5 2.Nf3 *\n\n1. d4 d5\n"))
    assert (len(first.moves), first.outcome, second.moves) == (3, None, ["d2d4", "d7d5"])


@pytest.mark.parametrize("variant", ['[Variant "Chess960"]\n', ""])
def test_chess960_castles(file, variant):
    tags = f'{variant}[SetUp "1"]\n[FEN "1rk4r/pppppppp/8/8/8/8/PPPPPPPP/1RK4R w HBhb - 0 1"]'
    [match] = read_matches(file(f"{tags}\n\n1. O-O O-O-O *"))
    assert (match.options["variant"], match.moves) == ("chess960", ["c1h1", "c8b8"])


def test_a_set_up_position_may_have_black_to_move(file):
    tags = '[Variant "From Position"]\n[FEN "4k3/8/8/8/8/8/p7/4K3 b - - 0 40"]'
    [match] = read_matches(file(f"{tags}\n\n40... a1=Q+ 41. Ke2 0-1"))
    assert (match.moves, match.outcome.winner) == (["a2a1q", "e1e2"], 1)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (f"{SHUFFLE} 1/2-1/2", (None, "threefold repetition")),
        (f"{SHUFFLE} 0-1", (1, UNSTATED)),
        (f"{SHUFFLE} 5. Nf3 Nf6 1/2-1/2", (None, "threefold repetition")),
        (f"{SHUFFLE} 5. f3 e5 6. g4 Qh4# 0-1", (1, "checkmate")),
        ('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 99 80"]\n\n80. Ra2 Kd8 1-0', (0, UNSTATED)),
        ('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra2 0-1', (1, UNSTATED)),
    ],
)
def test_the_files_result_stands_where_nobody_claimed_a_draw(file, text, outcome):
    [match] = read_matches(file(text))
    assert match.outcome[:2] == load_match(match.record()).outcome[:2] == outcome


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("1. e4 e5 2. Ke3 *", "White's move 2, 'Ke3', is not legal"),
        ("1. e4 e5 2. Sf3 *", "White's move 2, 'Sf3', is not legal"),
        ("1. e4 Nf9 *", "Black's move 1, 'Nf9', is not legal"),
        ("1. e4 -- 2. d4 *", "Black's move 1, '--', is not legal. It is a null move"),
        ('[Variant "Atomic"]\n\n1. e4 *', "It is 'Atomic'"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n\n*', "not a legal position"),
        ("1. e4 { never closed", "a comment that is never closed"),
        ("1. e4 (1. d4 e5 2. Nf3 1-0", "a variation that is never closed"),
    ],
)
def test_a_bad_game_is_named_and_the_others_still_open(file, bad, cause):
    matches = read_matches(file(f'1. d4 *\n\n[White "Ann"]\n{bad}\n\n{TEXT}'))
    assert next(matches).moves == ["d2d4"]
    with pytest.raises(ValueError, match=f"Game 2, Ann v Black, cannot be opened. .*{cause}"):
        next(matches)
    assert len(list(matches)) == 3


@pytest.mark.parametrize(
    ("termination", "reason"),
    [
        ("Time forfeit", "on time"),
        ("timeout won on time", "on time"),
        ("timeout won by resignation", "resignation"),
        ("bigtime won - game abandoned", "abandonment"),
        ("resigner won", UNSTATED),
        ("Abandoned", "abandonment"),
        ("Rules infraction", "rules infraction"),
        ("adjudication", "adjudication"),
        ("Normal", UNSTATED),
    ],
)
def test_the_cause_is_the_one_that_the_file_gives(file, termination, reason):
    [match] = read_matches(file(f'[Termination "{termination}"]\n\n1. e4 1-0'))
    assert match.outcome[:2] == (0, reason)


def test_games_with_no_players_or_no_moves_are_listed_apart(file):
    text = '[Event "Study: Pins"]\n\n[Event "Club"]\n[White "Ann \\"Ace\\" Lee"]\n\n1. e4 *'
    titles = [game.label()[0] for game in game_files.games_in(file(text))]
    assert titles == ["Study: Pins", 'Ann "Ace" Lee v Black']


def test_a_name_stays_text(file):
    [match] = read_matches(file(f'[White "\x1b[2J<b>\u202e"]\n[Black "{"x" * 500}"]\n\n*'))
    assert match.full_names == ("?[2J<b>?", "x" * 36)
    assert load_match(match.record() | {"full_names": ["\x07", "b"]}).full_names == ("?", "b")


def test_picking_a_game_replays_no_other(file, monkeypatch):
    moves, read_move = [], pgn_reading.read_move
    monkeypatch.setattr(pgn_reading, "read_move", lambda *a: moves.append(a) or read_move(*a))
    assert len(numbered_game(file(TEXT * 100), 299).moves) == len(moves) == 3
    with pytest.raises(ValueError, match="There is no game 301: the file has 300 games"):
        numbered_game(file(TEXT * 100), 301)


def test_limits_are_named(file):
    with open(path := file(TEXT), "ab") as opened:
        opened.truncate(game_files.MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="the limit is 32 MB"):
        next(read_matches(path))
    with pytest.raises(ValueError, match="the limit is 1 MB"):
        next(read_matches(file("1. e4 " * 200_000)))
    with pytest.raises(ValueError, match="the most is 1,000 moves each"):
        next(read_matches(file("1. " + "Nf3 Nf6 Ng1 Ng8 " * 501)))
    with pytest.raises(ValueError, match="the most is 50,000"):
        numbered_game(file("1. e4 *\n" * 50_001), 50_001)
    assert uploads.MAX_FILE_BYTES == game_files.MAX_FILE_BYTES


@pytest.mark.parametrize(("text", "cause"), [("Dear Ann,", "no game"), ("PK\3\4\0\0a", "not text")])
def test_another_kind_of_file_is_refused(file, text, cause):
    with pytest.raises(ValueError, match=cause):
        next(read_matches(file(text)))


def test_a_record_is_a_file_of_one_game(file):
    match = played("connect4", *"4455")
    assert records(file(json.dumps(match.record()))) == [match.record()]


def test_real_games_have_the_moves_that_python_chess_reads():
    path = Path(ROOT.parent, "shared", "amateur-games.pgn")
    if not path.exists():
        pytest.skip("There are no real games here.")
    with open(path, encoding="utf-8") as text:
        for match in read_matches(path):
            assert match.moves == [m.uci() for m in chess.pgn.read_game(text).mainline_moves()]
        assert chess.pgn.read_game(text) is None
