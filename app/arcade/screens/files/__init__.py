"""Files of games: opening one, choosing a game from it, and saving one."""
