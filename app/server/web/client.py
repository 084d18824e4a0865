"""Who is making this request, and from which page."""

import ipaddress
from urllib.parse import urlsplit

from flask import request

from .config import Config

STANDARD_PORTS = (80, 443)
MAX_ADDRESS_LENGTH = 45
"""The most characters that an IP address can have."""
IPV6_NETWORK_BITS = 64


def address(config: Config) -> str:
    """The visitor's IP address. An IPv6 visitor has a whole /64 network, which counts as one."""
    from_proxy = request.headers.get(config.address_header) if config.address_header else None
    # Each proxy adds an address to a list, and only the last can be trusted. Even remote_addr may
    # hold several: Flask's Werkzeug does not split the list if the visitor put a quote mark in it.
    text = (from_proxy or request.remote_addr or "").rpartition(",")[2].strip()
    try:
        parsed = ipaddress.IPv6Address(text)
    except ValueError:  # It is IPv4, or no address at all.
        return text[:MAX_ADDRESS_LENGTH]
    network = ipaddress.IPv6Network((int(parsed), IPV6_NETWORK_BITS), strict=False)
    return str(parsed.ipv4_mapped or network)


def is_secure(config: Config) -> bool:
    """Whether the visitor came by HTTPS, which only a trusted proxy can tell us."""
    return config.behind_proxy and request.is_secure


def is_own_page(origin: str, config: Config) -> bool:
    """Whether the page that opened a WebSocket, which its Origin header names, is on this site."""
    try:
        site = urlsplit(origin.lower()).netloc
    except ValueError:
        return False
    # No page can put a header on a socket's handshake, so this one needs no trusted proxy.
    forwarded = request.headers.get("X-Forwarded-Host", "").partition(",")[0].strip()
    hosts = {request.host.lower(), forwarded.lower(), *config.codespace_hosts}
    hosts.discard("")
    # A proxy, such as nginx with $host, may pass on the host without its port. If this server is
    # on a standard port, the browser itself left the port out, so another port is another site.
    name, _, port = site.rpartition(":")
    lost_its_port = port.isdigit() and name in hosts and config.port not in STANDARD_PORTS
    return site in hosts or lost_its_port
