"""Friends, tabs, servers and a real store, thrown together at random on a fake clock.

    python -m tests.support.simulation --steps 100000

It uses SQLite, or PostgreSQL if --postgres is given.
"""

import argparse
import json
import tempfile
from collections import Counter
from contextlib import ExitStack, closing, suppress
from random import Random
from unittest.mock import patch

from app import IllegalMove, new_match
from app.arcade.matches import clocks, referee, seating
from app.arcade.matches.document import read_document
from app.arcade.matches.saved_games import SavedGames
from app.arcade.matches.saved_match import SavedMatch
from app.arcade.matches.store_client import HostedStore
from app.store import pruning, retention
from app.store.errors import NotFound, Refused, StoreError, Unavailable
from app.store.models import LAPSE_SECONDS
from app.store.postgres import Postgres
from app.store.service import HEARTBEAT_SECONDS, StoreService
from app.store.sqlite import Sqlite
from app.store.subscriptions import Subscriber

PLAYERS = ("ann", "bob", "cat")
GAMES = (
    ("connect4", {"players": "online", "clock": "0.25"}),
    ("connect4", {"players": "online", "clock": "0.5+1", "first": "other"}),
    ("tictactoe", {"players": "online"}),
    ("battleship", {"players": "online", "fleet": "2", "clock": "1"}),
    ("connect4", {"players": "2", "clock": "1"}),
)
EVENTS = {
    "move": 45,
    "wait": 14,
    "start": 3,
    "join": 8,
    "second_tab": 3,
    "look_in_from_other_server": 2,
    "negotiate": 10,
    "leave": 2,
    "drop_socket": 3,
    "park": 4,
    "kill_process": 2,
    "kill_server": 0.6,
    "deploy": 0.5,
    "old_server_opens": 1,
    "hide_tab": 2,
    "open_menu": 1,
    "outage": 1.5,
    "stick_row": 0.7,
    "prune": 1,
    "audit": 5,
}
TICK, SLOW_SAVE, BLIP = 0.5, 2, 3.5
"""An outage as short as a blip may pass unnoticed, like any slow reply."""
MAX_TABS = 6
STEPS_A_WORLD = 500
SMALL_CAPS = {**retention.KEPT_PER_PLAYER, "unfinished games": 2, "invitations": 2}


class Game:
    """What an onlooker who missed nothing would know of a match."""

    def __init__(self, saved, host):
        self.id, self.code = saved.id, saved.code
        self.players = [host]
        self.freed = []
        self.shown = []
        self.result = None
        self.stored = self.revision = None
        self.usable = self.calm = 0.0
        """Seconds of this turn that could be used, and those since anything last went wrong."""
        self.was_warned_of = False
        self.aware = set()
        """The players who have seen that the game is on, since anything told them otherwise."""

    def forget(self):
        """After an undo, or the loss of moves that the screen had said were not saved."""
        self.shown, self.result = [], None


class Tab:
    def __init__(self, world, player):
        self.world, self.player = world, player
        self.server = world.chance.randrange(2)
        self.subscriber = Subscriber(player, self.hear)
        self.store = HostedStore(self.ask)
        self.saved = self.screen = None
        """Parked, it has a screen and no saved."""
        self.has_news = self.is_slow = False
        self.is_visible = True

    def hear(self):
        self.has_news = True

    def ask(self, kind, name, arguments):
        if self.is_slow and name == "save":
            self.is_slow = False
            self.world.let_time_pass(SLOW_SAVE, busy=self)
        try:
            service = self.world.services[self.server]
            return {
                "result": service.call(self.subscriber, name, json.loads(json.dumps(arguments)))
            }
        except NotFound:
            return {"not_found": True}
        except Refused as error:
            return {"refused": str(error)}
        except Unavailable as error:
            return {"unavailable": str(error)}

    @property
    def saved_games(self):
        return SavedGames(self.store, self.world.clock)

    @property
    def is_in_sight(self):
        return self.is_visible and self.subscriber.is_here

    def look(self):
        if self.is_in_sight and self.saved.has_friend:
            self.world.games[self.saved.id].aware.add(self.player)
            self.saved.note_game_seen()
        self.screen = screen_of(self.saved)
        self.world.note_shown(self)

    def catch_up(self):
        """As the server and the prompt do: only for news, or for a clock at zero."""
        has_news, self.has_news = self.has_news, False
        if self.saved is None and has_news:
            self.wake()
        elif self.saved:
            if has_news:
                self.saved.refresh()
            self.saved.run_clock(self.is_in_sight)
            self.saved.check_flag()
            if rematch := self.saved.document.rematch_id:
                with suppress(StoreError):
                    self.saved = self.saved_games.open(rematch, self.saved.code)
            self.look()

    def wake(self):
        try:
            self.saved = self.saved_games.open(self.subscriber.match_id, self.subscriber.code)
        except Refused:
            self.world.close(self)
        else:
            self.look()


