"""The routes. Every link in a page is relative, so a proxy may put them all under a prefix."""

import gzip
import hashlib
import logging
import re
import secrets
from urllib.parse import quote

from flask import Flask, Response, abort, make_response, render_template, request
from flask_sock import Sock
from simple_websocket import Server
from werkzeug.middleware.proxy_fix import ProxyFix

from ..programs.hosted_programs import HostedPrograms
from ..visits.lobby import Lobby
from ..visits.visitor import Visitor
from . import client, stockfish, vendor
from .assets import Assets
from .config import Config
from .connection import SOCKET_OPTIONS, Connection
from .headers import security_headers, set_cookie
from .password import PASS_DAYS, PasswordCheck, TooManyGuesses
from .receiving import receive_piece
from .relay import serve_socket

PLAYER_COOKIE, PLAYER_DAYS = "parlour_player", 400
PASS_COOKIE = "parlour_pass"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
MAX_FORM_BYTES = 4096

log = logging.getLogger("parlour")


def create_application(config: Config, lobby: Lobby, programs: HostedPrograms) -> Flask:
    application = Flask(__name__, static_folder=None, template_folder=vendor.ROOT / "templates")
    application.config.update(SOCK_SERVER_OPTIONS=SOCKET_OPTIONS, MAX_CONTENT_LENGTH=MAX_FORM_BYTES)
    if config.behind_proxy:
        application.wsgi_app = ProxyFix(application.wsgi_app)  # type: ignore[method-assign]
    application.jinja_env.globals["stockfish_url"] = stockfish.SCRIPT_URL
    site = Site(config, lobby, programs)
    route, sockets = application.add_url_rule, Sock(application)
    route("/", view_func=site.page)
    route("/p/<name>/", view_func=site.page)
    route("/p/<name>", view_func=site.add_slash)
    route("/static/<version>/<path:name>", view_func=site.asset)
    route(f"{stockfish.URL_PREFIX}/<name>", view_func=site.stockfish)
    route("/healthz", view_func=site.health)
    route("/file", view_func=site.file, methods=["PUT"])
    route("/p/<name>/file", view_func=site.file, methods=["PUT"])
    sockets.route("/ws", endpoint="socket")(site.terminal)
    sockets.route("/p/<name>/ws", endpoint="project_socket")(site.terminal)
    if config.password:
        application.before_request(site.ask_password)
    application.before_request(site.guard_socket)
    application.after_request(site.add_headers)
    application.register_error_handler(404, site.not_found)
    return application


