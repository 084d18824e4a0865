import pytest

from app import new_match
from app.arcade.matches.saved_match import SavedMatch
from app.store.sqlite import Sqlite
from tests.support.simulation import Tab, World


class Friends:
    """The simulation's two servers, store and fake clock, with each step given by the test."""

    def __init__(self, folder):
        self.world = World(0, lambda clock: Sqlite(str(folder / "store.sqlite3"), clock))
        self.run = self.world.run
        self.wait = self.world.let_time_pass

    def tab(self, player, server=0):
        tab = Tab(self.world, player)
        tab.server = server
        return tab

    def invite(self, game="connect4", **options):
        """Ann's tab. It is not kept up to date: a test calls `refresh` when she is to look."""
        tab = self.tab("ann")
        match = new_match(game, 1, players="online", **options)
        tab.saved = SavedMatch.begin(tab.store, match, self.world.clock)
        self.id, self.code = tab.saved.id, tab.saved.code
        return tab

    def join(self, player="bob", server=0):
        tab = self.tab(player, server)
        tab.saved = tab.saved_games.join(self.code)
        return tab

    def start(self, *columns, **options):
        """Ann's and Bob's matches of Connect Four, after those moves."""
        both = [self.invite(**options).saved, self.join().saved]
        for number, column in enumerate(columns):
            both[number % 2].refresh()
            both[number % 2].play(number % 2, [column])
        for saved in both:
            saved.refresh()
        return both

    def stored(self):
        return self.tab("ann").saved_games.peek(self.id)


@pytest.fixture
def online(tmp_path, keep):
    friends = Friends(tmp_path)
    keep(friends.world.database)
    return friends
