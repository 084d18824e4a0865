"""Decides which config vars reach which project of a class."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

MACHINE_VARIABLES = re.compile(
    r"PATH|HOME|USER|LOGNAME|SHELL|TZ|TMPDIR|LANG|LANGUAGE|LC_\w+|TERMINFO(_DIRS)?"
    r"|(LD|DYLD)_LIBRARY_PATH|PYTHON(HOME|UNBUFFERED|USERBASE|DONTWRITEBYTECODE)"
    r"|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE"
)
"""The variables that any program needs in order to run on this machine. None is a secret."""
LOOKS_PREFIXED = re.compile(r"[^_]\w*__\w+")


def prefix_of(name: str) -> str:
    """What a project's own config vars begin with. For `Zoë's quiz` it is `ZOE_S_QUIZ__`."""
    letters = unicodedata.normalize("NFKD", name.upper())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\W", "_", unaccented) + "__"


def share_out(
    environ: Mapping[str, str], names: list[str]
) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
    """Returns each project's variables, and an error for each project whose prefix clashes."""
    common = {key: value for key, value in environ.items() if MACHINE_VARIABLES.fullmatch(key)}
    if "PARLOUR_ENGINE" in environ:
        common["PARLOUR_ENGINE"] = environ["PARLOUR_ENGINE"]
    if is_preload_off(environ):
        common["PARLOUR_PRELOAD"] = "off"
    shares = {name: dict(common) for name in names}
    clashes = dict.fromkeys(names, "")
    owners = defaultdict(list)
    for name in names:
        owners[prefix_of(name)].append(name)
    for key, value in environ.items():
        prefixes = [prefix for prefix in owners if key.startswith(prefix) and key != prefix]
        if not prefixes:
            continue
        # ANN__QUIZ__KEY is for `ann--quiz`, where there is one, and not for `ann`.
        prefix = max(prefixes, key=len)
        if len(owners[prefix]) == 1:
            shares[owners[prefix][0]][key.removeprefix(prefix)] = value
            continue
        rivals = " or ".join(sorted(owners[prefix]))
        for name in owners[prefix]:
            clashes[name] = f"The config vars {prefix}* could be for {rivals}. Rename a folder."
    return shares, clashes


def unclaimed(environ: Mapping[str, str], names: list[str]) -> list[str]:
    """The vars that seem to be meant for a project, but have no project's prefix."""
    prefixes = tuple(prefix_of(name) for name in names)
    meant = [key for key in environ if key == "CREDS" or LOOKS_PREFIXED.fullmatch(key)]
    return [key for key in meant if environ[key] and not key.startswith(prefixes)]


def is_preload_off(variables: Mapping[str, str]) -> bool:
    value = variables.get("PARLOUR_PRELOAD")
    return value is not None and value.strip().lower() in ("", "off", "none", "0")
