import io
from random import Random

import chess
import chess.pgn
import pytest

from app import IllegalMove, new_match
from app.engine.game import Transcript
from app.games.chess.tree import ChessTree, position_of
from tests.support import played

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTING = "7k/P7/8/8/8/8/8/K7 w - - 0 1"
BISHOP_OR_PAWN = "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1"
TWO_CAN_TAKE = "4k3/8/8/8/3p4/2P2N2/8/4K3 w - - 0 1"
PASSING = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"


def pgn_of(match, date=""):
    names = ('A "B"', "Zoë")
    return match.game.transcribe(Transcript(match.start, match.moves, names, match.outcome, date))


@pytest.mark.parametrize(
    ("fen", "texts", "move"),
    [
        ("", ["e2e4", "e2 e4", "e4", "E4", "e2-e4", "E2E4"], "e2e4"),
        ("", ["Nf3", "nf3", "NF3", "Ng1f3", "Nf3!"], "g1f3"),
        ("", ["b4", "B4", "b2b4", "B2 B4"], "b2b4"),
        (CASTLING, ["O-O", "0-0", "o-o", "e1g1", "e1h1"], "e1g1"),
        (CASTLING, ["O-O-O", "0-0-0"], "e1c1"),
        (PROMOTING, ["a8=N", "a8n", "a7a8n", "a7 a8 knight"], "a7a8n"),
        (BISHOP_OR_PAWN, ["bxc3", "bc3"], "b2c3"),
        (BISHOP_OR_PAWN, ["Bxc3", "Bc3"], "d2c3"),
        (BISHOP_OR_PAWN, ["be3"], "d2e3"),
        ("", ["♘c3", "♞c3", "Ktc3", "1 Nc3", "Nc3+-", "Nc3 ±", "Nc3 $1", "Kt-QB3"], "b1c3"),
        ("", ["Pe4", "♙e4", "1 e4", "P-K4", "p-k4"], "e2e4"),
        (CASTLING, ["5 0-0", "Castles KR", "O-O ch"], "e1g1"),
        (CASTLING, ["R-QKt sq", "QR-N1", "R(QR1)-N1"], "a1b1"),
        (PROMOTING, ["a8(Q)", "a8/Q", "a8=♕†", "a8Q ch", "P-R8(Q)", "P-R8=Q"], "a7a8q"),
        (PASSING, ["exd6 e.p.", "exd6ep", "e:d6", "ed6:", "ed", "exd", "PxP e.p."], "e5d6"),
        (TWO_CAN_TAKE, ["cxd4", "CXD4", "BPxP"], "c3d4"),
        ("4k3/8/8/8/3p4/2P5/8/4K3 w - - 0 1", ["Cxd4"], "c3d4"),
    ],
)
def test_spellings(fen, texts, move):
    assert [played("chess", text, fen=fen).moves for text in texts] == [[move]] * len(texts)


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        ("", "e3e4", "no piece on e3"),
        ("", "e7e5", "not your piece"),
        ("", "g1g3", "knight does not move that way"),
        ("", "e2d3", "pawn does not move that way"),
        ("", "e5", "pawn does not move that way"),
        ("", "Bc4", "way is blocked at e2"),
        ("", "d1d2", "way is blocked at d2"),
        ("", "O-O", "way is blocked"),
        ("", "a1", "way is blocked"),
        ("", "g1", "can go to f3 or h3"),
        ("", "e2e9", "a1 to h8"),
        ("", "e2e4q", "far rank"),
        ("4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "king would be in check"),
        ("5rk1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "king would be in check"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "O-O", "has moved"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1", "Nd2", "More than one piece can do that"),
        (PROMOTING, "a8", "Promote to a queen, rook, bishop or knight"),
        (PROMOTING, "a8k", "promoted to a queen"),
        *(("", text, r"N \(knight\)") for text in ("Cc3", "Cf3", "Dd4", "Ff4", "Sf3", "Td1")),
        (TWO_CAN_TAKE, "Cxd4", "'C' is not a piece"),
        ("", "N-B3", "type b1c3 or g1f3"),
        ("4k3/8/8/8/8/8/8/N3K1N1 w - - 0 1", "N-B3", "type g1f3 or a1b3"),
        (CASTLING, "Castles", "either side"),
        (PROMOTING, "Qa2", "you have no queen"),
    ],
)
def test_refusals_name_the_cause(fen, text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played("chess", text, fen=fen)


def test_a_game_from_an_old_book():
    book = "P-K4 P-K4 Kt-KB3 P-Q3 P-Q4 B-Kt5 PxP BxKt QxB PxP B-QB4 Kt-KB3 Q-QKt3 Q-K2 Castles"
    today = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 O-O"
    assert played("chess", *book.split()).moves == played("chess", *today.split()).moves


@pytest.mark.parametrize(
    ("fen", "chosen", "texts", "move"),
    [
        ("", "g1", ["f3", "f3!", "-f3", "♘f3", "g1f3"], "g1f3"),
        ("", "g1", ["e2e4", "Pe4"], "e2e4"),
        (CASTLING, "a1", ["OO", "0-0"], "e1g1"),
        (PROMOTING, "a7 a8", ["n", "knight", "♘", "=N", "Kt", "a8=N", "a7a8n"], "a7a8n"),
    ],
)
def test_what_may_follow_half_a_move(fen, chosen, texts, move):
    match = played("chess", fen=fen)
    assert [match.read(0, text, chosen) for text in texts] == [[move]] * len(texts)


@pytest.mark.parametrize(
    ("fen", "moves", "winner", "reason"),
    [
        ("", "f3 e5 g4 Qh4#", 1, "checkmate"),
        ("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", "Qg6", None, "stalemate"),
        ("7k/8/8/8/8/8/1r6/KB6 w - - 0 1", "Kxb2", None, "insufficient material"),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", None, "threefold repetition"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", None, "fifty moves"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 80", "Rb8", 0, "checkmate"),
    ],
)
def test_each_ending_has_its_name(fen, moves, winner, reason):
    assert played("chess", *moves.split(), fen=fen).outcome == (winner, reason, None)


def test_white_is_seat_zero_whatever_the_fen():
    assert new_match("chess", fen="7k/8/8/8/8/8/8/KR6 b - - 0 1").turn == 1


@pytest.mark.parametrize(
    "fen", ["junk", "8/8/8/8/8/8/8/8 w - - 0 1", "7k/8/8/8/8/8/8/K6R w - - 0 1"]
)
def test_a_bad_fen_is_refused(fen):
    with pytest.raises(ValueError, match="FEN"):
        new_match("chess", fen=fen)


@pytest.mark.parametrize(
    ("given", "variant", "kept"),
    [
        ("2R1K2R w KQ -", "standard", "K -"),
        ("2R1K2R w KQ -", "chess960", "KQ -"),
        ("R2K3R w KQ -", "standard", "- -"),
        ("R3K3 w KQkq e6", "standard", "Q -"),
        ("R3K3 w KQkq -", "chess960", "Q -"),
    ],
)
def test_a_right_that_the_position_cannot_have_is_dropped(given, variant, kept):
    match = new_match("chess", fen=f"4k3/8/8/8/8/8/8/{given} 0 1", variant=variant)
    assert match.state.board.fen(en_passant="fen").endswith(f" w {kept} 0 1")


@pytest.mark.parametrize("gap", ["_", "+", "%20", "\u00a0"])
def test_a_fen_from_a_url(gap):
    assert new_match("chess", fen=CASTLING.replace(" ", gap)).setup == CASTLING


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/analysis/standard/4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1?color=white",
        "https://example.org/analysis?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F8%2F4K2R+w+K+-+0+1&flip=false",
    ],
)
def test_a_whole_url_gives_its_fen(url):
    assert new_match("chess", fen=url).setup == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


