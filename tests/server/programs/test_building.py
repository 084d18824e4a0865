"""What `parlour prepare` says of a project, and the status that a deploy's build goes by."""

import os
import re
import subprocess
import sys

import pytest

from tests.support import ROOT, clean_environment
from tests.support.projects import prepare, write_files

pytestmark = pytest.mark.slow


def test_a_crash_in_prepare_stops_the_build(tmp_path):
    # This makes one of the server's imports fail, as a damaged package would.
    write_files(tmp_path, {"sitecustomize.py": "import sys; sys.modules['uv'] = sys"})
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    command = (ROOT / "bin/post_compile").read_text().partition("python app/server/web")[0]
    environment = clean_environment(PATH=path, PYTHONPATH=tmp_path)
    result = subprocess.run(["sh", "-c", command], cwd=ROOT, env=environment, capture_output=True)
    assert b"ImportError" in result.stderr
    assert result.returncode != 0


def test_a_program_that_needs_arguments_is_not_ready_until_it_has_them(tmp_path):
    write_files(tmp_path, {"main.py": "import sys\nprint(sys.argv[1])"})
    result = prepare(tmp_path)
    assert "will fail" in result.stdout
    assert "main.py, line 2 needs command-line arguments" in result.stdout
    assert 'command = "python3 main.py ARGUMENTS"' in result.stdout
    assert result.returncode == 1
    result = prepare(write_files(tmp_path, {"parlour.toml": 'command = "python3 main.py 7"'}))
    assert (result.returncode, ": ready" in result.stdout) == (0, True)


def test_a_program_that_may_do_without_arguments_or_creds_is_not_called_broken(tmp_path):
    files = {"ann/run.py": "import options", "ann/options.py": "import sys\nprint(sys.argv[1:])"}
    files["bo/run.py"] = "try:\n    open('creds.json')\nexcept OSError:\n    print('Offline')"
    result = prepare(write_files(tmp_path, files))
    assert "ann: ready to try, on the server's" in result.stdout
    assert re.search("bo: installed(?s:.*)bo: run.py, line 2 uses creds.json", result.stdout)
    assert "options.py, line 2 reads command-line arguments" in result.stdout
    assert result.stdout.endswith("1 of 2 projects are ready to try. 1 more may be.\n")
    assert result.returncode == 0


def test_a_package_that_does_not_exist_does_not_stop_a_program_that_needs_none(tmp_path):
    files = {"ann/run.py": "import words", "ann/words.py": ""}
    files |= {"ann/requirements.txt": "--no-index\nwords"}
    result = prepare(write_files(tmp_path, files))
    assert "words was not found" in result.stdout
    assert (result.returncode, "ann: ready" in result.stdout) == (0, True)


def test_a_package_that_it_may_never_import_does_not_stop_a_program(tmp_path):
    code = "import sys\nsys.path.append('lib')\ndef later():\n    import art, cowsay"
    result = prepare(
        write_files(tmp_path, {"run.py": code, "lib/art.py": ""}), UV_OFFLINE=1, UV_NO_CACHE=1
    )
    assert "its imports decide: cowsay." in result.stdout, "art is its own"
    assert (result.returncode, ": installed, on the server's" in result.stdout) == (0, True)


def test_a_sheets_project_is_judged_by_what_a_run_would_meet(tmp_path):
    code = "import gspread\ngspread.service_account('key.json').open('quiz')"
    for name in ("keyless", "new", "started"):
        write_files(tmp_path / name, {"run.py": code, "sheets/quiz.xlsx": "damaged"})
    write_files(tmp_path, {".parlour/data/started/sheets/books.json": ""})
    said = prepare(tmp_path, NEW__PARLOUR_SHEETS="shared", STARTED__PARLOUR_SHEETS="shared").stdout
    assert re.search("keyless: installed(?s:.*)keyless: .*no key for Google", said)
    assert re.search("new: will fail.*quiz.xlsx", said)
    assert re.search("started: installed(?s:.*)started: .*quiz.xlsx", said)
