"""What two friends' actions do to a game, when each acts on what they last saw."""

import json

import pytest

from app import IllegalMove
from app.arcade.matches import referee
from app.arcade.matches.actions import Action, ActionKind
from app.arcade.matches.document import Offer
from app.store.errors import Refused
from tests.support.simulation import Menu


def edit_document(online, **fields):
    [[(text,)]] = online.run("SELECT document FROM parlour_matches")
    edited = {name: value for name, value in (json.loads(text) | fields).items() if value != "gone"}
    online.run("UPDATE parlour_matches SET document = :text", text=json.dumps(edited))


def test_an_answer_to_an_offer_that_has_been_swapped_does_nothing(online):
    ann, bob = online.start("1", "2")
    bob.make_offer(1, "draw")
    ann.refresh()
    bob.make_offer(1, "undo")
    ann.accept(0, Offer("draw", 1))
    stored = online.stored()
    assert (stored.match.moves, stored.match.outcome, ann.had_conflict) == (["1", "2"], None, True)
    assert stored.document.offer == Offer("undo", 1)


def test_nobody_accepts_their_own_offer_or_withdraws_the_others(online):
    ann, bob = online.start("1", "2")
    bob.make_offer(1, "draw")
    ann.refresh()
    with pytest.raises(IllegalMove):
        bob.accept(1, Offer("draw", 1))
    with pytest.raises(IllegalMove):
        ann.withdraw_offer(0)
    assert online.stored().document.offer == Offer("draw", 1)


def test_a_move_keeps_only_the_movers_own_offer_of_a_draw(online):
    ann, bob = online.start("1", "2")
    ann.make_offer(0, "draw")
    ann.play(0, ["3"])
    bob.refresh()
    assert bob.document.offer == Offer("draw", 0)
    bob.play(1, ["4"])
    assert bob.document.offer is None
    ann.refresh()
    ann.make_offer(0, "undo")
    ann.play(0, ["5"])
    assert ann.document.offer is None


def test_a_cancel_from_a_stale_screen_ends_no_game_that_has_begun(online):
    ann, bob = online.start("1")
    bob.play(1, ["2"])
    ann.cancel(0)
    assert (online.stored().match.outcome, ann.had_conflict) == (None, True)


def test_a_seat_is_not_freed_under_a_friend_who_has_just_set_up(online):
    ann = online.invite("battleship", fleet="2").saved
    bob = online.join().saved
    ann.refresh()
    bob.play(1, ["0-1"])
    ann.free_seat(0)
    assert online.stored().has_friend


def test_a_move_after_the_friend_has_resigned_is_too_late(online):
    ann, bob = online.start("1", "2")
    bob.resign(1)
    ann.play(0, ["3"])
    match = online.stored().match
    assert (match.moves, match.outcome.winner) == (["1", "2"], 0)


def test_a_withdrawn_rematch_makes_no_game_to_take_over_the_link(online):
    ann, bob = online.start("1", "2")
    bob.resign(1)
    bob.make_offer(1, "rematch")
    ann.refresh()
    bob.withdraw_offer(1)
    with pytest.raises(IllegalMove, match="lapsed"):
        ann.accept(0, Offer("rematch", 1))
    assert online.join("cat").saved.id == online.id


def test_a_rematch_that_could_not_start_does_not_take_over_the_link_later(online):
    ann, bob = online.start("1", "2")
    bob.resign(1)
    bob.make_offer(1, "rematch")
    ann.refresh()
    online.world.outage()
    with pytest.raises(IllegalMove, match="cannot start yet"):
        ann.accept(0, Offer("rematch", 1))
    online.world.down_for = None
    online.wait(2)
    assert online.join("ann").saved.id == online.id


def test_an_offer_does_not_start_the_turns_clock_again(online):
    _, bob = online.start("1", "2", clock="1")
    online.wait(20)
    bob.make_offer(1, "draw")
    assert online.stored().match.clocks[0] == 40_000


def test_a_clock_waits_until_its_player_has_seen_the_friend_and_then_runs(online):
    ann = online.invite(clock="1").saved
    ann.play(0, ["1"])
    online.join().saved.play(1, ["2"])
    online.wait(100)
    ann.refresh()
    assert (ann.match.outcome, ann.match.clocks[0]) == (None, 60_000)
    ann.note_game_seen()
    online.wait(80)
    assert online.stored().match.outcome.winner == 1


def test_an_invitation_from_the_last_release_waits_for_its_sender_too(online):
    ann = online.invite(clock="1")
    ann.saved.play(0, ["1"])
    ann.store.leave()
    online.wait(1)
    edit_document(online, unaware="gone")
    online.join().saved.play(1, ["2"])
    online.wait(100)
    assert online.stored().match.outcome is None


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_clock_follows_the_tab_that_is_left(online, is_killed):
    ann, _ = online.start("1", "2", clock="1")
    other_tab = online.join("ann", server=1)
    if not is_killed:
        other_tab.store.leave()
        online.wait(1)
    online.world.replace_server(1)
    online.wait(20)
    ann.refresh()
    assert ann.clock_runs
    assert ann.match.clocks[0] < 45_000


