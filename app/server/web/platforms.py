"""The hosting platforms that are known by a variable that they set."""

from collections.abc import Mapping
from typing import NamedTuple

SET_DATABASE_URL = (
    "set DATABASE_URL to a PostgreSQL database, or PARLOUR_DATA to a folder on a disk that lasts."
)


class Platform(NamedTuple):
    """A hosting company's service, and how it differs from the others."""

    variable: str
    address_header: str
    """Where its proxy puts the visitor's address. Empty for the last hop of X-Forwarded-For."""
    how_to_keep_saves: str = SET_DATABASE_URL
    has_volumes: bool = True
    """Whether it offers a disk that outlasts a restart."""


ADD_HEROKU_POSTGRES = "add PostgreSQL: heroku addons:create heroku-postgresql:essential-0"
HEROKU = Platform("DYNO", "", ADD_HEROKU_POSTGRES, has_volumes=False)
PLATFORMS = (
    HEROKU,
    Platform("RENDER", "CF-Connecting-IP"),
    Platform("RAILWAY_ENVIRONMENT_NAME", "X-Real-IP"),
    Platform("FLY_REGION", "Fly-Client-IP"),
)


def find_platform(environ: Mapping[str, str]) -> Platform | None:
    return next((platform for platform in PLATFORMS if platform.variable in environ), None)


def codespace_hosts(environ: Mapping[str, str], port: int) -> frozenset[str]:
    """The hosts that count as our own in a GitHub Codespace, which rewrites Origin or Host."""
    if environ.get("CODESPACES") != "true":
        return frozenset()
    domain = environ.get("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN", "app.github.dev")
    forwarded = f"{environ.get('CODESPACE_NAME')}-{port}.{domain}"
    return frozenset({f"localhost:{port}", f"127.0.0.1:{port}", forwarded.lower()})
