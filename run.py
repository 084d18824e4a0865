"""Starts the arcade."""

from app.console.main import main

if __name__ == "__main__":
    raise SystemExit(main())
