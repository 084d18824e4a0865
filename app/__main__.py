"""The `parlour` command: `serve` starts the server, `check` tests a game, and all else plays."""

import sys


def main() -> int:
    # Each half is imported alone, so a player never pays for the web libraries.
    if sys.argv[1:2] == ["serve"]:
        from .server.web.command import serve

        return serve(sys.argv[2:])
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