class Menu(Tab):
    """A tab that waits at the menu. Its screen is the list of games."""

    def catch_up(self):
        if self.has_news or self.screen is None:
            self.has_news = False
            self.screen = games_with_friends(self.saved_games.summaries(follow=True))


def games_with_friends(summaries):
    shown = ("state", "offer", "moves", "is_friend_waiting")
    return {s["id"]: [s[name] for name in shown] for s in summaries if s["online"]}


def screen_of(saved):
    match = saved.match
    return match.moves, match.early, match.outcome, saved.document.offer, saved.role, saved.present


class World:
    def __init__(self, seed, open_database):
        self.chance, self.now = Random(seed), 1e9
        self.database = open_database(self.clock)
        self.services = [self.new_service(), self.new_service()]
        self.tabs, self.games, self.seen = [], {}, Counter()
        self.down_for = self.stuck = None
        self.is_settled = False
        self.menu = None

    def clock(self):
        return self.now

    def run(self, *statements, **values):
        if self.down_for is not None:
            raise Unavailable("the store cannot be reached", is_outage=True)
        if self.stuck and values.get("id") == self.stuck and "document" in values:
            raise Unavailable("the store is busy with this game")
        return self.database.run(*statements, **values)

    def new_service(self):
        service = StoreService(self.run, self.clock)
        service.start_heartbeat()
        return service

    def step(self):
        [name] = self.chance.choices(list(EVENTS), list(EVENTS.values()))
        with suppress(StoreError, IllegalMove):
            getattr(self, name)()
            self.seen[name] += 1
        self.read_store()
        self.let_tabs_catch_up()

    # What happens

    def start(self):
        tab, (name, options) = self.new_tab(), self.chance.choice(GAMES)
        self.settle()
        self.now += 2**-20  # As on a real clock, no two games begin at one instant.
        self.note_warnings(tab.saved_games.summaries())
        saved = SavedMatch.begin(tab.store, new_match(name, 1, **options), self.clock)
        self.games[saved.id] = Game(saved, tab.player)
        self.seat(tab, saved)

    def join(self):
        if games := [game for game in self.games.values() if game.code][-2:]:
            tab = self.new_tab()
            saved = tab.saved_games.join(self.chance.choice(games).code)
            if saved.role == len(players := self.games[saved.id].players):
                players.append(tab.player)
            self.seat(tab, saved)

    def second_tab(self):
        tab = self.new_tab()
        if summaries := tab.saved_games.summaries():
            self.seat(tab, tab.saved_games.open(self.chance.choice(summaries[:3])["id"]))

    def look_in_from_other_server(self):
        """A player opens their game in a second tab, and closes that again."""
        first = self.pick(lambda tab, saved: saved.online)
        tab = Tab(self, first.player)
        tab.server = 1 - first.server
        self.seat(tab, tab.saved_games.open(first.saved.id))
        self.close(tab)

    def move(self):
        tab = self.pick(lambda tab, saved: saved.match.may_move(self.seat_of(saved)))
        saved, seat, game = tab.saved, self.seat_of(tab.saved), self.games[tab.saved.id]
        match, usable = saved.match, game.usable
        is_in_step = game.stored and match.moves == game.stored.match.moves
        tab.is_slow = self.chance.random() < 0.15
        saved.play(seat, [self.chance.choice(match.game.legal_moves(match.view(seat)))])
        if is_in_step and len(saved.match.steps) == len(match.steps) + 1 and not match.preparing:
            took = saved.match.steps[-1].took / 1000
            assert took <= usable + 0.01, f"Charged {took} s of a usable {usable}"
            assert not (saved.online and took and not match.has_played(seat)), "Timed a first move"
        game.usable *= saved.online  # Between friends, a turn begins once the store has the move.
        self.seen["moves shown unsaved"] += not saved.is_saved

    def negotiate(self):
        tab = self.pick(lambda tab, saved: saved.online)
        saved, seat, game = tab.saved, tab.saved.seat, self.games[tab.saved.id]
        kind = self.chance.choice(["draw", "undo", "undo", "resign", "hint", "free"])
        if offer := referee.offer_to_answer(saved.document, seat):
            if offer.kind == "rematch":
                self.settle()
                self.note_warnings(tab.saved_games.summaries())
                rematch = saved.rematch()
                self.games.setdefault(rematch.id, Game(rematch, None)).players = list(game.players)
            if offer.kind == "undo":
                self.settle()
                game.forget()
            if offer.kind == "rematch" or self.chance.random() < 0.6:
                saved.accept(seat, offer)
            else:
                saved.decline(seat, offer)
            if offer.kind == "undo":
                game.forget()
        elif referee.offer_to_withdraw(saved.document, seat) and self.chance.random() < 0.5:
            saved.withdraw_offer(seat)
        elif saved.match.outcome:
            saved.make_offer(seat, self.chance.choice(["rematch", "undo"]))
        elif kind == "free" and saved.role == 0 and saved.has_friend:
            self.settle()
            saved.free_seat(seat)
            game.freed += game.players[len(saved.present) :]
            game.players[len(saved.present) :] = []
            if not saved.has_friend:
                game.aware.clear()
        elif kind == "resign":
            saved.resign(seat)
        elif kind == "hint":
            saved.note_hint(seat)
        elif kind != "free" and saved.has_friend and saved.match.has_played(seat):
            saved.make_offer(seat, kind)

    def wait(self):
        self.let_time_pass(self.chance.choice([0.5, 0.5, 1, 2, 4, 8, 17]))

    def leave(self):
        tab = self.pick()
        tab.saved.pause()
        self.close(tab)

    def drop_socket(self):
        if self.tabs:
            subscriber = self.chance.choice(self.tabs).subscriber
            subscriber.is_here = not subscriber.is_here

    def hide_tab(self):
        if self.tabs:
            tab = self.chance.choice(self.tabs)
            tab.is_visible = not tab.is_visible

    def open_menu(self):
        if self.menu:
            self.services[self.menu.server].leave(self.menu.subscriber)
        self.menu = Menu(self, self.chance.choice(PLAYERS))

    def old_server_opens(self):
        """The first release cannot read our saves, and marks them damaged."""
        self.settle()
        game = self.games[self.pick().saved.id]
        self.run("UPDATE parlour_matches SET status = 'damaged' WHERE id = :id", id=game.id)
        game.aware = {tab.player for tab in self.tabs_at(game)}

    def deploy(self):
        """Both servers are stopped in good order, and the new ones start some time later."""
        self.settle()
        for server, service in enumerate(self.services):
            service.close(will_return=True)
            self.replace_server(server)
        self.outage()  # To a game, no server and no store are the same.
        self.settle()

    def park(self):
        tab = self.pick(lambda tab, saved: saved.may_park, seated=False)
        before, tab.saved = tab.screen, None
        if self.chance.random() < 0.5:
            if self.down_for is None:
                self.settle()
            if tab.saved is None and tab in self.tabs:
                tab.wake()
                assert tab.screen == before or self.down_for is not None, "Parking changed a screen"

    def kill_process(self):
        old = self.pick()
        self.close(old)
        tab = Tab(self, old.player)
        self.seat(tab, tab.saved_games.open(old.saved.id, old.saved.code))

    def kill_server(self):
        self.replace_server(self.chance.randrange(2))

    def replace_server(self, server):
        """What it could not yet save dies with it, as the screen had warned."""
        if self.menu and self.menu.server == server:
            self.menu = None
        for _, match_id in [
            *self.services[server].backlog.owners,
            *self.services[server].backlog.to_redo,
        ]:
            if match_id in self.games:
                self.games[match_id].forget()
        self.tabs = [tab for tab in self.tabs if tab.server != server]
        self.services[server] = self.new_service()
        self.disturb()

    def outage(self):
        self.down_for = 0.0 if self.down_for is None else self.down_for
        self.let_time_pass(self.chance.choice([1, 4, 17, 40]))

    def stick_row(self):
        self.settle()
        self.stuck = self.pick().saved.id

    def prune(self):
        self.settle()
        with patch.object(pruning, "MAX_MATCHES", 3), patch.object(pruning, "IN_PLAY_SECONDS", 0):
            for game in self.games.values():
                game.was_warned_of = True  # A full store warns nobody, and takes only the least.
            list(pruning.Pruning(self.run, self.run).steps())

    def audit(self):
        """Every reader, in any order, and every screen must agree with what has been shown."""
        self.settle()
        for game in self.chance.sample(list(self.games.values())[-6:], min(len(self.games), 2)):
            readers = self.chance.sample(
                [*game.players, "eve"], len(game.players) + bool(game.code)
            )
            results = {
                self.result_for(game, player) for player in readers if game.code or player != "eve"
            }
            assert len(results) <= 1, f"Readers disagree: {results}"
        self.settle()
        self.let_time_pass(2 * HEARTBEAT_SECONDS)
        self.check_menu()
        self.check_hosts_of_clocks()
        self.settle()
        for tab in self.tabs:
            if (game := self.games.get(tab.subscriber.match_id)) and game.code:
                fresh = Tab(self, tab.player).saved_games.peek(game.id, game.code)
                if not (tab.saved and tab.saved.is_at_zero):
                    assert tab.screen[:-1] == screen_of(fresh)[:-1], "A screen was left behind"
                    assert len(tab.screen[-1]) == len(fresh.present), "A join went untold"
                here = [
                    any(
                        t.player == p and t.subscriber.code == game.code and t.subscriber.presence
                        for t in self.tabs
                    )
                    for p in game.players
                ]
                assert all(
                    seen for seen, is_here in zip(tab.screen[-1], here, strict=True) if is_here
                ), "Wrongly gone"

    # What always holds

    def check_menu(self):
        if (menu := self.menu) and menu.screen:
            listed = games_with_friends(Tab(self, menu.player).saved_games.summaries())
            self.let_time_pass(HEARTBEAT_SECONDS)
            if listed == games_with_friends(Tab(self, menu.player).saved_games.summaries()):
                assert not menu.screen or menu.screen == listed, "The menu was left behind"

    def check_hosts_of_clocks(self):
        """An outage of a server that a player has left must not decide their game."""
        # A server that has only just died cannot yet be told from a live one.
        query = """SELECT match_id, player, host FROM parlour_members WHERE since < :now - :beat
            AND NOT EXISTS (SELECT 1 FROM parlour_hosts
                WHERE id = host AND seen < :now - :beat AND seen >= :now - :beat - :lapse)"""
        [clocks_running] = self.run(query, beat=HEARTBEAT_SECONDS, lapse=LAPSE_SECONDS)
        for match_id, player, host in clocks_running:
            hosts = [
                self.services[tab.server].heartbeat.host
                for tab in self.tabs_at(self.games[match_id])
                if tab.player == player and tab.subscriber.is_here
            ]
            assert not hosts or host in hosts, "A clock stayed with a closed tab"

    def result_for(self, game, player):
        saved_games = Tab(self, player).saved_games
        listed = {summary["id"]: summary for summary in saved_games.summaries()}.get(game.id)
        [scored] = self.run("SELECT 1 FROM parlour_results WHERE match_id = :id", id=game.id)
        match = saved_games.peek(game.id, game.code).match
        assert match.moves[: len(game.shown)] == game.shown, "A move that was shown was dropped"
        assert game.result in (None, match.outcome), "A result changed"
        game.result = match.outcome
        assert listed or not (player in game.players and match.steps), "A game was lost"
        if listed:
            assert listed["finished"] == bool(match.outcome), "The list disagrees with the game"
        if listed and game.code and match.outcome and not match.is_cancelled:
            assert len(scored) == 2, "The scores omit a result"
        if game.code and clocks.runs_online(game.stored, len(game.players) == 2):
            assert game.calm < game.stored.match.clocks[match.turn] / 1000 + 60, "A flag never fell"
        return match.outcome

    def note_shown(self, tab):
        saved, game = tab.saved, self.games[tab.saved.id]
        entitled = [game.players[:1], game.players[1:] + game.freed]
        assert saved.role is None or tab.player in entitled[saved.role], "Seats changed"
        is_current = not saved.is_saved or (
            game.stored and saved.match.moves == game.stored.match.moves
        )
        if is_current and len(saved.match.steps) > len(game.shown) and not saved.match.preparing:
            game.shown = saved.match.moves
        if (
            self.down_for is None
            and saved.store_error
            and saved.id != self.stuck
            and self.is_settled
        ):
            assert "no longer" in saved.store_error, (
                f"Another's trouble spread: {saved.store_error}"
            )

    def read_store(self):
        [rows] = self.database.run("SELECT id, revision, document FROM parlour_matches")
        rows = {key: rest for key, *rest in rows}
        for game in list(self.games.values()):
            if game.id not in rows and game.stored:
                self.note_pruned(game)
            elif game.id in rows and rows[game.id][0] != game.revision:
                before, (game.revision, text) = game.stored and game.stored.match, rows[game.id]
                game.stored = read_document(text, before)
                after = game.stored.match
                if (
                    after.ending
                    and after.ending.reason == "on time"
                    and before
                    and not before.ending
                ):
                    self.seen["flags"] += 1
                    if game.code:
                        loser = game.players[seating.role_of(after, after.ending.seat)]
                        assert loser in game.aware, "Flagged without seeing the game"
                    left = (before.clocks[before.turn] + before.used) / 1000
                    is_stale_tab = not game.code and after.moves != game.shown
                    assert (
                        is_stale_tab or after.moves != before.moves or game.usable >= left - 0.01
                    ), f"Flagged after {game.usable} s of {left}"
                if game.code and (
                    not before or (before.moves, before.ending) != (after.moves, after.ending)
                ):
                    game.usable = game.calm = 0.0

    def note_pruned(self, game):
        match = game.stored.match
        self.seen["pruned"] += 1
        is_attended = any(
            tab.subscriber.match_id == game.id and tab.subscriber.presence for tab in self.tabs
        )
        assert not is_attended, "A game was pruned under its player"
        assert match.outcome or len(game.players) == 1, "A game with a friend was pruned"
        assert game.was_warned_of or match.outcome or not (game.code or match.steps), (
            "Pruned untold"
        )
        del self.games[game.id]
        for tab in [tab for tab in self.tabs if tab.subscriber.match_id == game.id]:
            self.close(tab)

    def note_warnings(self, summaries):
        for summary in summaries:
            if summary["pruning_warning"] and summary["id"] in self.games:
                self.games[summary["id"]].was_warned_of = True

    # The machinery

    def let_time_pass(self, seconds, busy=None):
        self.read_store()
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            if self.down_for is not None:
                self.down_for += TICK
                self.disturb()
            for game in self.games.values():
                is_own_save = busy and not game.code and busy.saved.id == game.id
                is_alone = (
                    is_own_save
                    and sum(tab.subscriber.match_id == game.id for tab in self.tabs) == 1
                )
                is_out = game.code and self.down_for is not None and self.down_for > BLIP
                game.usable += TICK * (not (is_out or is_alone))
                game.calm += TICK * (game.id != self.stuck)
            self.tick(busy)

    def tick(self, busy=None):
        for service in self.chance.sample(self.services, 2):
            service.probe()
            service.tick()
        self.read_store()
        self.let_tabs_catch_up(busy)

    def let_tabs_catch_up(self, busy=None):
        for tab in list(self.tabs):
            if tab is not busy and tab in self.tabs:
                with suppress(Unavailable):
                    tab.catch_up()
        if self.menu:
            with suppress(Unavailable):
                self.menu.catch_up()
        self.read_store()

    def settle(self):
        """Mends whatever is broken, and lets all that was waiting be written and heard."""
        was_broken = (
            self.down_for is not None or self.stuck or any(c.has_outage for c in self.services)
        )
        self.down_for = self.stuck = None
        self.let_time_pass(
            3 if was_broken or any(t.saved and t.saved.store_error for t in self.tabs) else 0
        )
        self.bring_back_the_overtaken()
        self.tick()
        self.is_settled = True
        self.tick()
        self.is_settled = False

    def bring_back_the_overtaken(self):
        """A move that was stale by the time that it could be written waits for its player."""
        for server, service in enumerate(self.services):
            for player, match_id in list(service.backlog.to_redo):
                tab = Tab(self, player)
                tab.server = server
                with suppress(Refused):
                    tab.saved_games.open(match_id)
                service.leave(tab.subscriber)

    def disturb(self):
        for game in self.games.values():
            game.calm = 0.0

    def tabs_at(self, game):
        return [tab for tab in self.tabs if tab.subscriber.match_id == game.id]

    def new_tab(self):
        if len(self.tabs) >= MAX_TABS:
            self.close(self.chance.choice(self.tabs[:3]))
        return Tab(self, self.chance.choice(PLAYERS))

    def seat(self, tab, saved):
        tab.saved = saved
        self.tabs.append(tab)
        self.read_store()
        tab.look()

    def close(self, tab):
        self.services[tab.server].leave(tab.subscriber)
        self.tabs.remove(tab)

    def pick(self, suits=lambda tab, saved: True, seated=True):
        """A person does not move in one tab while another of theirs says that it is not saved."""
        tabs = [tab for tab in self.tabs if tab.saved and tab.is_in_sight]
        tabs = [tab for tab in tabs if tab.saved.role is not None or not seated]
        if not (tabs := [tab for tab in tabs if suits(tab, tab.saved) and self.is_ahead(tab)]):
            raise IllegalMove
        return self.chance.choice(tabs)

    def is_ahead(self, tab):
        game = self.games[tab.saved.id]
        return tab.saved.match.moves[: len(game.shown)] == game.shown

    @staticmethod
    def seat_of(saved):
        return saved.match.turn if seating.players(saved.match) == "2" else saved.seat


