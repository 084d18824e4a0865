"""Starts the arcade."""

if __name__ == "__main__":
    try:
        from app.arcade.cli.main import main
    except KeyboardInterrupt:  # Ctrl-C came before the arcade could answer it.
        raise SystemExit from None
    raise SystemExit(main())
