import io
from random import Random

import chess
import chess.pgn
import pytest

from app import IllegalMove, new_match
from app.arcade.screens.exports import transcription
from app.games.chess.tree import ChessTree, position_of
from tests.support import played

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTING = "7k/P7/8/8/8/8/8/K7 w - - 0 1"
BISHOP_OR_PAWN = "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1"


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
        (PROMOTING, "Qa2", "you have no queen"),
    ],
)
def test_refusals_name_the_cause(fen, text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played("chess", text, fen=fen)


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


@pytest.mark.parametrize(("to_move", "winner"), [("w", None), ("b", 0)])
def test_a_flag_is_a_draw_only_if_the_other_side_cannot_mate(to_move, winner):
    match = new_match("chess", fen=f"7k/8/8/8/8/8/8/KR6 {to_move} - - 0 1", clock="1")
    match.spend(60_000)
    assert match.outcome.winner == winner
    assert match.outcome.reason.startswith("on time")


@pytest.mark.parametrize("variant", ["standard", "chess960"])
def test_the_pgn_reads_back(variant):
    match, chance = new_match("chess", 3, variant=variant, players=2, names='A "B",Zoë'), Random(3)
    while not match.outcome:
        match.play(chance.choice(match.legal_moves()))
    game = chess.pgn.read_game(io.StringIO(transcription(match)))
    assert [move.uci() for move in game.mainline_moves()] == match.moves
    assert (game.headers["Black"], game.headers["Result"]) == (
        "Zoë",
        match.state.board.result(claim_draw=True),
    )


def test_chess960_shuffles_and_castles():
    assert len({new_match("chess", seed, variant="chess960").setup for seed in range(9)}) > 5
    fen = "4k3/8/8/8/8/8/8/1RK4R w HB - 0 1"
    assert played("chess", "O-O-O", fen=fen, variant="chess960").moves == ["c1b1"]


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
def test_hard_mates_a_lone_king(piece):
    match = new_match("chess", 1, fen=f"8/8/8/4k3/8/8/8/K{piece}6 w - - 0 1")
    while not match.outcome:
        match.play(match.suggest("medium" if match.turn else "hard"))
    assert match.outcome == (0, "checkmate", None)
