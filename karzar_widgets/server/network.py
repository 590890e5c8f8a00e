"""The addresses at which phones may reach this machine, read from its interfaces."""

import re
import socket
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

import psutil

EVERY_INTERFACE = ("", "0.0.0.0", "::")
# Containers, virtual machines, tunnels and Bluetooth, as Linux, macOS and Windows name them.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|cni|podman|tun|tap|utun|wg|zt|ppp|ipsec|awdl|llw)"
    r"|vethernet|vmnet|vmware|virtualbox|vbox|vpn|tailscale|zerotier|wireguard|warp|bluetooth",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless", re.IGNORECASE)
# Windows calls VirtualBox's adapter just "Ethernet 2".
VIRTUALBOX = ip_network("192.168.56.0/24")
# What routers hand out, commonest first.
HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Address(NamedTuple):
    host: str
    interface: str = ""


def addresses_of(host: str) -> list[Address]:
    """Where a server that listens on `host` is, likeliest first. With no network the list is empty."""
    if host not in EVERY_INTERFACE:
        return [Address(host)]
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        Address(entry.address, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name not in down and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, bool, bool, int]:
    number = IPv4Address(address.host)
    home = next((at for at, network in enumerate(HOME_NETWORKS) if number in network), len(HOME_NETWORKS))
    is_virtual = bool(VIRTUAL.search(address.interface)) or number in VIRTUALBOX
    # A link-local address means that no router answered.
    return number.is_link_local, is_virtual, not WIRELESS.search(address.interface), home


def url_of(host: str, port: int, base_url: str) -> str:
    shown = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{port}{base_url}"


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")