def simulate(seed, steps, open_database):
    """Returns how often each thing happened."""
    world = World(seed, open_database)
    with closing(world.database), patch.object(retention, "KEPT_PER_PLAYER", SMALL_CAPS):
        for _ in range(steps):
            world.step()
        with suppress(StoreError):
            world.audit()
    return world.seen


class FakeTimePostgres(Postgres):
    def __init__(self, url, clock):
        super().__init__(url)
        self._clock = clock

    def run(self, *statements, **values):
        self.keywords["now"] = f"CAST({self._clock()!r} AS float8)"
        return super().run(*statements, **values)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--postgres", action="store_true")
    arguments, seen = parser.parse_args(), Counter()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        if arguments.postgres:
            from .postgres import Postgres as Server

            server = stack.enter_context(closing(Server()))
        for seed in range(
            arguments.first_seed, arguments.first_seed + arguments.steps // STEPS_A_WORLD
        ):

            def open_database(clock, seed=seed):
                if arguments.postgres:
                    return FakeTimePostgres(server.new_database(), clock)
                return Sqlite(f"{folder}/{seed}.sqlite3", clock)

            print(f"seed {seed}", end="\r", flush=True)
            seen += simulate(seed, STEPS_A_WORLD, open_database)
    print(f"\n{arguments.steps:,} steps held:", dict(seen))


if __name__ == "__main__":
    main()
