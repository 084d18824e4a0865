"""PARLOUR_SANDBOX: decides what each project's sandbox holds, and says what is not protected."""

import logging
import os
import site
import sys
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from ..terminal.sandbox import Sandbox, not_protected_by_kernel
from .project import PACKAGE, BadConfig, Project

MODES = ("off", "on", "strict")
SYSTEM_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "games")
"""The readable folders in /, /usr and /usr/local. Not all of /usr: an app may be in /usr/src."""
SYSTEM_SETTINGS = (
    *("passwd", "group", "nsswitch.conf", "localtime", "timezone", "locale.alias", "os-release"),
    *("hosts", "host.conf", "resolv.conf", "gai.conf", "services", "protocols", "mime.types"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "pki/ca-trust", "pki/tls/certs"),
    *("ld.so.cache", "ld.so.conf", "ld.so.conf.d", "terminfo", "inputrc", "fonts"),
    *("gitconfig", "uv", "python3", "debian_version", "lsb-release"),
)
"""What is readable in /etc. The rest is left out: the host Render, for one, keeps secrets there."""
PYTHON_PARTS = ("bin", "lib", "lib64", "include", "ssl", "share/terminfo", "pyvenv.cfg")
PATH_LISTS = ("PATH", "LD_LIBRARY_PATH", "TERMINFO", "TERMINFO_DIRS", "UV_PYTHON_SEARCH_PATH")
CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
PACKAGE_SOURCES = (
    *("UV_FIND_LINKS", "UV_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"),
    *("UV_CONFIG_FILE", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"),
)
SOUGHT_ABOVE = ("pyproject.toml", "uv.toml", ".python-version", ".gitignore", ".hgignore")
"""uv and hatchling look for these in the folders above a project, and fail if refused one."""
NO_SANDBOX = (
    "The class has no sandbox, so any project can read and change the others' files and "
    "credentials, and the server's. Set PARLOUR_SANDBOX=on."
)

log = logging.getLogger("parlour")


def sandbox_mode(environ: Mapping[str, str]) -> str:
    """Raises BadConfig."""
    text = environ.get("PARLOUR_SANDBOX", "").strip() or "off"
    if text.lower() not in MODES:
        raise BadConfig(f"PARLOUR_SANDBOX must be off, on or strict, not {text[:40]!r}.")
    return text.lower()


def sandbox_for(project: Project, environ: Mapping[str, str]) -> Sandbox | None:
    """The project's sandbox, or None if it has none. `environ` is the server's.

    No path here may depend on anything that the project can write, such as where a link in its
    folder leads. Otherwise it could widen its own sandbox.
    """
    if sandbox_mode(environ) == "off" or project.is_arcade:
        return None
    folder = project.class_folder / project.name if project.class_folder else project.folder
    writable = [*project.own_folders, *_paths_in(project.variables, "XDG_DATA_HOME")]
    readable = [
        *_system_paths(),
        *_python_paths(environ),
        *_paths_in(environ, *PATH_LISTS, *CERTIFICATES),
        *_paths_in(project.variables, *PATH_LISTS, *CERTIFICATES, "PYTHONPATH"),
        *_package_sources(environ),
        *(parent / name for parent in folder.parents for name in SOUGHT_ABOVE),
        project.pythons_folder,
    ]
    return Sandbox(
        readable=_outside(folder, readable),
        writable=(str(folder), *_outside(folder, writable)),
        variables={
            "HOME": str(project.home_folder),
            "TMPDIR": str(project.temporary_folder),
            # Python looks for packages in the home folder, and the server's may be there.
            "PYTHONUSERBASE": site.getuserbase(),
        },
    )


def installer_variables(environ: Mapping[str, str]) -> dict[str, str]:
    """What uv needs in a sandbox, where the home folder is not the server's."""
    return {
        "UV_NO_CACHE": "1",  # Through a shared cache, one project could change another's packages.
        "UV_PYTHON_INSTALL_DIR": str(_uv_pythons(environ)),
        "XDG_CONFIG_HOME": str(_config_home(environ)),
    }


def check_protection(
    projects: list[Project], environ: Mapping[str, str], data_folder: str, *, is_class: bool
) -> None:
    """Logs what the sandbox does not protect. In strict mode it raises BadConfig instead."""
    mode = sandbox_mode(environ)
    if mode == "off":
        if is_class:
            log.warning(NO_SANDBOX)
        return
    gaps = not_protected_by_kernel()
    for project in projects:
        gaps += [gap for gap in _gaps_in_layout(project, data_folder) if gap not in gaps]
    if gaps and mode == "strict":
        raise BadConfig(f"PARLOUR_SANDBOX is strict, but the sandbox is not whole. {gaps[0]}")
    for gap in gaps:
        log.warning("The sandbox is not whole. %s", gap)


def _gaps_in_layout(project: Project, data_folder: str) -> list[str]:
    """Warnings for each folder in the sandbox that holds the server's code or private data."""
    if project.sandbox is None:
        return []
    private = {"the server's data": data_folder}
    if project.class_folder:
        private["the whole class"] = str(project.class_folder)
    code = [str(PACKAGE), sys.prefix, *(place or os.curdir for place in sys.path)]
    gaps = []
    for path in project.sandbox.writable:
        if any(_holds(path, place) for place in code):
            gaps.append(f"A project can write to {path}, where the server looks for its own code.")
    for path in project.sandbox.readable + project.sandbox.writable:
        for what, place in private.items():
            if _holds(path, place):
                gaps.append(f"A project can reach {path}, which holds {what}.")
    return gaps


def _holds(folder: str, path: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _outside(folder: Path, paths: list[Path]) -> tuple[str, ...]:
    """The paths outside the project's folder. One inside could be swapped for a symlink."""
    return tuple(sorted({str(path) for path in paths if not path.is_relative_to(folder)}))


def _system_paths() -> list[Path]:
    paths = [Path("/proc"), Path("/sys"), Path("/nix/store")]
    paths += [Path(top, name) for top in ("/", "/usr", "/usr/local") for name in SYSTEM_FOLDERS]
    paths += [Path("/etc", name) for name in SYSTEM_SETTINGS]
    return paths + list(Path("/etc").glob("python3.*"))


def _python_paths(environ: Mapping[str, str]) -> list[Path]:
    """Parlour's code, and every Python on this machine that a project might be given."""
    installations = {Path(sys.prefix), Path(sys.base_prefix)}
    for folder in _paths_in(environ, "PATH", "UV_PYTHON_SEARCH_PATH"):
        for python in folder.glob("python3*"):
            installations |= {folder.parent, Path(os.path.realpath(python)).parent.parent}
    paths = [PACKAGE, pyenv_folder(environ), _uv_pythons(environ), Path(site.getusersitepackages())]
    return paths + [top / part for top in installations for part in PYTHON_PARTS]


def _package_sources(environ: Mapping[str, str]) -> list[Path]:
    """uv's settings, and the folders on this machine that it has been told to install from."""
    paths = [_config_home(environ) / "uv"]
    for name in PACKAGE_SOURCES:
        for source in environ.get(name, "").replace(",", " ").split():
            if source.startswith(("/", "file:///")):
                paths.append(Path(unquote(source.removeprefix("file://"))))
    return paths


def pyenv_folder(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"))


def _uv_pythons(environ: Mapping[str, str]) -> Path:
    data_home = environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return Path(environ.get("UV_PYTHON_INSTALL_DIR") or f"{data_home}/uv/python")


def _config_home(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))


def _paths_in(variables: Mapping[str, str], *names: str) -> list[Path]:
    """The full paths that these variables list."""
    entries = [entry for name in names for entry in variables.get(name, "").split(os.pathsep)]
    return [Path(entry) for entry in entries if os.path.isabs(entry)]
