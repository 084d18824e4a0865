"""What `parlour prepare` says of a project, and the status that a deploy's build goes by."""

import os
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


def test_a_program_that_may_need_arguments_is_only_called_installed(tmp_path):
    files = {"ann/run.py": "import options", "ann/options.py": "import sys\nprint(sys.argv[1:])"}
    result = prepare(write_files(tmp_path, {**files, "bo/run.py": "input()"}))
    assert "ann: installed, on the server's" in result.stdout
    assert "options.py, line 2 reads command-line arguments" in result.stdout
    assert result.stdout.endswith("1 of 2 projects are ready. 1 more may be.\n")
    assert result.returncode == 0
