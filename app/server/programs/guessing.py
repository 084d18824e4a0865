"""Works out what starts a project that has no run.py, and no setting that says."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .commands import (
    MAX_FILES_READ,
    NotFound,
    command_for_file,
    command_from_words,
    pyproject_scripts,
)
from .files import python_files
from .outline import Outline, outline
from .project import PYTHON, Command
from .template import SERVER_FILE, template_arguments

USUAL_NAMES = ("run", "main", "project")
OTHER_USUAL_NAMES = ("app", "game", "play", "start", "cli", "index", "menu", "driver", "launcher")
NOT_THE_PROGRAM = re.compile(
    r"tests?(_.*)?|.*_tests?|testing|conftest|setup|noxfile|docs?|examples?|__init__", re.IGNORECASE
)
"""Names of files and folders that never start the program, such as tests and docs."""
MAX_LISTED = 8


class Guess(NamedTuple):
    """A command that probably starts a project, and why."""

    command: Command
    reason: str


class CannotGuess(Exception):
    """Nothing in a folder looks like its program, or several things do. The message says which."""


def guess_command(project_folder: Path, folder: Path | None = None) -> Guess:
    """`folder` is where the program is to run, if a setting says. Raises CannotGuess."""
    if arguments := template_arguments(project_folder):
        with suppress(NotFound):
            words = [PYTHON, *arguments]
            command = command_from_words(words, project_folder, folder or project_folder)
            return Guess(command, f"the command in {SERVER_FILE}")
    scripts = pyproject_scripts(project_folder, folder or project_folder)
    # Two scripts for one function, as `quiz` and `q` might be, are one choice.
    if len({command.words[-1].partition("from")[2] for command in scripts.values()}) > 1:
        raise _too_many("command", list(scripts))
    if scripts:
        return Guess(next(iter(scripts.values())), "the script in pyproject.toml")
    files, reason = _likely_files(project_folder)
    if not files:
        raise CannotGuess(
            "None of its Python files starts a program. If one does, name it in parlour.toml, "
            'as in: program = "quiz.py"'
        )
    if len(files) > 1:
        raise _too_many("program", [str(file.relative_to(project_folder)) for file in files])
    return Guess(command_for_file(files[0], project_folder, folder), reason)


def _too_many(key: str, choices: list[str]) -> CannotGuess:
    listed = ", ".join(choices[:MAX_LISTED])
    if len(choices) > MAX_LISTED:
        listed += f" and {len(choices) - MAX_LISTED} more"
    line = f"{key} = {json.dumps(choices[0], ensure_ascii=False)}"
    return CannotGuess(f"Any of these could start it: {listed}. Name one in parlour.toml: {line}")


def _likely_files(project_folder: Path) -> tuple[list[Path], str]:
    """The files that are most likely to start the program, all equally so, and the reason."""
    files = [f for f in python_files(project_folder) if not is_test_or_example(f, project_folder)]
    outlines = {file: outline(file) for file in files[:MAX_FILES_READ]}

    def depth(file: Path) -> int:
        """How many folders down the file is, not counting src/ or a __main__.py's package."""
        folders = [name for name in file.relative_to(project_folder).parts[:-1] if name != "src"]
        return max(len(folders) - 1, 0) if file.stem == "__main__" else len(folders)

    def name_rank(file: Path) -> int:
        tiers = [["__main__"], USUAL_NAMES, [*OTHER_USUAL_NAMES, project_folder.name.lower()]]
        return next((n for n, tier in enumerate(tiers) if file.stem.lower() in tier), len(tiers))

    def has_usual_name(file: Path) -> bool:
        return file.stem.lower() in ("__main__", *USUAL_NAMES)

    def does_something(file: Path) -> bool:
        return outlines[file].does_something or file.stem == "__main__"

    likely = [file for file in outlines if does_something(file) or has_usual_name(file)]
    # Each step keeps only the files that do best by it.
    likely = _best(likely, lambda file: not does_something(file))
    likely = _best(likely, lambda file: not has_usual_name(file) or depth(file) > 1)
    likely = _best(likely, depth)
    likely = _best(likely, lambda file: _is_imported(file, likely, outlines))
    likely = _best(likely, name_rank)
    likely = _best(likely, lambda file: _is_imported(file, list(outlines), outlines))
    likely = _best(likely, lambda file: len(file.parts))
    if likely and has_usual_name(likely[0]):
        return likely, f"the name {likely[0].name}"
    likely = _best(likely, lambda file: not outlines[file].has_main_guard)
    return likely, "the likeliest of its files"


def _best(files: list[Path], penalty: Callable[[Path], int]) -> list[Path]:
    least = min((penalty(file) for file in files), default=0)
    return [file for file in files if penalty(file) == least]


def is_test_or_example(file: Path, project_folder: Path) -> bool:
    names = file.relative_to(project_folder).with_suffix("").parts
    return any(NOT_THE_PROGRAM.fullmatch(name) for name in names)


def _is_imported(file: Path, by: list[Path], outlines: dict[Path, Outline]) -> bool:
    imports = [name for other in by if other != file for name in outlines[other].imports]
    # The last part may be a function, as in `from game import main`, unless it is the only one.
    return any(file.stem in (name.split(".")[:-1] or [name]) for name in imports)
