"""Both ways in, as a student would take them, with real installs."""

import os
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support import ROOT, clean_environment, wait_until

pytestmark = pytest.mark.timeout(400)

PROJECT = {
    "app.py": "TITLE = 'my own app.py'",
    "secrets.py": "KEY = 1",
    "click.py": "",
    "run.py": "import app, colorama\ninput(colorama.Fore.RED + app.TITLE + ' > ')",
}


def run(*command, cwd, **settings):
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        input="",
        capture_output=True,
        text=True,
        env=clean_environment(**settings),
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def write_project(folder, requirements):
    folder.mkdir()
    for name, text in {**PROJECT, "requirements.txt": requirements}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def clone(tmp_path):
    """The working tree as a repository of its own, with nothing that git ignores."""
    folder = tmp_path / "clone"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for command in (
        ("init",),
        ("add", "."),
        (*identity, "commit", "--no-gpg-sign", "-m", "A copy"),
    ):
        run("git", *command, cwd=folder)
    return folder


def assert_serves_the_whole_page(server):
    page = server.get("/").body.decode()
    urls = [part.partition('"')[0] for part in page.split('"./static/')[1:]]
    assert any(url.endswith("vendor/xterm.js") for url in urls)
    assert {server.get(f"/static/{url}").status for url in urls} == {200}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_in_a_students_project(clone, tmp_path, serve, source):
    programs = tmp_path / "venv" / "bin"
    requirement = f"git+file://{clone}"
    install = (sys.executable, "-m", "pip", "--python", programs / "python", "install")
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone, cwd=tmp_path)
        requirement = str(next(tmp_path.glob("parlour-*.whl")))
        install = (find_uv_bin(), "pip", "install", "--python", programs / "python")
    project = write_project(tmp_path / "project", f"colorama\n{requirement}\n")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    run(*install, "--no-compile", "-r", "requirements.txt", cwd=project)
    assert list(tmp_path.glob("venv/lib/*/site-packages/parlour/static/vendor/xterm.js"))
    commit = run("git", "rev-parse", "--short", "HEAD", cwd=clone).strip()
    assert list(tmp_path.glob(f"venv/lib/*/site-packages/parlour-*+g{commit}.dist-info"))
    shutil.rmtree(clone)

    board = run(programs / "parlour", "chess", "--defaults", cwd=project, PARLOUR_DATA=tmp_path)
    assert "R  N  B  Q  K" in board
    theirs = serve(command=f"{programs}/parlour serve", cwd=project, PYTHONPATH=project)
    theirs.visit().see("my own app.py")
    assert_serves_the_whole_page(theirs)
    ours = serve(command=f"{programs}/parlour serve", cwd=tmp_path)
    wait_until(lambda: ours.visit().await_prompt() and "started (warm" in ours.log, seconds=60)
    ours.visit(game="chess").await_prompt().answer("", "e4")
    assert b'data-command="parlour"' in ours.get("/").body


def test_a_fork_hosts_a_project_in_a_folder_from_a_fresh_clone(clone, serve):
    write_project(clone / "project", "colorama\n")
    settings = {"PARLOUR_PROGRAM": "project/run.py", "PYTHONPATH": clone}
    run(
        "sh", "scripts/install", "requirements.txt", cwd=clone, PYTHON=sys.executable, PIP_COMPILE=0
    )
    path = f"{clone}/.venv/bin:{clean_environment()['PATH']}"
    run("bin/post_compile", cwd=clone, PATH=path, **settings)
    assert list(clone.glob("project/.parlour/environments/own/*/bin/python"))
    server = serve(command="scripts/serve", cwd=clone, **settings)
    server.visit().see("my own app.py")
    assert_serves_the_whole_page(server)


def test_the_build_fails_if_the_program_is_not_in_the_repository():
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    with pytest.raises(AssertionError, match="was not found"):
        run("bin/post_compile", cwd=ROOT, PATH=path, PARLOUR_PROGRAM="absent/run.py")
