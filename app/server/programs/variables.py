"""Which config vars reach which project of a class."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

MACHINES = re.compile(
    r"PATH|HOME|USER|LOGNAME|SHELL|TZ|TMPDIR|LANG|LANGUAGE|LC_\w+|TERMINFO(_DIRS)?"
    r"|(LD|DYLD)_LIBRARY_PATH|PYTHON(HOME|UNBUFFERED|USERBASE|DONTWRITEBYTECODE)"
    r"|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE"
)
"""What any program needs in order to run on this machine. None of it is a secret."""


def prefix_of(name: str) -> str:
    """`Zoë's quiz` has `ZOE_S_QUIZ__`."""
    letters = unicodedata.normalize("NFKD", name.upper())
    return re.sub(r"\W", "_", "".join(c for c in letters if not unicodedata.combining(c))) + "__"


def share_out(
    environ: Mapping[str, str], names: list[str]
) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
    """Each project's variables, and why it cannot have its own, if it cannot."""
    common = {key: value for key, value in environ.items() if MACHINES.fullmatch(key)}
    common |= {key: environ[key] for key in ("PARLOUR_SIZE", "PARLOUR_ENGINE") if key in environ}
    if is_off(environ.get("PARLOUR_PRELOAD")):
        common["PARLOUR_PRELOAD"] = "off"
    shares = {name: dict(common) for name in names}
    clashes = dict.fromkeys(names, "")
    owners = defaultdict(list)
    for name in names:
        owners[prefix_of(name)].append(name)
    for key, value in environ.items():
        # ANN__QUIZ__KEY is for `ann--quiz`, where there is one, and not for `ann`.
        prefix = max((p for p in owners if key.startswith(p) and key != p), key=len, default="")
        for name in owners.get(prefix, ()):
            if len(owners[prefix]) == 1:
                shares[name][key.removeprefix(prefix)] = value
            else:
                rivals = " or ".join(sorted(owners[prefix]))
                clashes[name] = f"The config vars {prefix}* could be for {rivals}. Rename a folder."
    return shares, clashes


def unclaimed(environ: Mapping[str, str], names: list[str]) -> list[str]:
    """The vars that seem to be meant for a project, but have no project's prefix."""
    prefixes = tuple(map(prefix_of, names))
    meant = (key for key in environ if key == "CREDS" or re.fullmatch(r"[^_]\w*__\w+", key))
    return [key for key in meant if environ[key] and not key.startswith(prefixes)]


def is_off(preload: str | None) -> bool:
    return preload is not None and preload.strip().lower() in ("", "off", "none", "0")
