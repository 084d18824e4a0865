"""Who is making this request, and from which page."""

import ipaddress
from urllib.parse import urlsplit

from flask import request

from .config import Config

STANDARD_PORTS = (80, 443)
MAX_ADDRESS_LENGTH = 45
IPV6_NETWORK_BITS = 64


def address(config: Config) -> str:
    """The visitor's IP address. An IPv6 visitor has a whole /64 network, which counts as one."""
    told = request.headers.get(config.address_header) if config.address_header else None
    # After a stray quote from the visitor, Werkzeug takes several hops for one.
    text = (told or request.remote_addr or "").rpartition(",")[2].strip()
    try:
        parsed = ipaddress.IPv6Address(text)
    except ValueError:
        return text[:MAX_ADDRESS_LENGTH]
    network = ipaddress.IPv6Network((int(parsed), IPV6_NETWORK_BITS), strict=False)
    return str(parsed.ipv4_mapped or network)


def is_secure(config: Config) -> bool:
    return config.behind_proxy and request.is_secure


def is_own_page(origin: str, config: Config) -> bool:
    """Whether a socket's Origin header names this site, and not one that wants to borrow it."""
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
