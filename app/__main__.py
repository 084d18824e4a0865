"""The `parlour` command: `serve`, `prepare` and `sheets` host, `check` checks, the rest plays."""

import os
import sys

CRASHED = 3
"""Python's own status would be 1, which from `prepare` means that a deploy may go on."""


def _put_the_project_last() -> None:
    """Heroku has it first on the path, where its secrets.py or click.py would replace ours."""
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    theirs = {os.path.realpath(place) for place in (".", *given)}
    sys.path.sort(key=lambda place: os.path.realpath(place) in theirs)


def _host(name: str, words: list[str]) -> int:
    _put_the_project_last()
    try:
        from .server.web import command

        return command.main(name, words)
    except Exception:
        sys.excepthook(*sys.exc_info())
        return CRASHED


def main() -> int:
    # Each half is imported alone, so a player never pays for the web libraries.
    if sys.argv[1:2] in (["serve"], ["prepare"], ["sheets"]):
        return _host(sys.argv[1], sys.argv[2:])
    if sys.argv[1:2] == ["check"]:
        from .arcade.cli.check import check

        return check(sys.argv[2:])
    try:
        from .arcade.cli.main import main as play
    except KeyboardInterrupt:
        return 0
    return play()


if __name__ == "__main__":
    raise SystemExit(main())
