"""Opens a listening socket on a port that no other program has."""

import socket

from feltwatch_engine.errors import InputError

HOST_ONLY = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
_PROBE_TIMEOUT = 0.25  # seconds to wait on loopback; Windows takes two to refuse a connection


def phone_port(port: int) -> int:
    """The encrypted port for phones, which goes with the dashboard's. 0 is any free one."""
    return port + 1 if 0 < port < 65535 else 0


def _is_in_use(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(_PROBE_TIMEOUT)
        return probe.connect_ex((HOST_ONLY, port)) == 0


def listen(port: int, lan: bool = False) -> socket.socket:
    """The port is tried first: Windows and macOS let one program have it on loopback and another on every network."""
    if port and _is_in_use(port):
        raise InputError(f"port {port} is in use: stop the program that has it, or choose another with --port")
    try:
        return socket.create_server((EVERY_NETWORK if lan else HOST_ONLY, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        raise InputError(
            f"port {port} is in use or not allowed (error {error.errno}): choose another with --port"
        ) from None
