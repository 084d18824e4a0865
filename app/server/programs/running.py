"""Runs the steps that prepare a project, each with a time limit."""

import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ..terminal.sandbox import Sandbox
from .project import Project

Finished = subprocess.CompletedProcess[str]


def run_for(
    project: Project,
    command: Sequence[str],
    *,
    folder: Path,
    variables: Mapping[str, str],
    seconds: float,
    given: str = "",
) -> Finished:
    """Runs a step that may run code of the project's choosing: an install, or the survey."""
    sandbox = project.sandbox
    if sandbox:
        variables = {**variables, **sandbox.variables}
    return run(
        command, folder=folder, variables=variables, seconds=seconds, given=given, sandbox=sandbox
    )


def run(
    command: Sequence[str],
    *,
    folder: Path,
    variables: Mapping[str, str],
    seconds: float,
    given: str = "",
    sandbox: Sandbox | None = None,
) -> Finished:
    """Runs a command with `given` as its input. Raises TimeoutExpired, once it has been killed."""
    # With pipes for its output, we would wait for any process that the command left running.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with subprocess.Popen(
            command,
            cwd=folder,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=errors,
            preexec_fn=sandbox.enter if sandbox else None,
        ) as process:
            try:
                process.communicate(given.encode(), timeout=seconds)
            except subprocess.TimeoutExpired:
                step = psutil.Process(process.pid)
                kill_all([step, *step.children(recursive=True)])
                raise
        output.seek(0)
        errors.seek(0)
        texts = [file.read().decode(errors="replace") for file in (output, errors)]
        return subprocess.CompletedProcess(command, process.returncode, *texts)


def kill_all(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
