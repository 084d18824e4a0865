import json
import os

import gspread
import pytest
import requests

from app.sheets import patches, settings, source
from app.sheets.credentials import LocalCredentials
from tests.support.projects import write_files


class Project:
    """A project's folder, with the stand-in put in place for the real gspread in this process."""

    def __init__(self, folder):
        self.folder = folder
        self.client = gspread.authorize(LocalCredentials())

    def write(self, files):
        write_files(self.folder, files)
        source.read_source.cache_clear()
        return self

    def run(self, code):
        """Runs this as the project's run.py, and returns its variables."""
        self.write({"run.py": code})
        variables = {"client": self.client, "gspread": gspread}
        exec(compile(code, self.folder / "run.py", "exec"), variables)
        return variables

    @property
    def log(self):
        lines = (self.folder / settings.LOG_PIPE).read_text().splitlines()
        return "\n".join(json.loads(line)["text"] for line in lines)


@pytest.fixture
def project(tmp_path, monkeypatch):
    told = settings.Settings(str(tmp_path), str(tmp_path), str(tmp_path / "books.json"))
    monkeypatch.setattr(os, "environ", {**os.environ, **told.as_variable()})
    # Setting each to itself makes monkeypatch put it back afterwards.
    for owner, name in [
        (gspread.Client, "open"),
        (gspread.Client, "open_by_key"),
        (gspread.Client, "openall"),
        (gspread.Spreadsheet, "worksheet"),
        (gspread.Spreadsheet, "get_worksheet"),
        (requests.Session, "get_adapter"),
    ]:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    patches.patch_gspread(gspread)
    return Project(tmp_path).write({settings.LOG_PIPE: "", "titles.py": "BOOK = 'quiz'"})


@pytest.fixture
def tab(project):
    return project.client.open("quiz").sheet1