def test_a_clock_follows_the_tab_that_is_left_during_the_friends_turn_too(online):
    ann = online.invite(clock="1").saved
    bob = online.join(server=1).saved
    ann.refresh()
    ann.play(0, ["1"])
    online.join("ann", server=1).store.leave()
    online.wait(2)
    online.world.replace_server(0)
    bob.refresh()
    bob.play(1, ["2"])
    online.wait(20)
    bob.refresh()
    assert (bob.clock_runs, bob.match.clocks[0]) == (False, 60_000)


def test_a_restored_game_takes_its_status_from_its_record(online):
    online.start(*"1212121")
    online.run("UPDATE parlour_matches SET status = 'damaged', glances = '[]'")
    [summary] = online.tab("bob").saved_games.summaries()
    assert (summary["finished"], summary["state"]) == (True, "you lost")
    assert not summary["needs_referee"]


@pytest.mark.parametrize("offer", [["swap sides", 0, False], ["draw", 0, False, "a new field"]])
def test_a_save_that_cannot_be_read_but_passes_its_checksum_is_not_damaged(online, offer):
    online.start("1")
    edit_document(online, offer=offer)
    with pytest.raises(Refused, match="is kept"):
        online.stored()
    assert online.run("SELECT status FROM parlour_matches") == [[("playing",)]]


def test_a_game_that_is_taken_back_and_ends_again_is_news_again(online):
    ann, bob = online.start("1", "2")
    bob.resign(1)
    ann.note_end_seen()
    bob.make_offer(1, "undo")
    ann.refresh()
    ann.accept(0, Offer("undo", 1))
    ann.resign(0)
    games = online.tab("ann").saved_games
    assert games.summaries()[0]["is_unseen_result"]
    assert [(tally["won"], tally["lost"]) for tally in games.tallies()] == [(1, 0)]


def move_on_its_way(saved, column):
    position = referee.position(saved.match, saved.seat)
    return Action("late", ActionKind.PLAY, saved.seat, [column], position, "", True, time_used=1000)


def test_a_move_made_in_time_overturns_its_flag_and_the_score_but_not_a_rematch(online):
    ann, _ = online.start("1", "2", clock="1")
    move = move_on_its_way(ann, "3")
    online.wait(80)
    flagged = online.stored().document
    assert (flagged.match.outcome.winner, len(flagged.scored)) == (1, 2)
    after = referee.perform(flagged, move)
    assert (after.match.moves[-1], after.match.outcome, after.scored) == ("3", None, ())
    with pytest.raises(referee.TooLate):
        referee.perform(flagged._replace(rematch_id="next"), move)


def test_an_offer_is_neither_overwritten_by_the_other_player_nor_left_after_the_end(online):
    ann, bob = online.start("1", "2")
    bob.make_offer(1, "draw")
    ann.make_offer(0, "undo")
    assert online.stored().document.offer == Offer("draw", 1)
    ann.resign(0)
    assert online.stored().document.offer is None


def test_whoever_takes_a_freed_seat_has_had_no_hint(online):
    ann, bob = online.start("1")
    bob.note_hint(1)
    ann.refresh()
    ann.free_seat(0)
    assert online.join("cat").saved.match.aids_of(1) == frozenset()


def test_others_wait_a_little_for_a_player_who_is_here_to_call_their_own_flag(online):
    online.start("1", "2", clock="1")
    online.wait(65)
    assert online.stored().match.outcome is None
    online.wait(10)
    assert online.stored().match.outcome.winner == 1


def test_a_screen_that_is_slow_to_get_the_board_is_let_off_only_so_much(online):
    ann, bob = online.start("1", "2", clock="1")
    ann.play(0, ["3"])
    online.wait(20)
    bob.refresh()
    assert bob.match.clocks[1] == 48_000


def test_a_move_that_the_server_saved_late_is_not_done_again(online):
    ann, bob = online.start("1", "2")
    online.world.stuck = online.id
    ann.play(0, ["3"])
    online.world.stuck = None
    online.wait(1)
    bob.refresh()
    bob.play(1, ["4"])
    ann.refresh()
    assert (ann.match.moves, ann.had_conflict) == (["1", "2", "3", "4"], False)


def test_a_clock_waits_while_its_players_move_cannot_be_written(online):
    ann, _ = online.start("1", "2", clock="1")
    online.world.stuck = online.id
    ann.play(0, ["3"])
    online.wait(100)
    assert online.tab("bob", server=1).saved_games.peek(online.id).match.outcome is None


@pytest.mark.parametrize("seconds_before", [0, 0.5])
def test_a_menu_hears_of_a_flag_that_falls_with_nobody_at_the_game(online, seconds_before):
    """The two cases put the end of the time at and between the server's heartbeats."""
    online.wait(0.5)
    online.world.replace_server(1)  # It now polls half a second after the other's heartbeat.
    online.wait(1 + seconds_before)
    for saved in online.start("1", "2", clock="0.1"):
        saved.store.leave()
    menu = online.world.menu = Menu(online.world, "bob")
    menu.server = 1
    online.wait(10)
    assert "you won on time" in menu.screen[online.id]
