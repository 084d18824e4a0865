"""The `parlour` command: `serve`, `prepare` and `sheets` host, `check` checks, the rest plays."""

import os
import sys


def _put_the_project_last() -> None:
    """Heroku has it first on the path, where its secrets.py or click.py would replace ours."""
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    theirs = {os.path.realpath(place) for place in (".", *given)}
    sys.path.sort(key=lambda place: os.path.realpath(place) in theirs)


def main() -> int:
    # Each half is imported alone, so a player never pays for the web libraries.
    if sys.argv[1:2] in (["serve"], ["prepare"], ["sheets"]):
        _put_the_project_last()
        from .server.web import command

        return command.main(sys.argv[1], sys.argv[2:])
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
