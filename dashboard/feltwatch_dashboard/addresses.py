"""This machine's network addresses and host names."""

import socket
import time
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "virtual", "vmware", "tun", "tailscale", "wg")
_RECHECK_AFTER = 5  # seconds; a laptop may change networks mid-game


@lru_cache(maxsize=1)
def _addresses(_period: int) -> list[str]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                ranked.append((address.is_link_local, virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(ranked)]


def lan_addresses() -> list[str]:
    """This machine's addresses. The one that a phone is likeliest to reach comes first."""
    return _addresses(int(time.monotonic() // _RECHECK_AFTER))


def is_own_name(host: str | None) -> bool:
    name = socket.gethostname().lower().removesuffix(".local")
    return host in (name, f"{name}.local") or host in lan_addresses()
