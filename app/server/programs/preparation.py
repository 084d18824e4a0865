"""Makes one project ready to run: gives it a Python and packages, and looks for its faults."""

import logging
import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..terminal.program import Preload
from . import advice
from .arguments import argument_faults, argument_hints
from .commands import split_python_options
from .copies import prepare_for_copies
from .environment import Environment, remove_old_environments
from .files import is_forbidden, own_files
from .google_keys import find_real_key
from .needs import NEWEST_PYTHON, PYPROJECT, REQUIREMENTS, CannotInstall, Needs, read_needs, spell
from .project import PACKAGE, PYTHON, BadConfig, Project
from .sheets_check import starting_file_faults
from .surroundings import creds_path, variables_for, write_creds
from .survey import Survey, survey
from .uv import NO_SUCH_PACKAGE, Uv

REHEARSAL = Preload((f"{PACKAGE.name}.arcade.cli.rehearsal",), may_be_own=True)

log = logging.getLogger("parlour")


class Prepared(NamedTuple):
    """How a project is to be run, or why it cannot be."""

    python: str = ""
    """Empty if it cannot be run at all."""
    preload: Preload | None = None
    """What its warm parent imports. None if it always starts cold."""
    problems: tuple[str, ...] = ()
    has_syntax_warnings: bool = False
    """Whether Python would print warnings about its source."""
    lacks_own_environment: bool = False
    """Whether it runs in the server's environment only because its own could not be built."""
    doubts: tuple[str, ...] = ()
    """What was found that may stop it, or may not."""


def prepare(project: Project, environ: Mapping[str, str], *, is_build: bool) -> Prepared:
    """Logs how it went, and raises nothing. `is_build` is true for `parlour prepare`."""
    try:
        return Preparation(project, environ, is_build).run()
    except (BadConfig, CannotInstall) as error:
        return cannot_run(project, str(error))
    except Exception as error:  # Whatever is in one student's folder, the class goes on.
        return cannot_run(project, repr(error))


def cannot_run(project: Project, cause: str) -> Prepared:
    log.info("%s: cannot run. %s", project.label, cause)
    return Prepared(problems=(cause,))


def is_instant(project: Project) -> bool:
    """Whether preparing the project starts no process, and so cannot keep anybody waiting."""
    return bool(project.problem) or (project.is_arcade and not project.preload)


def check_config_vars(project: Project) -> None:
    """Raises BadConfig for a wrong CREDS or PARLOUR_PRELOAD, if that shows with no installing."""
    if not project.sandbox:  # With a sandbox, the preparer writes it, safe from symlinks.
        write_creds(project)
    if not project.preload:
        return
    try:
        python = sys.executable if project.is_arcade else _python_at_hand(project)
        if python:
            _check_preloads(survey(project, python, tries_imports=False))
    except CannotInstall:
        pass  # Preparing it will say so.


def _python_at_hand(project: Project) -> str:
    needs = read_needs(project)
    if (environment := Environment(project, needs)).is_built:
        return environment.python
    return sys.executable if needs.are_met_by_server() and not needs.may_bring_more else ""


def _check_preloads(found: Survey) -> None:
    if found.unknown_preloads:
        name = found.unknown_preloads[0]
        raise BadConfig(f"PARLOUR_PRELOAD names a module that cannot be found: {name}.")


