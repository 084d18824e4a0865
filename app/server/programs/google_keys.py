"""Finds out whether a project uses gspread, and whether it has a real key for Google."""

import json

from .files import python_files, read_text
from .project import Project

MAX_JSON_FILES = 50


def uses_gspread(project: Project) -> bool:
    return any("gspread" in read_text(file) for file in python_files(project.folder))


def find_real_key(project: Project) -> str:
    """The name of the config var or the file that holds a key. Empty if none does.

    That is nearly always CREDS or creds.json, but a project may call its key anything.
    """
    for name, value in project.variables.items():
        if is_key(value):
            return name
    for folder in dict.fromkeys([project.command.folder, project.folder]):
        files = sorted(folder.glob("*.json"), key=lambda file: file.name != "creds.json")
        for file in files[:MAX_JSON_FILES]:
            # CREDS is about to be written over creds.json.
            is_replaced = file.name == "creds.json" and project.variables.get("CREDS")
            if not is_replaced and is_key(read_text(file)):
                return file.name
    return ""


def is_key(text: str) -> bool:
    """Whether the text is a real service account's key or a user's token, and not a template."""
    try:
        key = json.loads(text, strict=False)  # A pasted key may have real line breaks in it.
    except (ValueError, RecursionError):
        return False
    if not isinstance(key, dict):
        return False
    is_token = bool(key.get("refresh_token") and key.get("client_secret"))
    return is_token or "PRIVATE KEY-----" in str(key.get("private_key"))
