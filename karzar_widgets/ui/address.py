"""The address of the app that other people can open."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit


def shared_address(browser_address: str) -> str | None:
    """Takes `Storage.address`, and gives `None` if only this computer can reach the app.

    The browser's own address comes first, since it is right behind any proxy.
    """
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