@pytest.mark.parametrize(("seat", "winner"), [(0, None), (1, 0)])
def test_resigning_against_a_bare_king_is_a_draw(seat, winner):
    match = new_match("chess", fen="7k/8/8/8/8/8/8/KR6 w - - 0 1")
    match.resign(seat)
    assert match.outcome.winner == winner


@pytest.mark.parametrize(("to_move", "winner"), [("w", None), ("b", 0)])
def test_a_flag_is_a_draw_only_if_the_other_side_cannot_mate(to_move, winner):
    match = new_match("chess", fen=f"7k/8/8/8/8/8/8/KR6 {to_move} - - 0 1", clock="1")
    match.spend(60_000)
    assert match.outcome.winner == winner
    assert match.outcome.reason.startswith("on time")


@pytest.mark.parametrize("variant", ["standard", "chess960"])
def test_the_pgn_reads_back(variant):
    match, chance = new_match("chess", 3, variant=variant), Random(3)
    while not match.outcome:
        match.play(chance.choice(match.legal_moves()))
    game = chess.pgn.read_game(io.StringIO(pgn_of(match)))
    assert [move.uci() for move in game.mainline_moves()] == match.moves
    assert (game.headers["Black"], game.headers["Result"]) == (
        "Zoë",
        match.state.board.result(claim_draw=True),
    )


def test_pgns_joined_end_to_end_read_back_with_their_dates_and_tags_in_order():
    matches = [
        played("chess", "f3", "e5", "g4", "Qh4"),
        played("chess"),
        played("chess", "O-O", fen=CASTLING),
        played("chess", "a3", variant="chess960"),
    ]
    joined = io.StringIO("".join(pgn_of(match, "2026-03-09") for match in matches))
    for match in matches:
        game = chess.pgn.read_game(joined)
        assert [move.uci() for move in game.mainline_moves()] == match.moves
        assert (game.headers["Date"], game.headers["White"]) == ("2026.03.09", 'A "B"')
    assert list(game.headers)[7:] == ["FEN", "SetUp", "Variant"]


def test_chess960_shuffles_and_castles():
    assert len({new_match("chess", seed, variant="chess960").setup for seed in range(9)}) > 5
    fen = "4k3/8/8/8/8/8/8/1RK4R w HB - 0 1"
    assert played("chess", "O-O-O", fen=fen, variant="chess960").moves == ["c1b1"]


@pytest.mark.slow
def test_the_search_moves_as_python_chess_does():
    tree, chance = ChessTree(), Random(1)
    for _ in range(12):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 160:
            position, expected = position_of(board), set()
            for move in board.legal_moves:
                if not board.is_castling(move) and move.promotion in (None, chess.QUEEN):
                    board.push(move)
                    expected.add(position_of(board))
                    board.pop()
            moves = [*tree.captures(position), *tree.moves(position)]
            assert {tree.after(position, move) for move in moves} - {None} == expected
            assert tree.is_forced(position) == board.is_check()
            assert tree.evaluate(position) == tree.evaluate(position_of(board.mirror()))
            board.push(chance.choice(list(board.legal_moves)))


def test_hard_finds_a_mate_in_two_by_sacrifice():
    fen = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1"
    assert new_match("chess", 1, fen=fen).suggest("hard") == "d5f6"


@pytest.mark.parametrize("piece", ["Q", "R"])
@pytest.mark.slow
def test_hard_mates_a_lone_king(piece):
    match = new_match("chess", 1, fen=f"8/8/8/4k3/8/8/8/K{piece}6 w - - 0 1")
    while not match.outcome:
        match.play(match.suggest("medium" if match.turn else "hard"))
    assert match.outcome == (0, "checkmate", None)