class Preparation:
    """The steps that prepare one project. They raise BadConfig or CannotInstall."""

    def __init__(self, project: Project, environ: Mapping[str, str], is_build: bool) -> None:
        self._project = project
        self._environ = environ
        self._is_build = is_build
        self._needs = Needs(project.folder)
        self._environments: set[Path] = set()
        """The folders of the environments that were considered. All others may be deleted."""
        self._lacks_own_environment = False

    def run(self) -> Prepared:
        project = self._project
        if project.problem:
            raise BadConfig(project.problem)
        if not self._is_build:  # A build's files are kept, and a secret should not be among them.
            write_creds(project)
        if project.is_arcade:
            return self._prepare_arcade()
        for path in (project.command.folder, project.command.first_file):
            if path and is_forbidden(path):
                raise BadConfig(advice.explain_unreadable(path, project))
        if project.has_fresh_files:
            prepare_for_copies(project)
        if project.sheets != "off":
            self._report(advice.explain_sheets(project))
        python, found = self._find_python()
        remove_old_environments(project, current=self._environments)
        _check_preloads(found)
        self._check_executable(python)
        problems, doubts = self._give_verdict(python, found)
        return Prepared(
            python=python,
            preload=self._choose_preload(found),
            problems=tuple(problems),
            has_syntax_warnings=found.has_syntax_warnings,
            lacks_own_environment=self._lacks_own_environment,
            doubts=tuple(doubts),
        )

    def _prepare_arcade(self) -> Prepared:
        project = self._project
        preload = None if project.starts_cold else REHEARSAL
        if project.preload:
            _check_preloads(survey(project, sys.executable, tries_imports=False))
            preload = Preload(project.preload, may_be_own=True)
        if project.name or self._is_build:
            self._report("ready, on the server's Python.")
        return Prepared(sys.executable, preload)

    def _find_python(self) -> tuple[str, Survey]:
        try:
            self._needs = read_needs(self._project)
            if self._needs.warning:
                self._report(self._needs.warning)
            return self._python_for(self._needs)
        except CannotInstall as error:
            # A lone program's packages may have been installed beside the server's by hand, and
            # a pyproject.toml often asks for more than the program uses.
            if self._project.name and not self._needs.come_from_pyproject:
                raise
            found = survey(self._project, sys.executable, tries_imports=True)
            if found.missing:
                raise
            self._report(f"{error} The server's environment has what it imports, so it runs there.")
            self._lacks_own_environment = True
            return sys.executable, found

    def _python_for(self, needs: Needs) -> tuple[str, Survey]:
        """The server's Python if that will do, and otherwise the project's own."""
        try:
            python, found = self._meet(needs)
        except CannotInstall as error:
            if NO_SUCH_PACKAGE not in str(error):
                raise
            return self._meet_despite(error, needs)
        if found.wants_newer_python and not needs.python and needs.allows(NEWEST_PYTHON):
            needs = replace(needs, python_range=">=3.12")
            with suppress(CannotInstall):
                python, found = self._meet(needs)
        if needs.listed_in:
            return python, found
        if needs.packages_for(found.missing):
            return self._meet(self._from_imports(needs, found))
        if needs.packages_for(found.from_outside(found.absent, self._project)):
            # It may never reach those imports, so it must be no worse off for our trying.
            try:
                own_python, own_found = self._meet(self._from_imports(needs, found))
                if own_found.missing.keys() <= found.missing.keys():
                    return own_python, own_found
            except CannotInstall as error:
                self._report(f"{error} It may start without that.")
        return python, found

    def _meet_despite(self, error: CannotInstall, needs: Needs) -> tuple[str, Survey]:
        """Installs what the program imports, when its list names a package that does not exist."""
        found = survey(self._project, sys.executable, tries_imports=False)
        is_enough = len(needs.packages_for(found.missing)) == len(found.missing)
        if not (self._project.command.first_file and is_enough):
            raise error
        self._report(str(error))
        python, found = self._meet(self._from_imports(needs, found))
        if found.missing:  # The server has a package that the project's own environment lacks.
            raise error
        return python, found

    def _from_imports(self, needs: Needs, found: Survey) -> Needs:
        names = needs.packages_for(found.from_outside(found.imported, self._project))
        listed = ", ".join(names) or "nothing to install"
        self._report(f"With no list that can be used, its imports decide: {listed}.")
        return Needs(needs.folder, needs.python, needs.python_range).with_lines(names, "")

    def _meet(self, needs: Needs) -> tuple[str, Survey]:
        return self._try_at_hand(needs) or self._build(needs)

    def _try_at_hand(self, needs: Needs) -> tuple[str, Survey] | None:
        """An environment that exists already and meets the needs, if there is one."""
        own = Environment(self._project, needs)
        self._environments.add(own.folder)
        if own.is_built:
            return own.python, survey(self._project, own.python, tries_imports=self._is_build)
        if not needs.are_met_by_server():
            return None
        found = survey(self._project, sys.executable, tries_imports=True)
        missing = found.missing | found.missing_later
        if "pkg_resources" in missing or (missing and needs.may_bring_more):
            return None
        if found.wants_older_python and not needs.python:
            return None
        return sys.executable, found

    def _build(self, needs: Needs) -> tuple[str, Survey]:
        own = Environment(self._project, needs)
        # A failure in a deploy's build is saved, so that each start does not repeat it.
        if own.failure and not self._is_build:
            raise CannotInstall(f"{own.failure} `parlour prepare` tries again.")

        def imports_work() -> bool:
            return not survey(self._project, own.python, tries_imports=True).wants_older_python

        try:
            own.build(Uv(self._project, self._environ), self._report, imports_work)
        except CannotInstall as error:
            if self._is_build:
                own.save_result(failure=str(error))
            raise
        return own.python, survey(self._project, own.python, tries_imports=True)

    def _check_executable(self, python: str) -> None:
        name = self._project.command.words[0]
        if name != PYTHON and not find_executable(self._project, python):
            raise BadConfig(f"Its command begins with {name[:80]!r}, which is no program here.")

    def _give_verdict(self, python: str, found: Survey) -> tuple[list[str], list[str]]:
        """Logs whether the project is ready. Returns what will stop it, and what may."""
        project, needs = self._project, self._needs
        listed_in = PYPROJECT if needs.listed_in == PYPROJECT else REQUIREMENTS
        problems = found.faults(project, listed_in)
        if found.missing and needs.warning:
            problems.append(needs.warning)
        problems += argument_faults(project)
        doubts = found.doubts(project, listed_in)
        if project.sheets == "shared" and project.shared_books_file.exists():
            doubts += starting_file_faults(project)  # A book that has started does not read them.
        else:
            problems += starting_file_faults(project)
        if not problems:
            doubts += _forbidden_links(project) + self._key_doubts(found)
        # The program has not been run, so the best that can be said is that it is worth a try.
        verdict = "will fail" if problems else "ready to try"
        if found.uses_creds_at and not self._has_creds():
            lack = advice.explain_missing_creds(found.uses_creds_at, project)
            if found.needs_creds:
                verdict = "will fail" if problems else "not ready"
                problems.append(lack)
            else:
                doubts.append(lack)
        if doubts and not problems:
            verdict = "installed"
        whose = "the server's" if python == sys.executable else "its own"
        self._report(" ".join([f"{verdict}, on {whose} Python {spell(found.version)}.", *problems]))
        hints = [] if problems else argument_hints(project)
        for note in doubts + hints:
            self._report(note)
        return problems, doubts

    def _key_doubts(self, found: Survey) -> list[str]:
        """A key that is not called creds.json may be somewhere that we do not look."""
        if "gspread" not in found.imported or found.uses_creds_at:
            return []
        if self._has_creds() or find_real_key(self._project):
            return []
        return [advice.explain_missing_key()]

    def _has_creds(self) -> bool:
        project = self._project
        if project.has_local_sheets:
            return True
        return bool(project.variables.get("CREDS")) or creds_path(project).exists()

    def _choose_preload(self, found: Survey) -> Preload | None:
        project = self._project
        first_word, *arguments = project.command.words
        # Options such as -I and -S would stop Python from loading the warm parent's code.
        options = set(split_python_options(arguments)[0]) - {"-u", "-B"}
        if project.starts_cold or first_word != PYTHON or options:
            return None
        if project.preload:
            return Preload(project.preload, may_be_own=True)
        if place := found.pops_set_at:
            self._report(f"Sessions start cold, or {place} would pop the same for every visitor.")
            return None
        for name, place in found.late.items():
            self._report(f"{name} is not preloaded, because {place} may change how it loads.")
        return Preload(tuple(found.early), may_be_own=False)

    def _report(self, news: str) -> None:
        log.info("%s: %s", self._project.label, news)


def _forbidden_links(project: Project) -> list[str]:
    """Warns of the first link that the project may not follow. The program may never try to."""
    for path in own_files(project.folder):
        if os.path.islink(path) and is_forbidden(path):
            return [advice.explain_unreadable(Path(path), project)]
    return []


def find_executable(project: Project, python: str) -> str:
    """The full path of the program that the project's command begins with. Empty if none."""
    name = project.command.words[0]
    if name == PYTHON:
        return python
    if os.sep in name:
        name = str(project.command.folder / name)
    return shutil.which(name, path=variables_for(project, python)["PATH"]) or ""
