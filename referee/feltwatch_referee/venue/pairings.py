"""The keys of phones, by post. A post is a table's camera, or a phone that the host has confirmed."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.settings import Setting
from feltwatch_referee.venue.secret import is_same, new_key


@dataclass(frozen=True)
class Pairing:
    """A phone's key. A camera's has the `sender` that took it up, and the rest are for a phone that was confirmed."""

    key: str
    sender: str | None = None
    player: int | None = None
    deals: bool = False
    confirmed: float = 0


@dataclass(frozen=True)
class PhoneRequest:
    """A phone says whose it is, or asks to deal, or both. It shows the `number`, so the host can tell it from another.

    It `replaces` the phone that this player has now.
    """

    id: str
    number: int
    name: str | None
    is_new: bool
    deals: bool
    replaces: bool


@dataclass(frozen=True)
class WaitingPhone:
    """A request, with the digest of the key that it is for, and the network address that it came from."""

    request: PhoneRequest
    digest: str
    address: str


class Unpaired(InputError):
    """The key is not good for this."""


class PostTaken(InputError):
    """The key is good, but another phone has it."""


class Pairings:
    """A camera's key belongs to the first phone that sends with it, so only the host can put another in its place."""

    def __init__(self, saved: Setting[dict[str, Pairing]], lock: "threading.RLock") -> None:
        self._saved, self._pairings, self._lock = saved, saved.get(), lock
        self.contested = set[str]()  # posts that a second phone has tried to take
        self.waiting: list[WaitingPhone] = []  # for the host's answer; they are never stored

    @property
    def all(self) -> Mapping[str, Pairing]:
        return self._pairings

    def pairing(self, post: str) -> Pairing | None:
        return self._pairings.get(post)

    def save(self, post: str, pairing: Pairing | None) -> None:
        with self._lock:
            pairings = {name: kept for name, kept in (self._pairings | {post: pairing}).items() if kept}
            self._pairings = pairings
            self._saved.set_at_once(pairings)
            self.contested.discard(post)

    def invite(self, post: str) -> None:
        """Makes a new key, which shuts out whoever held the old."""
        self.save(post, Pairing(new_key()))

    def revoke(self, post: str) -> None:
        self.save(post, None)

    def admit(self, key: str, sender: str, serves: Callable[[str], bool], unpaired: str, taken: str) -> str:
        """A phone's post, if the caller `serves` it. `sender` is the name that its page made up, and keeps.

        The last two are the words for each refusal.
        """
        post, pairing = next(((p, known) for p, known in self._pairings.items() if is_same(key, known.key)), ("", None))
        if pairing is None or not serves(post):
            raise Unpaired(unpaired)
        if pairing.sender is None:
            with self._lock:
                if self.pairing(post) == pairing:
                    self.save(post, Pairing(key, sender))
            return self.admit(key, sender, serves, unpaired, taken)
        if not is_same(sender, pairing.sender):
            self.contested.add(post)
            raise PostTaken(taken)
        return post
