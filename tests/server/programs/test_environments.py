"""Projects that the server's environment does not suit, built by the real uv."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from app.server.programs import environment, preparation, pythons
from app.server.programs.needs import SERVER_PYTHON, read_needs
from tests.support import clean_environment, wait_until
from tests.support.projects import lone_project, prepare, write_files, write_wheel
from tests.support.servers import Server

pytestmark = pytest.mark.timeout(300)

SHOW = "\nimport sys\ninput('Python %d.%d > ' % sys.version_info[:2])"
OURS = "Python {}.{}".format(*sys.version_info)
PROJECTS = {
    "named/run.py": "import pkg_resources" + SHOW,
    "named/runtime.txt": "python-3.8.11",
    "old-pins/run.py": "import only_for_38, docopt" + SHOW,
    "old-pins/requirements.txt": "only_for_38==1.0\r\ndocopt==0.6.2\r\n".encode("utf-16"),
    "figlet/run.py": "import figlet" + SHOW,
    "figlet/requirements.txt": "figlet==1.0\npkg-resources==0.0.0",
    "figlet/.python-version": OURS.split()[1],
    "shared/run.py": "import colorama" + SHOW,
    "shared/requirements.txt": "colorama>=0.4\npywin32; os_name == 'nt'",
    "by-uv/run.py": "import mine, figlet, colorama" + SHOW,
    "by-uv/requirements.txt": '-e ./lib\n# C:\\notes\\\n-r "more/my list.txt"\n'
    "random\npywin32==306\ncolorama @ file:///C:/build/colorama",
    "by-uv/more/my list.txt": "figlet\n-c pins.txt",
    "by-uv/more/pins.txt": "figlet==1.0",
    "by-uv/lib/pyproject.toml": "[project]\nname = 'mine'\nversion = '1'",
    "by-uv/lib/mine.py": "",
    "by-uv/.python-version": OURS.split()[1],
    "modern/pyproject.toml": "[project]\nrequires-python = '<3.9'\ndependencies = ['figlet']",
    "modern/src/quiz/__main__.py": "import figlet" + SHOW,
    "unlisted/main.py": "def f():\n import termcolor\n if True: import figlet\nf()" + SHOW,
    "unlisted/requirements.txt": "Run this first:\npip install figlet",
    "made-up/run.py": "import termcolor" + SHOW,
    "made-up/requirements.txt": "--no-index\n-f ../../wheels\npython-termcolor-typo",
    "made-up/.python-version": OURS.split()[1],
    "old-setup/run.py": "import dated" + SHOW,
    "old-setup/requirements.txt": "./lib",
    "old-setup/lib/dated.py": "",
    "old-setup/lib/setup.py": "import setuptools\nassert setuptools.__version__ < '63'\n"
    "setuptools.setup(name='dated', version='1', py_modules=['dated'])",
    "old-setup/.python-version": "3.8",
    "unlisted/.python-version": OURS.split()[1],
    "bad-hash/run.py": SHOW,
    "bad-hash/requirements.txt": "figlet==1.0 --hash=sha256:" + "0" * 64,
    "bad-hash/.python-version": OURS.split()[1],
    "bad-pin/run.py": SHOW,
    "bad-pin/requirements.txt": "figlet==2.0",
    "bad-python/run.py": SHOW,
    "bad-python/.python-version": "3.99",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory, oldest):
    """A class that is prepared in one folder and served from another, as on Heroku."""
    root = tmp_path_factory.mktemp("environments")
    write_wheel(root / "wheels", "only_for_38", "", python="cp38")
    write_wheel(root / "wheels", "figlet", "import pkg_resources")
    result = prepare(write_files(root / "build", PROJECTS), UV_FIND_LINKS=root / "wheels")
    (root / "build").rename(root / "dyno")
    settings = {"PARLOUR_PROGRAM": root / "dyno", "PYTHONHOME": sys.base_prefix, "UV_OFFLINE": 1}
    with closing(Server(root, **settings)) as server:
        wait_until(lambda: b"Installing" not in server.get("/").body, seconds=60)
        yield result, server


def test_each_project_runs_on_the_python_that_suits_it_with_no_second_install(built):
    result, server = built
    for name, python, whose in [
        ("named", "Python 3.8", "its own"),
        ("old-pins", "Python 3.8", "its own"),
        ("figlet", OURS, "its own"),
        ("shared", OURS, "the server's"),
        ("by-uv", OURS, "its own"),
        ("modern", "Python 3.8", "its own"),
        ("unlisted", OURS, "its own"),
        ("made-up", OURS, "its own"),
        ("old-setup", "Python 3.8", "its own"),
    ]:
        assert f"{name}: ready to try, on {whose} {python}." in result.stdout
        assert server.visit_project(name).await_prompt().text == f"{python} >"
    assert server.log.count("started (warm") == 9
    assert "installing" in result.stdout
    assert "installing" not in server.log


def test_one_that_cannot_be_installed_says_why_in_the_log_and_on_its_page(built):
    result, server = built
    assert result.returncode == 1
    assert result.stdout.endswith("9 of 12 projects are ready to try.\n")
    for name, cause in [
        ("bad-pin", "no version of figlet==2.0"),
        ("bad-python", "Python 3.99"),
        ("bad-hash", "Hash mismatch"),
    ]:
        page = server.get(f"/p/{name}/")
        assert (page.status, cause in page.body.decode(), cause in result.stdout) == (503, 1, 1)


def test_serve_builds_what_is_missing_and_again_when_the_pins_change(serve, tmp_path):
    code = "import a; input(a.WORD + ' > '); open(a.__file__); print('a is still there')"
    project = write_files(tmp_path / "project", {"run.py": code})
    for package in ("a", "b"):
        write_wheel(tmp_path / "wheels", package, "WORD = 'installed'")
    files = {"requirements.txt": "-f ../wheels\na", ".python-version": OURS.split()[1]}
    server = serve(write_files(project, files))
    early = server.visit().see("installed")
    assert "installing" not in prepare(project).stdout
    write_files(
        project, {"requirements.txt": "-f ../wheels\nb", "run.py": "import b; input('b > ')"}
    )
    wait_until(lambda: server.log.count("installing") == 2, seconds=60)
    server.visit().see("b >")
    early.type("\r").see("a is still there").await_end()
    server.stop()
    assert "installing" not in prepare(project).stdout
    assert len(list(project.glob(".parlour/environments/own/*/bin/python"))) == 1


def test_a_repository_and_a_project_that_asks_for_its_own_version_are_installed(serve, tmp_path):
    library = {"pyproject.toml": "[project]\nname = 'mine'\nversion = '4.2'", "mine.py": ""}
    commit = "git init; git add .; git -c user.name=a -c user.email=a@example.org commit -m A"
    subprocess.run(commit, shell=True, cwd=write_files(tmp_path / "repo", library), check=True)
    code = "import mine, importlib.metadata as m; input(m.version('mine') + ' > ')"
    common = {"run.py": code, ".python-version": OURS.split()[1]}
    line = f"-e git+{tmp_path.as_uri()}/repo#egg=mine"
    write_files(tmp_path / "class/git", {**common, "requirements.txt": line})
    lists = {"requirements.txt": "-r lists/a.txt", "lists/a.txt": "-r b.txt\n-c pins.txt"}
    lists |= {"lists/b.txt": line, "lists/pins.txt": "absent==1"}
    write_files(tmp_path / "class/included", {**common, **lists})
    own = library["pyproject.toml"] + "\n[tool.setuptools]\npy-modules = ['mine']"
    write_files(tmp_path / "class/own", {**common, **library, "pyproject.toml": own})
    server = serve(tmp_path / "class")
    wait_until(lambda: b"Installing" not in server.get("/").body, seconds=120)
    for name in ("git", "included", "own"):
        assert server.visit_project(name).await_prompt().words == "4.2 >"


def test_packages_that_install_but_do_not_load_get_an_older_python(tmp_path, oldest, monkeypatch):
    code = "import sys\nif sys.version_info >= (3, 9): from collections import Gone"
    write_wheel(tmp_path / "wheels", "dated", code)
    write_files(tmp_path, {"run.py": "import dated", "requirements.txt": "-f wheels\ndated"})
    monkeypatch.setattr(pythons, "VERSIONS", [SERVER_PYTHON, (3, 8)])
    monkeypatch.setattr(environment, "FALLBACK_PYTHONS", [(3, 8)])
    ready = preparation.prepare(lone_project(tmp_path), clean_environment(), is_build=True)
    assert subprocess.check_output([ready.python, "-V"], text=True).startswith("Python 3.8")


def test_a_lone_program_that_ran_in_the_servers_environment_still_does(serve, tmp_path):
    server = serve(write_files(tmp_path, {"run.py": SHOW, "runtime.txt": "python-2.7.18"}))
    server.visit().see(OURS)
    assert ("names Python 2.7" in server.log, prepare(tmp_path).returncode) == (True, 1)


def test_a_python_that_moves_with_the_project_is_still_found(tmp_path, oldest):
    """It stands where uv puts one that it downloads."""
    ask = [oldest, "-c", "import sys; print(sys.base_prefix, end='')"]
    home = tmp_path / "build/.parlour/pythons/3.8"
    (home / "bin").mkdir(parents=True)
    (home / "lib").symlink_to(subprocess.check_output(ask, text=True) + "/lib")
    shutil.copy(oldest, home / "bin/python3.8")
    write_files(tmp_path / "build", {"run.py": "", "runtime.txt": "python-3.8"})
    assert prepare(tmp_path / "build", UV_PYTHON_SEARCH_PATH=home / "bin").returncode == 0
    dyno = (tmp_path / "build").rename(tmp_path / "dyno")
    own = environment.Environment(lone_project(dyno), read_needs(lone_project(dyno)))
    ask = [own.python, "-c", "import sys, pkg_resources; print(sys.base_prefix, end='')"]
    assert (dyno / ".parlour/pythons/3.8").samefile(subprocess.check_output(ask, text=True))


def test_a_lone_program_keeps_a_package_that_only_the_server_has(tmp_path, oldest):
    files = {"run.py": "import flask", "requirements.txt": "--no-index\nflask"}
    said = prepare(write_files(tmp_path, {**files, ".python-version": "3.8"})).stdout
    assert "ready to try, on the server's" in said