class Site:
    """The functions behind the routes, with what they share."""

    def __init__(self, config: Config, lobby: Lobby, programs: HostedPrograms) -> None:
        self._config = config
        self._lobby = lobby
        self._programs = programs
        self._assets = Assets()
        self._stockfish = stockfish.StockfishFiles()
        self._password = PasswordCheck(config.password)

    def page(self, name: str = "") -> Response:
        if not name and self._programs.is_class:
            return self._render("projects.html", programs=self._programs)
        if not (hosted := self._programs.get(name)):
            if not self._programs.is_class:
                abort(404)
            return self._render("projects.html", 404, programs=self._programs, lost=True)
        if not hosted.can_run and not hosted.is_in_use:
            return self._render("problem.html", 503, hosted=hosted, title=hosted.title)
        response = self._render("index.html", hosted=hosted, title=hosted.title)
        token = _player_token() or secrets.token_urlsafe(32)
        set_cookie(response, PLAYER_COOKIE, token, PLAYER_DAYS, self._config)
        return response

    def not_found(self, error: Exception) -> Response:
        return self._render("not_found.html", 404)

    def add_slash(self, name: str) -> Response:
        """Redirects /p/NAME to /p/NAME/. Flask's own redirect would lose a proxy's prefix."""
        return Response(status=308, headers={"Location": f"./{quote(name)}/"})

    def asset(self, version: str, name: str) -> Response:
        kind, data = self._assets.files.get(name) or abort(404)
        accepts_gzip = request.accept_encodings["gzip"] > 0
        response = Response(data if accepts_gzip else gzip.decompress(data), mimetype=kind)
        if accepts_gzip:
            response.headers["Content-Encoding"] = "gzip"
        is_current = version == self._assets.version
        lasting = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = lasting if is_current else "no-store"
        response.headers["Vary"] = "Accept-Encoding"
        return response

    def stockfish(self, name: str) -> Response:
        if not any(hosted.is_arcade for hosted in self._programs):
            abort(404)
        return self._stockfish.respond(name)

    def health(self) -> Response:
        text, status = ("stopping\n", 503) if self._lobby.is_closing else ("ok\n", 200)
        return Response(text, status, {"Cache-Control": "no-store"}, mimetype="text/plain")

    def terminal(self, socket: Server, name: str = "") -> None:
        if hosted := self._programs.get(name):
            serve_socket(Connection(socket), self._visitor(name), self._lobby, hosted)

    def file(self, name: str = "") -> Response:
        """Takes a piece of an upload, from a page that has both its visit's token and cookie."""
        hosted = self._programs.get(name) or abort(404)
        visit = self._lobby.find(request.headers.get("X-Session", ""), self._visitor(name), hosted)
        return receive_piece(visit or abort(404))

    def _visitor(self, name: str) -> Visitor:
        token = _player_token()
        scheme = "https" if client.is_secure(self._config) else "http"
        return Visitor(
            # The store holds only a hash, so a copy of it lets nobody in.
            player=token and hashlib.sha256(token.encode()).hexdigest()[:32],
            address=client.address(self._config),
            origin=f"{scheme}://{request.host}{request.script_root}"
            + (f"/p/{quote(name)}" if name else ""),
        )

    def ask_password(self) -> Response | None:
        """Shows the password form at the page's own URL, so that an invitation's #code is kept."""
        if request.endpoint in ("asset", "health", "add_slash"):
            return None
        address = client.address(self._config)
        if request.method == "POST":
            return self._check_password(request.form.get("password", ""), address)
        shown = request.cookies.get(PASS_COOKIE, "")
        try:
            if self._password.accepts(shown, address):
                return None
        except TooManyGuesses:  # The pass was not checked and may be good, so it is kept.
            return self._render("password.html", 401)
        response = self._render("password.html", 401)
        if shown:
            set_cookie(response, PASS_COOKIE, "", days=0, config=self._config)
        return response

    def _check_password(self, guess: str, address: str) -> Response:
        try:
            new_pass = self._password.pass_for(guess, address)
        except TooManyGuesses:
            refusal = "Too many wrong guesses from your network. Wait a minute, then try again."
            response = self._render("password.html", 429, refusal=refusal)
            response.headers["Retry-After"] = "60"
            return response
        if not new_pass:
            return self._render("password.html", 401, refusal="That is not the password.")
        response = Response(status=303, headers={"Location": "./"})
        set_cookie(response, PASS_COOKIE, new_pass, PASS_DAYS, self._config)
        return response

    def guard_socket(self) -> None:
        if request.endpoint not in ("socket", "project_socket"):
            return
        hosted = self._programs.get((request.view_args or {}).get("name", "")) or abort(404)
        origin = request.headers.get("Origin")
        if origin is not None and not client.is_own_page(origin, self._config):
            log.warning(
                "Refused a socket: its Origin is %a, but its Host is %a. "
                "A proxy must pass on Host, or set X-Forwarded-Host.",
                origin[:200],
                request.host[:200],
            )
            abort(403, "This socket is for this site's own page.")
        if not hosted.can_run and not hosted.is_in_use:
            abort(503, hosted.problems[0])
        if request.headers.get("Sec-WebSocket-Version") != "13" or (
            "Sec-WebSocket-Key" not in request.headers
        ):
            abort(400, "That is not a WebSocket handshake.")
        # simple-websocket would inflate a compressed frame before it checked the size.
        request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)

    def add_headers(self, response: Response) -> Response:
        sources = self._assets.foreign_sources
        response.headers.update(security_headers(self._config, sources, response.mimetype))
        return response

    def _render(self, template: str, status: int = 200, **values: object) -> Response:
        depth = request.path.count("/") - 1
        root = "/".join(".." for _ in range(depth)) or "."
        values = {"assets": self._assets, "root": root, "title": self._config.title, **values}
        response = make_response(render_template(template, **values), status)
        if template == "index.html" and request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), mtime=0))
            response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
        # Back shows a stored page, and must not show the password's form once it is passed.
        is_stored = template != "password.html"
        response.headers["Cache-Control"] = "private, no-cache" if is_stored else "no-store"
        return response


def _player_token() -> str:
    token = request.cookies.get(PLAYER_COOKIE, "")
    return token if TOKEN.fullmatch(token) else ""
