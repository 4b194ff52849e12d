"""The codes and keys that let other devices in, and the limit on guessing them."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from enum import Enum
from math import ceil

from werkzeug.exceptions import Forbidden, TooManyRequests

from feltwatch_referee.storage.settings import Setting
from feltwatch_referee.venue.secret import is_same, new_key

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and no I or O to misread
CODE_LENGTH = 4  # letters: quick to type, and too many to guess within the limits below
_EACH_DEVICE = (5, 60.0)  # wrong tries, and in how many seconds: enough for a typing slip
_ALL_DEVICES = (30, 600.0)  # the same over all devices, since one person may have many addresses
_OLD_KEYS_KEPT = 50  # old keys of each role, so that whoever comes with one can be told why it fails


class Role(Enum):
    """Who is asking."""

    STRANGER = "stranger"
    VIEWER = "viewer"
    STREAM = "stream"
    DEALER = "dealer"


KEYED = (Role.VIEWER, Role.STREAM)  # the dealer has no shared key: each phone that deals has its own


class Keys:
    """The secrets that many devices share.

    The short code is only exchanged for the viewers' long key. No cookie holds it, so every guess at it is counted.
    """

    def __init__(self, saved: Setting[dict[str, str]], clock: Callable[[], float] = time.monotonic) -> None:
        self._saved, self._clock, self._lock = saved, clock, threading.Lock()
        self._wrong: deque[tuple[float, str]] = deque()
        self._secrets = saved.get()
        if not self._secrets:
            self.renew(*KEYED)
        if "signing" not in self._secrets:
            self._save({"signing": new_key()})

    def _save(self, changed: dict[str, str]) -> None:
        self._secrets = self._secrets | changed
        self._saved.set_at_once(self._secrets)

    @property
    def signing_key(self) -> str:
        """Signs the links to videos. It is never sent anywhere, and changes with the viewers' code."""
        return self._secrets["signing"]

    @property
    def phones_are_on(self) -> bool:
        """The choice is stored with the keys, so that a restored backup, which drops them, lets nobody in."""
        return self._secrets.get("phones") == "on"

    def remember_phones(self, on: bool) -> None:
        with self._lock:
            self._save({"phones": "on" if on else "off"})

    @property
    def code(self) -> str:
        return self._secrets["code"]

    def key(self, role: Role) -> str:
        return self._secrets[role.value]

    def renew(self, *roles: Role) -> None:
        """Makes new keys, which shuts out every device that holds the old ones."""
        fresh = {role.value: new_key() for role in roles}
        if Role.VIEWER in roles:
            fresh["code"] = "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))
            fresh["signing"] = new_key()
        with self._lock:
            for role in (role for role in roles if role.value in self._secrets):
                fresh[f"ended-{role.value}"] = " ".join([self.key(role), *self._old_keys(role)][:_OLD_KEYS_KEPT])
            self._save(fresh)

    def role_of(self, key: str, *among: Role) -> Role | None:
        return next((role for role in among if is_same(key, self.key(role))), None)

    def _old_keys(self, role: Role) -> list[str]:
        return self._secrets.get(f"ended-{role.value}", "").split()

    def former_role(self, key: str) -> Role | None:
        """The role that a key gave before the host changed it."""
        return next((role for role in KEYED if key in self._old_keys(role)), None)

    def _refuse_if_over(self, limit: tuple[int, float], device: str | None = None) -> None:
        tries, period = limit
        waits = [when + period - self._clock() for when, who in self._wrong if device in (None, who)]
        if len(waits) >= tries and (wait := ceil(waits[-tries])) > 0:
            raise TooManyRequests(f"too many wrong codes: scan the QR code, or try again in {wait} s", retry_after=wait)

    def redeem(self, text: str, device: str) -> Role:
        """The role that the short code or the viewers' key gives.

        A long key works even while guessing is locked out, so nobody can shut the others out.
        """
        with self._lock:
            if role := self.role_of(text.strip().lower(), Role.VIEWER):
                return role
            while self._wrong and self._wrong[0][0] < self._clock() - _ALL_DEVICES[1]:
                self._wrong.popleft()
            self._refuse_if_over(_ALL_DEVICES)
            self._refuse_if_over(_EACH_DEVICE, device)
            if is_same("".join(text.upper().split()), self.code):
                return Role.VIEWER
            self._wrong.append((self._clock(), device))
            raise Forbidden("that is not the code: ask the host to show it")
