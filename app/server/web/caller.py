"""Who is making this request, and from which page."""

import ipaddress
from urllib.parse import urlsplit

from flask import request

from .config import Config

STANDARD_PORTS = (80, 443)


def address(config: Config) -> str:
    """An IPv6 visitor has a whole /64 to pick from, so that counts as one address."""
    told = request.headers.get(config.address_header) if config.address_header else None
    # After a stray quote from the visitor, Werkzeug takes several hops for one.
    text = (told or request.remote_addr or "").rpartition(",")[2].strip()
    try:
        parsed = ipaddress.IPv6Address(text)
    except ValueError:
        return text[:45]
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def is_secure(config: Config) -> bool:
    return config.behind_proxy and request.is_secure


def is_own_page(origin: str, config: Config) -> bool:
    try:
        site = urlsplit(origin.lower()).netloc
    except ValueError:
        return False
    # No page can put a header on a socket's handshake, so this one needs no trusted proxy.
    forwarded = request.headers.get("X-Forwarded-Host", "").partition(",")[0].strip()
    hosts = {request.host.lower(), forwarded.lower(), *config.codespace_hosts} - {""}
    # nginx's $host drops the port. A browser does so only for the standard ones.
    name, _, port = site.rpartition(":")
    lost_its_port = port.isdigit() and name in hosts and config.port not in STANDARD_PORTS
    return site in hosts or lost_its_port
