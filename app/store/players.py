"""What the store holds for one player: their games, and their scores."""

import json
from contextlib import suppress
from typing import NamedTuple

from . import daily, pruning
from .models import RoleSummary, Summary, Tally
from .pruning import Owned
from .sql import Runner

MAX_LISTED = 400


class _Row(NamedTuple):
    owned: Owned
    game: str
    caption: str
    updated: float
    glances: str
    role: int
    knows_end: bool
    is_due: bool
    result: str | None
    is_overdue: bool

    @property
    def is_fresh_daily(self) -> bool:
        """A first try that was dropped for room could be begun again, as if for the first time."""
        return self.game == daily.GAME and any(
            daily.is_first_try(self.game, self.owned.id, daily.today(ago)) for ago in (0, 1)
        )

    @property
    def is_listed(self) -> bool:
        return self.owned.is_listed or (self.owned.status == "finished" and self.is_fresh_daily)


def summaries(run: Runner, player: str) -> list[Summary]:
    """The unfinished games and then the finished, each newest first."""
    rows = _games(run, player)
    fates = pruning.fates(_competing(rows))
    return [_summary(row, fates.get(row.owned.id, "")) for row in rows if row.is_listed]


def make_room(run: Runner, player: str) -> None:
    """Drops the player's oldest games of each kind that they have too many of."""
    if ids := [game.id for game in pruning.surplus(_competing(_games(run, player)))]:
        pruning.delete(run, ids, f"NOT {pruning.HAS_FRIEND}")


def tallies(run: Runner, player: str) -> list[Tally]:
    [rows] = run(
        "SELECT game, division, assisted, COUNT(*), MAX(score),"
        " COUNT(*) FILTER (WHERE result = 'won'), COUNT(*) FILTER (WHERE result = 'lost'),"
        " COUNT(*) FILTER (WHERE result = 'drawn'), MAX(rank) FILTER (WHERE result = 'won')"
        " FROM parlour_results WHERE player = :player"
        " GROUP BY assisted, game, division ORDER BY assisted, game, division",
        player=player,
    )
    return [
        Tally(
            game=game,
            division=division,
            assisted=bool(assisted),
            played=played,
            won=won,
            lost=lost,
            drawn=drawn,
            best=best,
            rank=rank or 0,
        )
        for game, division, assisted, played, best, won, lost, drawn, rank in rows
    ]


def _games(run: Runner, player: str) -> list[_Row]:
    [rows] = run(
        f"SELECT id, status, moves, code IS NOT NULL, {pruning.HAS_FRIEND}, :now - updated,"
        " game, caption, updated, glances, role, knows_end,"
        " waiting_for = role AND code IS NOT NULL,"
        " (SELECT result FROM parlour_results WHERE match_id = id AND player = :player),"
        " EXISTS (SELECT 1 FROM parlour_members WHERE match_id = id AND since + time_left <= :now)"
        " FROM parlour_matches JOIN parlour_members ON match_id = id WHERE player = :player"
        f" ORDER BY status = 'playing' DESC, updated DESC LIMIT {MAX_LISTED}",
        player=player,
    )
    size = len(Owned._fields)
    return [_Row(Owned(*row[:size]), *row[size:]) for row in rows]


def _competing(rows: list[_Row]) -> list[Owned]:
    return [row.owned for row in rows if not row.is_fresh_daily]


def _summary(row: _Row, fate: str) -> Summary:
    owned, is_over = row.owned, row.owned.status == "finished"
    return Summary(
        id=str(owned.id),
        game=str(row.game),
        caption=str(row.caption),
        moves=owned.moves if isinstance(owned.moves, int) else 0,
        finished=is_over,
        online=bool(owned.is_online),
        updated=row.updated,
        is_unseen_result=bool(is_over and owned.has_friend and not row.knows_end),
        is_overdue=bool(row.is_overdue),
        pruning_warning=fate,
        **_glance(row),
    )


def _glance(row: _Row) -> RoleSummary:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        opponent, state, offer = map(str, json.loads(row.glances)[row.role].values())
        return RoleSummary(opponent=opponent, state=state, offer=offer)
    # A row written under the first schema has none.
    known = row.result if row.owned.status == "finished" else "your move" * bool(row.is_due)
    return RoleSummary(opponent="", state=known or "", offer="")
