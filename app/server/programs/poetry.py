"""Puts the dependencies in Poetry's own table of pyproject.toml into the standard form."""

import re
from typing import Any

SHORTHAND = re.compile(r"(\^|~(?!=))\s*(\d+(?:\.\d+)*)(\S*)")


def requirement_lines(dependencies: dict[str, Any]) -> list[str]:
    """`rich = "^13.1"` becomes `rich>=13.1,<14`. Optional ones, and Python itself, are left out."""
    lines = []
    for name, wanted in dependencies.items():
        if isinstance(wanted, list):  # It has a version for each Python, and uv can choose.
            wanted = "*"
        details = wanted if isinstance(wanted, dict) else {"version": wanted}
        if name == "python" or details.get("optional"):
            continue
        line = name
        if extras := details.get("extras"):
            line += f"[{','.join(extras)}]"
        if "git" in details:
            revision = details.get("rev") or details.get("tag") or details.get("branch") or "HEAD"
            line += f" @ git+{details['git']}@{revision}"
        elif "url" in details:
            line += f" @ {details['url']}"
        elif "path" in details:
            line = f"./{details['path']}"
        else:
            line += version_range(str(details.get("version", "*")))
        if "markers" in details:
            line += f" ; {details['markers']}"
        elif "platform" in details:
            line += f" ; sys_platform == '{details['platform']}'"
        lines.append(line)
    return lines


def version_range(text: str) -> str:
    """`^3.8` becomes `>=3.8,<4`. Empty if any version will do."""
    text = text.strip()
    if text in ("", "*") or "|" in text:  # The standard form has no "or".
        return ""
    if text[0].isdigit():
        return f"=={text}"
    return re.sub(r"(?<=[\d*])\s+(?=[<>!=])", ",", SHORTHAND.sub(_spell_out, text))


def _spell_out(shorthand: re.Match[str]) -> str:
    sign, version, suffix = shorthand.groups()
    numbers = [int(part) for part in version.split(".")]
    if sign == "~":  # The minor version stays.
        kept = numbers[:2]
    else:  # The first number that is not 0 stays.
        last_kept = next((place for place, n in enumerate(numbers) if n), len(numbers) - 1)
        kept = numbers[: last_kept + 1]
    kept[-1] += 1
    return f">={version}{suffix},<{'.'.join(map(str, kept))}"
