"""`parlour prepare`: prepares every project ahead of serving, and sums up how they fared."""

import logging
from collections.abc import Mapping
from multiprocessing.pool import ThreadPool

from .finding import IGNORE_FILE, Location, read_and_report
from .preparation import Prepared
from .preparer import AT_ONCE, prepare_apart
from .project import Project
from .reading import LeftOut

ALL_READY, SOME_FAILED, NONE_CAN_RUN = 0, 1, 2

log = logging.getLogger("parlour")


def prepare_all(location: Location, environ: Mapping[str, str]) -> int:
    """Returns the command's exit status."""
    projects: list[Project] = []
    left_out: list[LeftOut] = []
    for place in location.folders():
        try:
            projects.append(read_and_report(place))
        except LeftOut as reason:
            left_out.append(reason)
    for name in location.ignored():
        log.info("%s is left out, by %s.", name, IGNORE_FILE)
        left_out.append(LeftOut(IGNORE_FILE, needs_mending=False))

    def prepare_one(project: Project) -> Prepared:
        if not project.is_arcade:
            _report_settings(project)
        return prepare_apart(project, environ, is_build=True)

    # Unlike an executor, this pool does not wait for its threads after Ctrl-C.
    with ThreadPool(AT_ONCE) as pool:
        results = pool.map(prepare_one, projects, chunksize=1)
    faultless = [r for r in results if not (r.problems or r.lacks_own_environment)]
    if location.is_class:
        log.info("%s", _summary(faultless, len(projects), len(left_out)))
    if not any(result.python for result in results):
        return NONE_CAN_RUN
    if len(faultless) < len(projects) or any(reason.needs_mending for reason in left_out):
        return SOME_FAILED
    return ALL_READY


def _report_settings(project: Project) -> None:
    """Says where each setting came from. The log has told of a guessed command already."""
    origins = [
        f"{key} from {origin}"
        for key, origin in project.origins.items()
        if not (key == "command" and project.is_guessed)
    ]
    if origins:
        log.info("%s: %s.", project.label, "; ".join(origins))


def _summary(faultless: list[Prepared], projects: int, left_out: int) -> str:
    doubtful = sum(bool(result.doubts) for result in faultless)
    summary = f"{len(faultless) - doubtful} of {projects} projects are ready to try."
    if doubtful:
        summary += f" {doubtful} more may be."
    if left_out == 1:
        return f"{summary} 1 folder was left out."
    if left_out:
        return f"{summary} {left_out} folders were left out."
    return summary
