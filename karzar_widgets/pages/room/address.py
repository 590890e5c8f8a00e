"""Where a phone finds this server."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit


def join_address(browser_address: str) -> str | None:
    """The teacher's own address is right behind any proxy, unless it is one that only this computer has."""
    return next(filter(_is_shared, (browser_address, os.environ.get("KARZAR_JOIN_URL", ""))), None)


def _is_shared(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return False
    try:
        host = ip_address(parts.hostname)
    except ValueError:
        return parts.hostname.rpartition(".")[2] != "localhost"
    return not (host.is_loopback or host.is_unspecified)
