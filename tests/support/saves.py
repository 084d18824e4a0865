"""Rows for the store, with no game behind them."""

from app.store import players, saving

CODE = "ABCDE12345"


def save_request(match_id="m", **fields):
    return {
        "id": match_id,
        "base": 0,
        "revision": 1,
        "writer": "w",
        "code": None,
        "rematch_of": None,
        "game": "chess",
        "caption": "",
        "finished": False,
        "moves": 9,
        "summaries": [],
        "length": "",
        "time_left": "",
        "results": [],
        "running": None,
        "frees_seat": False,
        "restores": False,
        "actions": [],
        "document": "first",
        **fields,
    }


def result(outcome="won", rank=0, **fields):
    row = {"role": 0, "division": str(rank), "score": None, "assisted": False}
    return {**row, "result": outcome, "rank": rank, **fields}


def save(run, player="ann", match_id="m", **fields):
    return saving.save(run, player, save_request(match_id, **fields))


def ids(run, player="ann"):
    return [summary["id"] for summary in players.summaries(run, player)]
