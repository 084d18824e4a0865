"""Prints, as JSON, the Python interface of the Parlour in the current folder.

It describes each name in OFFERED, and the members of each class among them. A name that this
Parlour lacks is left out. A function or a class is described by its parameters, and a Literal by
its values.
"""

import inspect
import json
import typing
from importlib import import_module

# What the releases' records.md, adding-a-game.md and review.md offer.
OFFERED = {
    "app": "IllegalMove Match Outcome load_match new_match read_matches review_match",
    "app.arcade.contract": "CHECKS",
    "app.engine.game": "Game IllegalMove Incomplete Outcome Story Thinking Transcript",
    "app.engine.judgement": "Effort Judgement",
    "app.engine.levels": "ladder",
    "app.engine.open_game": "OpenGame",
    "app.engine.options": "Option Options",
    "app.engine.picture": "Cell Grid Ground Ink Kind Look Mark Note Picture Tally Thing",
    "app.engine.search": "Strength Tree best_move",
    "app.engine.text": "quoted",
    "app.games.catalogue": "CATALOGUE Entry",
}


def describe(value):
    if typing.get_origin(value) is typing.Literal:
        return {"values": typing.get_args(value)}
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return {}
    return {
        "parameters": [
            {"name": one.name, "kind": one.kind.name, "is_required": is_required(one)}
            for one in parameters
        ],
        "abstract": sorted(getattr(value, "__abstractmethods__", ())),
    }


def is_required(parameter):
    is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_variadic


def members(path, owner):
    names = [name for name in dir(owner) if not name.startswith("_")]
    return {f"{path}.{name}": describe(getattr(owner, name)) for name in names}


def main():
    found = {}
    for module_name, names in OFFERED.items():
        try:
            module = import_module(module_name)
        except ModuleNotFoundError:
            continue
        for name in names.split():
            if hasattr(module, name):
                found[f"{module_name}:{name}"] = describe(value := getattr(module, name))
                if inspect.isclass(value):
                    found |= members(f"{module_name}:{name}", value)
    # Programs are handed these, and never make them.
    app = import_module("app")
    match = app.new_match("tictactoe")
    match.play("1 1")
    found |= members("app:match", match)
    if hasattr(app, "review_match"):
        found |= members("app:finding", app.review_match(match)[0])
    print(json.dumps(found))


if __name__ == "__main__":
    main()
