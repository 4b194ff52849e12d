"""Makes and compares the keys that let devices in."""

import secrets


def new_key() -> str:
    return secrets.token_hex(16)


def is_same(given: str, secret: str) -> bool:
    """It takes as long wherever they differ."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
