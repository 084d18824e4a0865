"""What the store holds for one player: their list of games, and their scores."""

import json
from collections.abc import Collection
from typing import NamedTuple

from . import damage, retention
from .models import YOUR_MOVE, RoleSummary, ScoreTally, Summary
from .retention import HAS_FRIEND, OwnGame
from .sql import Runner

MAX_LISTED = 400

IS_OUT_OF_TIME = (
    "EXISTS (SELECT 1 FROM parlour_members WHERE match_id = id AND since + time_left <= :now)"
)
# The referee lets a flag fall only once a heartbeat shows that the time could have been used.
FLAG_IS_DUE = """EXISTS (SELECT 1 FROM parlour_members WHERE match_id = parlour_matches.id
    AND since + time_left <= COALESCE((SELECT seen FROM parlour_hosts WHERE id = host), :now))"""
SELECT_GAMES = f"""SELECT id, game, status, moves, code, {HAS_FRIEND}, :now - updated,
    caption, updated, glances, role, knows_end, waiting_for, since IS NOT NULL, {IS_OUT_OF_TIME},
    (SELECT result FROM parlour_results WHERE match_id = id AND player = :player)
    FROM parlour_matches JOIN parlour_members ON match_id = id WHERE player = :player
    ORDER BY status = 'playing' DESC, updated DESC LIMIT {MAX_LISTED}"""

ListVersion = tuple[float, ...]
"""Changes whenever a friend changes a player's list of games."""


class _GameRow(NamedTuple):
    """A row of SELECT_GAMES. Its first columns make up `own`."""

    own: OwnGame
    caption: str
    updated: float
    summaries: str
    role: int
    knows_end: bool
    waiting_for: int | None
    is_clock_running: bool
    is_out_of_time: bool
    result: str | None


def summaries(run: Runner, player: str) -> list[Summary]:
    """The unfinished games and then the finished, each newest first."""
    rows = _games(run, player)
    warnings = retention.warnings([row.own for row in rows])
    return [_summary(row, warnings.get(row.own.id, "")) for row in rows if row.own.is_listed]


def make_room(run: Runner, player: str) -> None:
    """Drops the player's oldest games of each kind that they have too many of."""
    surplus = retention.surplus([row.own for row in _games(run, player)])
    if surplus:
        retention.delete(run, [game.id for game in surplus], f"NOT {HAS_FRIEND}")


def list_versions(run: Runner, players: Collection[str]) -> dict[str, ListVersion]:
    """The version of each player's list. A player with no game for friends is left out."""
    [rows] = run(
        f"""SELECT player, COUNT(*), SUM(revision), MAX(updated), SUM(knows_end),
            COUNT(*) FILTER (WHERE {HAS_FRIEND}), COUNT(*) FILTER (WHERE {FLAG_IS_DUE})
        FROM parlour_matches JOIN parlour_members ON match_id = id
        WHERE player IN :players AND code IS NOT NULL GROUP BY player""",
        players=list(players),
    )
    return {player: tuple(counts) for player, *counts in rows}


def tallies(run: Runner, player: str) -> list[ScoreTally]:
    [rows] = run(
        """SELECT game, division, assisted, COUNT(*), MAX(score),
            COUNT(*) FILTER (WHERE result = 'won'), COUNT(*) FILTER (WHERE result = 'lost'),
            COUNT(*) FILTER (WHERE result = 'drawn'), MAX(rank) FILTER (WHERE result = 'won')
        FROM parlour_results WHERE player = :player
        GROUP BY assisted, game, division ORDER BY assisted, game, division""",
        player=player,
    )
    return [
        ScoreTally(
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


def _games(run: Runner, player: str) -> list[_GameRow]:
    """All the player's games, after restoring any that were wrongly marked damaged."""
    rows = _select_games(run, player)
    marked = [row.own.id for row in rows if row.own.status == "damaged"]
    for match_id in marked:
        damage.restore(run, match_id)
    return _select_games(run, player) if marked else rows


def _select_games(run: Runner, player: str) -> list[_GameRow]:
    [rows] = run(SELECT_GAMES, player=player)
    own_columns = len(OwnGame._fields)
    return [_GameRow(OwnGame(*row[:own_columns]), *row[own_columns:]) for row in rows]


def _summary(row: _GameRow, pruning_warning: str) -> Summary:
    # SQLite lets any column hold any type, and one damaged row must not break the list.
    own, words = row.own, _role_summary(row)
    is_finished = own.status == "finished"
    return Summary(
        id=str(own.id),
        game=str(own.game),
        caption=str(row.caption),
        moves=own.moves if isinstance(own.moves, int) else 0,
        length=_about_the_match(row, "length"),
        time_left=_about_the_match(row, "time_left"),
        is_clock_running=bool(row.is_clock_running) and not is_finished,
        finished=is_finished,
        online=own.code is not None,
        updated=row.updated,
        is_friend_waiting=bool(own.has_friend) and words["state"] == YOUR_MOVE,
        is_unseen_result=bool(is_finished and own.has_friend and not row.knows_end),
        needs_referee=bool(row.is_out_of_time) or row.waiting_for == damage.RESTORED,
        pruning_warning=pruning_warning,
        **words,
    )


def _role_summary(row: _GameRow) -> RoleSummary:
    try:
        words = json.loads(row.summaries)[row.role]
        return RoleSummary(
            opponent=str(words["opponent"]), state=str(words["state"]), offer=str(words["offer"])
        )
    except (ValueError, LookupError, TypeError):
        return RoleSummary(opponent="", state=_state_in_first_schema(row), offer="")


def _about_the_match(row: _GameRow, name: str) -> str:
    """The match's "length" or "time_left". Both are saved after the roles' summaries."""
    try:
        return str(json.loads(row.summaries)[-1][name])
    except (ValueError, LookupError, TypeError):
        return ""


def _state_in_first_schema(row: _GameRow) -> str:
    """How a match stands, for a row that was saved with no summaries."""
    if row.own.status == "finished":
        return row.result or ""
    return YOUR_MOVE if row.own.code and row.waiting_for == row.role else ""
