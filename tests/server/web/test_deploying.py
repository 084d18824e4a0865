"""Behind the proxies of the platforms."""

import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
from http.client import HTTPConnection

import pytest
import websocket

from app.server.terminal.program import Preload, Program
from app.server.terminal.warm import WarmParent
from app.server.web.config import read_config
from app.server.web.workers import KEEP_ALIVE_SECONDS
from tests.support import ROOT, clean_environment
from tests.support.nginx import Nginx
from tests.support.terminals import Socket

ADDRESS_HEADERS = ("CF-Connecting-IP", "X-Real-IP", "Fly-Client-IP")


@pytest.mark.parametrize(
    ("variable", "value", "header"),
    [
        ("RENDER", "true", "CF-Connecting-IP"),
        ("RAILWAY_ENVIRONMENT_NAME", "production", "X-Real-IP"),
        ("FLY_REGION", "lhr", "Fly-Client-IP"),
    ],
)
def test_a_platform_needs_nothing_set(serve, keep, tmp_path, variable, value, header):
    server = serve(PARLOUR_MAX_PER_ADDRESS=1, PARLOUR_PRELOAD="off", **{variable: value})
    sent = {"Host": "$http_host", "X-Forwarded-For": "$proxy_add_x_forwarded_for"}
    sent |= {"X-Forwarded-Proto": "https", header: "$http_x_really_from"}
    nginx = keep(Nginx(tmp_path, server.port, sent))

    def arrive(address, claimed):
        headers = {"X-Really-From": address, **dict.fromkeys(ADDRESS_HEADERS, claimed)}
        return keep(Socket(nginx.port, {}, header=headers))

    arrive("192.0.2.1", "192.0.2.7").await_prompt()
    arrive("192.0.2.2", "192.0.2.7").await_prompt()
    assert arrive("192.0.2.1", "192.0.2.8").control("ended")["reason"] == "address"
    assert "http://0.0.0.0" in server.log
    assert "last only until" not in server.log, "PARLOUR_DATA is set, and may be on a volume."


def test_a_platform_with_no_place_for_saves_is_warned(serve, tmp_path):
    server = serve(RAILWAY_ENVIRONMENT_NAME="production", PARLOUR_DATA="", XDG_DATA_HOME=tmp_path)
    assert "last only until the next restart" in server.log


@pytest.mark.parametrize(
    ("environ", "header"),
    [
        ({}, ""),
        ({"DYNO": "web.1"}, ""),
        ({"PARLOUR_BEHIND_PROXY": "1"}, ""),
        ({"RENDER": "true", "PARLOUR_BEHIND_PROXY": "0"}, ""),
        ({"PARLOUR_ADDRESS_HEADER": "X-Real-IP"}, "X-Real-IP"),
    ],
)
def test_an_address_header_is_trusted_elsewhere_only_when_told(environ, header):
    assert read_config(environ).address_header == header


def test_behind_a_router_an_idle_connection_outlasts_the_usual_keep_alive(serve, keep):
    connection = keep(HTTPConnection("127.0.0.1", serve("run.py", DYNO="web.1").port))
    connection.request("GET", "/healthz")
    connection.getresponse().read()
    assert select.select([connection.sock], [], [], KEEP_ALIVE_SECONDS + 1)[0] == []


def test_a_refused_origin_is_logged_with_both_values(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        server.connect({}, origin="https://games.example", host="inside.example")
    assert "Origin is 'https://games.example', but its Host is 'inside.example'" in server.log
    told = {"X-Forwarded-Host": "games.example"}
    server.connect({}, origin="https://games.example", header=told).await_prompt()


def test_in_a_codespace_either_header_may_say_localhost(serve):
    server = serve("run.py", CODESPACES="true", CODESPACE_NAME="fuzzy")
    public, local = f"fuzzy-{server.port}.app.github.dev", f"localhost:{server.port}"
    server.connect({}, origin=f"http://{local}", host=public).await_prompt()
    server.connect({}, origin=f"https://{public}", host=local).await_prompt()
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        server.connect({}, origin=f"https://other-{server.port}.app.github.dev", host=local)


def test_framing_is_refused_unless_a_site_is_named(server):
    page = server.get("/")
    assert page.getheader("X-Frame-Options") == "DENY"
    assert page.getheader("Content-Security-Policy").endswith("frame-ancestors 'none'")
    pasted = {"PARLOUR_EMBED": "https://Ann.github.io/portfolio/, bob.example"}
    assert read_config(pasted).embedders == ("https://ann.github.io", "bob.example")


def test_every_platform_is_asked_for_the_same_python():
    version = (ROOT / ".python-version").read_text().strip()
    assert (ROOT / "runtime.txt").read_text().strip() == f"python-{version}"
    assert (ROOT / "Dockerfile").read_text().startswith(f"FROM python:{version}-")


@pytest.mark.parametrize(("status", "is_deployed"), [(0, True), (1, True), (2, False)])
def test_renders_build_command_stops_only_if_nothing_can_run(status, is_deployed):
    guide = (ROOT / "docs/deploying.md").read_text("utf-8")
    command = re.search(r"Build command \| `(.*?)`", guide)[1].replace("\\|", "|")
    stand_ins = f"pip() {{ :; }}; parlour() {{ return {status}; }}; "
    assert (subprocess.run(["sh", "-c", stand_ins + command]).returncode == 0) == is_deployed


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("setpriv"), reason="Needs root on Linux.")
def test_the_image_serves_as_its_own_user_and_can_write_to_a_volume_of_roots():
    with tempfile.TemporaryDirectory() as folder:  # Only root may look into pytest's own folders.
        os.chmod(folder, 0o755)
        shutil.chown(script := shutil.copy(ROOT / "bin/docker_start", folder), "nobody")
        os.mkdir(volume := f"{folder}/volume")
        command = ["sh", script, "sh", "-c", 'touch "$PARLOUR_DATA/saves" && id -un']
        result = subprocess.run(
            command, env=clean_environment(PARLOUR_DATA=volume), capture_output=True, text=True
        )
    assert (result.stdout, result.stderr) == ("nobody\n", "")


def test_on_macos_sessions_start_cold(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    program = Program((), "", {}, 0, (80, 24), Preload(("json",), may_be_own=False), "")
    parent = WarmParent(program, reaper=None, watchdog=None)
    parent.begin()
    assert not parent.is_warming
