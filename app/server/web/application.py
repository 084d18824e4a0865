"""The routes."""

import gzip
import hashlib
import ipaddress
import re
import secrets
from urllib.parse import urlsplit

from flask import Flask, Response, abort, make_response, render_template, request
from flask_sock import Sock
from simple_websocket import Server

from ..programs.hosted import Hosted
from ..visits.lobby import Lobby
from ..visits.visitor import Visitor
from . import vendor
from .assets import Assets
from .config import Config
from .connection import SOCKET_OPTIONS, Connection
from .relay import serve_socket

COOKIE = "parlour_player"
COOKIE_SECONDS = 400 * 24 * 60 * 60
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


def create_application(config: Config, lobby: Lobby, hosted: Hosted) -> Flask:
    application = Flask(__name__, static_folder=None, template_folder=vendor.ROOT / "templates")
    application.config["SOCK_SERVER_OPTIONS"] = SOCKET_OPTIONS
    assets = Assets()

    def is_secure() -> bool:
        return config.behind_proxy and request.headers.get("X-Forwarded-Proto") == "https"

    @application.before_request
    def guard_socket() -> None:
        if request.endpoint != "terminal":
            return
        origin = request.headers.get("Origin")
        if origin is not None and not _is_own(origin, request.host):
            abort(403, "This socket is for this site's own page.")
        if request.headers.get("Sec-WebSocket-Version") != "13" or (
            "Sec-WebSocket-Key" not in request.headers
        ):
            abort(400, "That is not a WebSocket handshake.")
        # simple-websocket would inflate a compressed frame before it checked the size.
        request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)

    @application.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        # xterm.js needs inline styles.
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'self'{assets.foreign_sources}; "
            f"style-src 'self' 'unsafe-inline'{assets.foreign_sources}; img-src data:; "
            "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        if is_secure():
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        return response

    @application.get("/")
    def page() -> Response:
        command = " ".join(["python3", *config.program.command[1:]])
        html = render_template("index.html", assets=assets, command=command, title=config.title)
        response = make_response(html)
        response.headers["Cache-Control"] = "private, no-cache"
        token = _player_token() or secrets.token_urlsafe(32)
        response.set_cookie(
            COOKIE, token, COOKIE_SECONDS, secure=is_secure(), httponly=True, samesite="Lax"
        )
        return response

    @application.get("/static/<version>/<path:name>")
    def asset(version: str, name: str) -> Response:
        kind, data = assets.files.get(name) or abort(404)
        is_taken = request.accept_encodings["gzip"] > 0
        response = Response(data if is_taken else gzip.decompress(data), mimetype=kind)
        if is_taken:
            response.headers["Content-Encoding"] = "gzip"
        lasting = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = lasting if version == assets.version else "no-store"
        response.headers["Vary"] = "Accept-Encoding"
        return response

    @application.get("/healthz")
    def health() -> Response:
        text, status = ("stopping\n", 503) if lobby.is_closing else ("ok\n", 200)
        return Response(text, status, {"Cache-Control": "no-store"}, mimetype="text/plain")

    def terminal(socket: Server) -> None:
        token = _player_token()
        visitor = Visitor(
            # The store holds only a hash, so a copy of it lets nobody in.
            player=token and hashlib.sha256(token.encode()).hexdigest()[:32],
            address=_address(config),
            origin=f"{'https' if is_secure() else 'http'}://{request.host}",
        )
        serve_socket(Connection(socket), visitor, lobby, hosted)

    Sock(application).route("/ws")(terminal)
    return application


def _is_own(origin: str, host: str) -> bool:
    try:
        return urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False


def _player_token() -> str:
    token = request.cookies.get(COOKIE, "")
    return token if TOKEN.fullmatch(token) else ""


def _address(config: Config) -> str:
    """Only the last hop was written by the proxy. An IPv6 visitor has a whole /64 to pick from."""
    forwarded = request.headers.get("X-Forwarded-For", "") if config.behind_proxy else ""
    text = forwarded.rpartition(",")[2].strip() or request.remote_addr or ""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text[:45]
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
