"""Every command at a match: its words, its help, when it applies and what it does.

The prompt, the row of commands under the board and `help` are all made from this one table.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...engine.game import AnyGame, IllegalMove
from ...engine.options import Options
from ...engine.spelling import tidied
from ..matches import opponent, referee
from . import actions, by_ear, daily, exports, marking, match_view, offers, reviewing, stepping
from .sitting import Sitting
from .switch import Screen

Need = Callable[[Sitting], str]
"""Says why a command does not apply just now, or nothing if it does."""
Where = Screen | Literal["past", "all"]
"""The past is a replay or a review."""


class Command(NamedTuple):
    words: str
    """Its name, and then any other words for it, with commas between."""
    help: str
    run: Callable[[Sitting, str], None] | None
    """Takes what was typed after the word. None for those that every prompt obeys."""
    needs: tuple[Need, ...] = ()
    suits: Callable[[AnyGame, Options], bool] = lambda game, options: True
    where: Where = "play"
    example: str = ""
    """Of what follows the word, for a command that takes something."""
    takes_more: bool = False
    """Something may follow the word, though nothing need."""
    only_shows: bool = False
    """It changes nothing, so a bookmark may repeat it."""
    in_row: bool = False
    """It is offered under the board."""

    def spellings(self, game: AnyGame) -> list[str]:
        return (
            self.words.replace("NOTATION", game.notation)
            .replace("POSITION", game.position_notation)
            .split(", ")
        )

    def refusal(self, sitting: Sitting) -> str:
        return next(filter(None, (need(sitting) for need in self.needs)), "")


def _seated(sitting: Sitting) -> str:
    why = "both seats are taken" if sitting.table.has_friend else "type join for the free seat"
    return f"You are watching: {why}." * (sitting.seat is None)


def _may_join(sitting: Sitting) -> str:
    if sitting.seat is not None:
        return "You have a seat. To join another game, type menu first."
    return _seated(sitting) * sitting.table.has_friend


def _in_play(sitting: Sitting) -> str:
    is_over = sitting.match.outcome is not None
    return _seated(sitting) or "The game is over. Type rematch to play again, or menu." * is_over


def _to_move(sitting: Sitting) -> str:
    if (refusal := _in_play(sitting)) or sitting.may_move:
        return refusal
    return f"It is not your turn: wait for {sitting.name_of(1 - sitting.own_seat)}."


def _over(sitting: Sitting) -> str:
    return _seated(sitting) or "The game is not over yet." * (sitting.match.outcome is None)


def _asked(sitting: Sitting) -> str:
    return _seated(sitting) or "There is no offer to answer." * (sitting.awaiting is None)


def _with_company(sitting: Sitting) -> str:
    return "Nobody has joined yet." * (sitting.table.online and not sitting.table.has_friend)


def _barely_begun(sitting: Sitting) -> str:
    return "You have both moved: resign, or offer a draw." * (not referee.may_cancel(sitting.match))


def _seat_unused(sitting: Sitting) -> str:
    if sitting.table.role != 0:
        return "Only whoever sent the invitation can free the other seat."
    return "Your friend has moved, so the seat is theirs." * (
        not referee.may_free_seat(sitting.match)
    )


def _two_sided(sitting: Sitting) -> str:
    return "This board looks the same from both sides." * (not match_view.turns(sitting.match))


def _from_a_list(sitting: Sitting) -> str:
    return "This game is not from a file of several." * (not (sitting.source or {}).get("many"))


def _from_play(sitting: Sitting) -> str:
    return "Type menu to close the replay." * (sitting.came_from != "play")


def _for_two(game: AnyGame, options: Options) -> bool:
    return game.seats == 2


def _on_a_ladder(game: AnyGame, options: Options) -> bool:
    return options.get("players") == "1" and bool(opponent.levels_of(game))


def _online(game: AnyGame, options: Options) -> bool:
    return options.get("players") == "online"


def _notated(game: AnyGame, options: Options) -> bool:
    return bool(game.notation)


def _has_positions(game: AnyGame, options: Options) -> bool:
    return bool(game.position_notation)


# fmt: off
COMMANDS = (
    Command("help, ?", "", None, where="all", in_row=True),
    Command("rules", "read the rules", None, where="all", in_row=True),
    Command("yes, y, accept", "", offers.agree, (_asked,)),
    Command("no, n, decline", "", offers.decline, (_asked,)),
    Command("undo", "take back your last move", offers.undo, (_seated,), in_row=True),
    Command("back", "drop a half-typed move", actions.go_back, (_in_play,), only_shows=True),
    Command("hint", "see what the computer would do", actions.give_hint, (_to_move,), in_row=True),
    Command("moves", "list the legal moves", actions.list_moves, (_to_move,),
            only_shows=True, in_row=True),
    Command("board", "the position in words; also board row 2, or a square", by_ear.tell_board,
            where="all", takes_more=True, only_shows=True),
    Command("time, clock", "the clocks in words", by_ear.tell_time, where="all", only_shows=True),
    Command("cancel, abort", "end the game with no result, until you have both moved",
            actions.cancel, (_in_play, _barely_begun), _online, in_row=True),
    Command("free", "free the other seat, until your friend has moved", actions.free_seat,
            (_in_play, _with_company, _seat_unused), _online, in_row=True),
    Command("join", "", actions.take_seat, (_may_join,), _online),
    Command("resign", "give up", actions.resign, (_in_play,), in_row=True),
    Command("draw", "offer a draw; the computer judges the position", offers.draw,
            (_in_play, _with_company), _for_two, in_row=True),
    Command("flip", "turn the board round", actions.flip, (_two_sided,), _for_two, "all",
            in_row=True),
    Command("rematch, r, again, yes, y", "", offers.rematch, (_over, _with_company)),
    Command("harder", "", offers.harder, (_over,), _on_a_ladder),
    Command("easier", "", offers.easier, (_over,), _on_a_ladder),
    Command("name", "change your name", actions.rename, (_seated,), _for_two, example="Ann"),
    Command("review", "after the game, see where it turned", reviewing.begin, (reviewing.refusal,)),
    Command("review", "see where the game turned", reviewing.begin, (reviewing.refusal,),
            where="replay"),
    Command("next, n, ", "the next turning point; its number goes there too", reviewing.onward,
            where="review"),
    Command("back, b", "the one before", reviewing.back, where="review"),
    Command("summary, review", "the graph, and each side's accuracy", reviewing.to_summary,
            where="review"),
    Command("moves, shots", "each move with its chances, or each shot with its odds",
            reviewing.list_moves, where="review", only_shows=True),
    Command("resume", "go on with a review that was stopped", reviewing.resume, where="review"),
    Command("replay", "step through the game", reviewing.to_replay, where="review", in_row=True),
    Command("done", "close the review", reviewing.finish, where="review"),
    Command("retry", "play on from here, as a new game that is not scored", reviewing.retry,
            (reviewing.hides_too_much,), where="past", takes_more=True, in_row=True),
    Command("list", "go back to the games in the file", reviewing.to_list, (_from_a_list,),
            where="past", in_row=True),
    Command("next, n, ", "one move on, as does Enter", stepping.onward, where="replay"),
    Command("back, b, undo", "one move back", stepping.back, where="replay"),
    Command("done", "", reviewing.finish, (_from_play,), where="replay"),
    Command("first", "go to the start", stepping.to_first, where="replay"),
    Command("last", "go to the end; a number goes to that move, and 10. to 10 in the list",
            stepping.to_last, where="replay"),
    Command("NOTATION", "print the game", exports.print_notation, (), _notated, "all",
            only_shows=True),
    Command("POSITION", "print the position", exports.print_position, (), _has_positions, "all",
            only_shows=True),
    Command("save", "keep the game as a file", exports.save_record, (exports.refusal,),
            where="all"),
    Command("save NOTATION", "", exports.save_notation, (exports.refusal,), _notated, "all"),
    Command("menu", "leave the game, saved", None, where="all", in_row=True),
    Command("quit, exit", "leave Parlour", None, where="all", in_row=True),
)
DAILY_COMMANDS = (
    Command("hint", "the next deduction, in words", marking.give_hint, (_to_move,), in_row=True),
    Command("undo", "take back a shot, in practice", offers.undo, (daily.refusal_to_undo,),
            in_row=True),
    Command("back", "drop a half-typed move", marking.go_back, (_in_play,), only_shows=True),
    Command("mark, clear, m", "mark cells as clear, or all around a number; alone, it makes taps "
            "mark", marking.mark, (_to_move,), example="B3 C4"),
    Command("unmark", "take marks off", marking.unmark, (_to_move,), example="B3"),
    Command("fire", "go back to firing", marking.fire, (_to_move,), takes_more=True),
    Command("share", "your result, as a line to copy", daily.share, (daily.refusal_to_share,),
            only_shows=True),
    Command("days", "the puzzles of other days", daily.other_day),
)
"""At the daily puzzle these join the others in play, and replace any of the same words."""
# fmt: on

RESERVED_WORDS = frozenset(
    command.words.partition(",")[0]
    for command in COMMANDS
    if command.where in ("play", "all") and command.words.islower()
) | {"?", "exit"}
"""No move may be one of these."""
ANSWERS = [word for c in COMMANDS if _asked in c.needs for word in c.words.split(", ")]


def commands_for(game: AnyGame, options: Options, where: Where) -> list[Command]:
    places = (where, "all") if where == "play" else (where, "past", "all")
    suited = [c for c in COMMANDS if c.where in places and c.suits(game, options)]
    if where == "play" and daily.is_daily(game):
        return [*{command.words: command for command in (*suited, *DAILY_COMMANDS)}.values()]
    return suited


def help_lines(game: AnyGame, options: Options, where: Where) -> list[str]:
    return [
        f"{f'{command.spellings(game)[0]} {command.example}'.strip()}: {command.help}"
        for command in commands_for(game, options, where)
        if command.help
    ]


def row(sitting: Sitting) -> list[str]:
    """The commands to offer under the board."""
    game = sitting.match.game
    words = [c.spellings(game)[0] for c in _here(sitting) if c.in_row and not c.refusal(sitting)]
    return [word for word in words if word != "resign" or "cancel" not in words]


def obey(sitting: Sitting, answer: str) -> None:
    """Runs the command that the answer names, or else takes it for a move. Raises IllegalMove."""
    game, typed = sitting.match.game, tidied(answer).lower()
    first, _, rest = answer.partition(" ")
    refusal = ""
    for command in _here(sitting):
        spellings = command.spellings(game)
        word = tidied(first).lower() if command.example or command.takes_more else typed
        if command.run is None or word not in spellings or _is_move(sitting, typed):
            continue
        if not (cause := command.refusal(sitting)):
            if command.only_shows or not sitting.console.is_repeating:
                command.run(sitting, rest)
            return
        # A short form, such as n, may be part of a move as well.
        refusal = refusal or cause * (word == spellings[0])
    if sitting.study and not refusal:
        reviewing.to_point(sitting, typed)
    elif sitting.step is not None and not refusal:
        stepping.to_number(sitting, answer)
    elif refusal := refusal or _to_move(sitting):
        raise IllegalMove(refusal)
    else:
        _take_as_move(sitting, answer)


def _take_as_move(sitting: Sitting, answer: str) -> None:
    try:
        (marking.mark if sitting.is_marking else actions.move)(sitting, answer)
    except IllegalMove:
        word, game = tidied(answer).lower().partition(" ")[0], sitting.match.game
        if word in RESERVED_WORDS and not any(word in c.spellings(game) for c in _here(sitting)):
            raise IllegalMove(f"There is no {word} in this game. Type help for what is.") from None
        raise


def _here(sitting: Sitting) -> list[Command]:
    match = sitting.match
    return commands_for(match.game, match.options, sitting.where)


def _is_move(sitting: Sitting, typed: str) -> bool:
    """A game may be older than a command, and have a move of the same name."""
    if not sitting.may_move or sitting.awaiting:
        return False
    game, view = sitting.match.game, sitting.match.view(sitting.seat)
    return typed in game.shortcuts(view) or typed in map(str.lower, game.legal_moves(view))
