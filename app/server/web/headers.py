"""What responses tell the browser to allow, and how cookies are set."""

from datetime import timedelta

from flask import Response, request

from .client import is_secure
from .config import Config

SUBRESOURCES = ("text/javascript", "text/css")
WORKER_POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval'; connect-src 'self'"


def security_headers(config: Config, foreign_sources: str, kind: str | None) -> dict[str, str]:
    """The headers for a response of that MIME type. Scripts and styles need only a few."""
    headers = {"X-Content-Type-Options": "nosniff", "Cross-Origin-Resource-Policy": "same-origin"}
    if is_secure(config):
        headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.endpoint == "stockfish":
        # A worker has its own script's policy, so the page's need not allow WebAssembly.
        return headers | {"Content-Security-Policy": WORKER_POLICY}
    if kind in SUBRESOURCES:
        return headers
    ancestors = " ".join(config.embedders) or "'none'"
    headers |= {
        "Referrer-Policy": "no-referrer",
        "Cross-Origin-Opener-Policy": "same-origin",
        "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
        # xterm.js needs inline styles.
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self'{foreign_sources}; "
            f"style-src 'self' 'unsafe-inline'{foreign_sources}; img-src data:; "
            f"connect-src 'self'{foreign_sources}; base-uri 'none'; "
            f"form-action 'self'; frame-ancestors {ancestors}"
        ),
    }
    if not config.embedders:
        headers["X-Frame-Options"] = "DENY"
    return headers


def set_cookie(response: Response, name: str, value: str, days: int, config: Config) -> None:
    """Sets a cookie. In another site's frame it is partitioned, or the browser would drop it."""
    is_framed = bool(config.embedders) and request.headers.get("Sec-Fetch-Dest") == "iframe"
    response.set_cookie(
        name,
        value,
        timedelta(days),
        secure=is_framed or is_secure(config),
        httponly=True,
        samesite="None" if is_framed else "Lax",
        partitioned=is_framed,
    )
