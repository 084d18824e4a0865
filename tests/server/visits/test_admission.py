"""The line and who gives way, with real visits that never start a process."""

import math
import time
from types import SimpleNamespace

import gevent
import pytest

from app.server.visits import admission
from app.server.visits.admission import Admission
from app.server.visits.lifecycle import EndReason, Phase
from app.server.visits.limits import Limits
from app.server.visits.visit import Visit
from app.server.visits.visitor import Visitor
from app.server.web.protocol import read_start

ROOMY = Limits(100, 100, 100, 900, 300, math.inf, math.inf, 10**9, 100)


class Room:
    """An Admission with all the memory that it could want."""

    def __init__(self, **limits):
        capacity = SimpleNamespace(share_used=0, has_room=lambda _: True, reserve=lambda _: None)
        self.admission = Admission(ROOMY._replace(**limits), capacity, lambda: 0)
        self.greenlets = []

    def arrive(self, address="home", project="quiz", *, has_run=False, watches="", player=""):
        start = read_start({"type": "start", "page": True})
        visit = Visit(Visitor(player, address, ""), start, project, store=None)
        visit.lifecycle.has_run = has_run
        if watches:
            visit.subscriber = SimpleNamespace(
                is_watching=True, match_id=watches, player=visit.subscriber.player
            )
        self.greenlets.append(gevent.spawn(self._run, visit))
        gevent.sleep(0)
        return visit

    def _run(self, visit):
        self.admission.admit(visit)
        if not visit.lifecycle.end_reason:
            visit.lifecycle.move_to(Phase.RUNNING)

    def close(self):
        gevent.killall(self.greenlets)


@pytest.fixture
def room(keep, monkeypatch):
    monkeypatch.setattr(admission, "IN_LINE_POLL_SECONDS", 0.01)
    return lambda **limits: keep(Room(**limits))


def is_running(visit):
    return visit.lifecycle.phase is Phase.RUNNING


def settle(condition):
    with gevent.Timeout(10):
        while not condition():
            gevent.sleep(0.01)


def test_a_parked_player_goes_before_a_newcomer_and_a_watcher_after(room):
    full = room(max_sessions=1)
    playing = full.arrive()
    line = [full.arrive(watches="a game"), full.arrive(), full.arrive(has_run=True)]
    settle(lambda: [visit.position_in_line for visit in line] == [3, 2, 1])
    playing.end(EndReason.EXITED)
    settle(lambda: any(map(is_running, line)))
    assert list(map(is_running, line)) == [False, False, True]


def test_one_who_waits_for_their_own_address_blocks_nobody_else(room):
    server = room(max_per_address=1)
    visits = [server.arrive("school"), server.arrive("school"), server.arrive("home")]
    assert list(map(is_running, visits)) == [True, False, True]


def test_one_who_has_left_the_line_neither_starts_nor_blocks_it(room):
    full = room(max_sessions=1)
    playing, gone, waiting = full.arrive(), full.arrive(), full.arrive()
    gone.left_at = time.monotonic()
    playing.end(EndReason.EXITED)
    settle(lambda: is_running(gone) or is_running(waiting))
    assert not is_running(gone)


def test_the_newest_watcher_gives_way_to_a_player_but_not_to_another_watcher(room):
    full = room(max_sessions=2)
    older, newer = full.arrive(watches="a game"), full.arrive(watches="a game")
    full.arrive(watches="a game")
    assert is_running(newer)
    player = full.arrive()
    settle(lambda: is_running(player))
    assert (older.lifecycle.end_reason, newer.lifecycle.end_reason) == (None, EndReason.CROWDED)


def test_only_the_visitor_who_left_first_and_long_ago_is_evicted(room):
    full = room(max_sessions=3)
    visits = [full.arrive() for _ in range(3)]
    for visit, seconds in zip(visits, (5, 60, 40), strict=True):
        visit.left_at = time.monotonic() - seconds
    for evicted in ([False, True, False], [False, True, True], [False, True, True]):
        newcomer = full.arrive()
        settle(lambda visit=newcomer: is_running(visit) or visit.position_in_line)
        assert [visit.lifecycle.end_reason is EndReason.EVICTED for visit in visits] == evicted


def test_the_last_quarter_of_a_class_server_is_kept_for_other_projects(room):
    server = room(max_sessions=4, count_programs=lambda: 2)
    popular = [server.arrive(project="popular") for _ in range(4)]
    assert list(map(is_running, popular)) == [True, True, True, False]
    assert is_running(server.arrive(project="quiet"))


def test_one_address_cannot_fill_the_line(room, monkeypatch):
    monkeypatch.setattr(admission, "LEAST_IN_LINE_PER_ADDRESS", 2)
    full = room(max_sessions=1, max_per_address=2)
    full.arrive("home")
    line = [full.arrive(address) for address in ("school", "school", "school", "library")]
    assert [visit.lifecycle.end_reason for visit in line] == [None, None, EndReason.FULL, None]


def test_a_browser_keeps_its_newest_watching_tabs_and_a_game_its_first_watchers(room, monkeypatch):
    monkeypatch.setattr(admission, "WATCHERS_PER_GAME", 4)
    server = room()
    visits = [server.arrive(watches="a game", player=name) for name in "aaaabc"]
    server.admission.cap_watchers(visits)
    assert list(map(is_running, visits)) == [False, True, True, True, True, False]


def test_a_quiet_player_at_the_menu_is_parked_first_and_one_who_is_typing_never(room, monkeypatch):
    monkeypatch.setattr(Visit, "can_park", True)
    server = room()
    in_game, at_menu, typing = visits = [server.arrive() for _ in range(3)]
    in_game.subscriber = SimpleNamespace(is_watching=False, match_id="a game")
    in_game.input.last_pressed -= 60
    at_menu.input.last_pressed -= 10
    typing.input.last_pressed += 60
    for parked in ([False, True, False], [True, True, False], [True, True, False]):
        server.admission.free_processes(1)
        assert [visit.lifecycle.phase is Phase.PARKING for visit in visits] == parked
