"""The flags, config vars and routes that a release offered work with today's Parlour."""

import json
import re

import pytest

from app.arcade.cli.arguments import read_arguments
from app.server.web.application import create_application
from app.server.web.config import read_config
from tests.support import ROOT
from tests.support.projects import lone_project, run_python, write_files

CONTRACT = ROOT.parent / "shared" / "contract.md"
EXAMPLES = {"GAME": "chess", "OPTION": "level", "VALUE": "hard", "N": "2", "FILE": "a.pgn"}
CONFIG_VARS = (
    {},
    {"DYNO": "web.1", "DYNO_RAM": "1024"},
    {
        "PORT": "8123",
        "PARLOUR_TITLE": "Quiz",
        "PARLOUR_BEHIND_PROXY": "1",
        "PARLOUR_ADDRESS_HEADER": "X-Real-IP",
        "PARLOUR_PASSWORD": "sesame",
        "PARLOUR_EMBED": "https://ann.example/quiz, bob.example",
        "PARLOUR_MAX_SESSIONS": "11",
        "PARLOUR_MAX_PER_ADDRESS": "12",
        "PARLOUR_STARTS_PER_MINUTE": "13",
        "PARLOUR_MEMORY_MB": "140",
        "PARLOUR_PROGRAM_MB": "15",
        "PARLOUR_IDLE_SECONDS": "16.5",
        "PARLOUR_RECONNECT_SECONDS": "1.5",
    },
)
# The first release had no folder `server`, and kept its limits among its other settings.
READ_CONFIG = """
import json, os, sys
from importlib import import_module
module = import_module("app.server.web.config" if os.path.isdir("app/server") else "app.web.config")
def settings(config):
    fields = vars(config) | (config.limits._asdict() if hasattr(config, "limits") else {})
    return {name: fields[name] for name in sys.argv[1:] if name in fields}
print(json.dumps([settings(module.read_config(each)) for each in json.load(sys.stdin)]))
"""
SETTINGS = (
    *("port", "title", "behind_proxy", "address_header", "password", "embedders"),
    *("max_sessions", "max_per_address", "starts_per_minute", "idle_seconds", "reconnect_seconds"),
    *("memory_budget", "task_budget", "program_memory"),
)


def read_settings(folder):
    typed = json.dumps(CONFIG_VARS)
    return json.loads(run_python("-c", READ_CONFIG, *SETTINGS, typed=typed, cwd=folder))


def command_lines(text):
    """The words after each `python run.py` in the text, with an example for each placeholder."""
    lines = re.findall(r"python run\.py ((?:[^\s`]+ ?)+)", text)
    lines = [re.sub(r"\] [a-z].*", "", line) for line in lines]  # The usage's remark on it.
    lines = [re.sub(r"[\[\]]|\.\.\.", "", line) for line in lines]
    filled = [re.sub(r"[A-Z]+", lambda name: EXAMPLES.get(name[0], "X"), line) for line in lines]
    return [line.split() for line in filled]


def check_flags(text):
    lines = command_lines(text)
    assert ["replay", "a.pgn"] in lines
    for words in lines:
        assert read_arguments(words).command == words[0]
    for flag in ("defaults", "fast", "plain"):
        assert f"--{flag}" in text
        assert read_arguments([f"--{flag}"]).switches == {flag}
    assert read_arguments(["chess", "--seed", "7"]).seed == 7


@pytest.fixture(scope="module")
def todays_routes():
    rules = create_application(read_config({}), None, None).url_map.iter_rules()
    return {rule.rule for rule in rules}


def test_the_commands_of_its_usage_and_its_docs(release):
    docs = [file.read_text("utf-8") for file in [release / "README.md", *release.glob("docs/*.md")]]
    check_flags("\n".join([run_python("run.py", "--help", cwd=release), *docs]))


def test_its_config_vars_and_their_defaults_mean_the_same(release):
    for old, new in zip(read_settings(release), read_settings(ROOT), strict=True):
        assert len(old) >= 10
        assert {name: new.get(name) for name in old} == old


@pytest.mark.parametrize("off", ["off", "OFF", "none", "0", ""])
def test_the_config_vars_of_a_hosted_program(tmp_path, off):
    write_files(tmp_path, {"quiz/run.py": ""})
    for path in (tmp_path / "quiz", tmp_path / "quiz/run.py"):
        project = lone_project(path, PARLOUR_PRELOAD=off, PARLOUR_SIZE="120x30", COLOUR="teal")
        assert (project.command.shown, project.size) == ("python3 run.py", (120, 30))
        assert (project.starts_cold, project.variables["COLOUR"]) == (True, "teal")


def test_its_routes(release, todays_routes):
    [source] = release.glob("app/**/web/application.py")
    offered = set(re.findall(r'(?:route|get)\("(/[^"]*)"', source.read_text("utf-8")))
    assert {"/", "/ws", "/healthz"} <= offered <= todays_routes


@pytest.mark.skipif(not CONTRACT.exists(), reason="../shared/contract.md is not here")
def test_all_that_the_contract_names(todays_routes):
    text = CONTRACT.read_text("utf-8")
    check_flags(text)
    routes = re.findall(r"`(?:GET )?(/[\w/]*)`", text)
    assert "/p/NAME/ws" in routes
    assert {route.replace("NAME", "<name>") for route in routes} <= todays_routes
    source = " ".join(file.read_text("utf-8") for file in ROOT.glob("app/**/*.py"))
    assert [name for name in re.findall(r"`(PARLOUR_\w+)`", text) if name not in source] == []
