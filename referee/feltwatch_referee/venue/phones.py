"""Whose phone is whose. A phone asks, the host confirms, and it is remembered until the host forgets it."""

import hashlib
import secrets
import time
from dataclasses import dataclass, replace

from feltwatch_engine.errors import InputError
from feltwatch_referee.table.line_up_actions import player_called, player_name
from feltwatch_referee.venue.pairings import Pairing, PhoneRequest, WaitingPhone
from feltwatch_referee.venue.secret import is_same, new_key
from feltwatch_referee.venue.venue import Venue

_POST = "phone:"  # begins the post of each remembered phone, which tells it from a table's camera
_MOST_WAITING = 20  # requests, so that nobody can bury the dealer's screen
_MOST_FROM_ONE = 3  # requests from one network address
_NUMBERS = range(10, 100)


@dataclass(frozen=True)
class KnownPhone:
    """A phone that the host has confirmed. One that only `deals` has no `player` and no `name`."""

    id: str
    player: int | None
    name: str | None
    deals: bool
    confirmed: float


def _digest(key: str) -> str:
    """Only this is stored, so a backup gives nobody a phone's key."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Phones:
    """A player has one phone, so confirming another forgets the one before."""

    def __init__(self, venue: Venue) -> None:
        self._pairings, self._books, self._changes = venue.pairings, venue.books, venue.changes

    def _remembered(self) -> dict[str, Pairing]:
        return {post: kept for post, kept in self._pairings.all.items() if post.startswith(_POST)}

    def _known(self, post: str, kept: Pairing) -> KnownPhone:
        people = self._books.people
        player = people.person(kept.player) if kept.player and kept.player in people else None
        name = people.name(player) if player else None
        return KnownPhone(post.removeprefix(_POST), player, name, kept.deals, kept.confirmed)

    def known(self) -> list[KnownPhone]:
        return [self._known(post, kept) for post, kept in self._remembered().items()]

    def with_key(self, key: str) -> KnownPhone | None:
        """It takes no lock, so that no poll waits."""
        digest = _digest(key)
        return next((self._known(p, kept) for p, kept in self._remembered().items() if is_same(digest, kept.key)), None)

    def request_of(self, key: str) -> PhoneRequest | None:
        digest = _digest(key)
        return next((phone.request for phone in self._pairings.waiting if is_same(digest, phone.digest)), None)

    def _phones_of(self, player: int | None) -> list[KnownPhone]:
        return [phone for phone in self.known() if player and phone.player == self._books.people.person(player)]

    def _keep_waiting(self, waiting: list[WaitingPhone]) -> None:
        self._pairings.waiting = waiting
        self._changes.publish()

    def ask(self, name: str | None, deals: bool, address: str, earlier_key: str = "") -> str:
        """Asks the host, in place of this phone's last request. Returns a key that works once it is confirmed."""
        if name is None and not deals:
            raise InputError("choose your name, or type it")
        with self._changes.lock:
            player = None if name is None else self._books.people.known_as(name := player_name(name))
            others = [phone for phone in self._pairings.waiting if phone.digest != _digest(earlier_key)]
            if len(others) >= _MOST_WAITING or sum(phone.address == address for phone in others) >= _MOST_FROM_ONE:
                raise InputError("too many phones are waiting: ask the host to answer them first")
            request = PhoneRequest(
                id=new_key(),
                number=secrets.choice([n for n in _NUMBERS if all(n != phone.request.number for phone in others)]),
                name=self._books.people.name(player) if player else name,
                is_new=name is not None and player is None,
                deals=deals,
                replaces=bool(self._phones_of(player)),
            )
            self._keep_waiting([*others, WaitingPhone(request, _digest(key := new_key()), address)])
            return key

    def answer(self, request: str, confirm: bool) -> None:
        """Confirming a new name adds that player, without a seat."""
        with self._changes.lock:
            asking = next((phone for phone in self._pairings.waiting if phone.request.id == request), None)
            if asking is None:
                raise InputError("that phone is no longer waiting")
            if confirm:
                self._remember(asking)
            self._keep_waiting([phone for phone in self._pairings.waiting if phone is not asking])

    def _remember(self, asking: WaitingPhone) -> None:
        request, player = asking.request, None
        if request.name:
            with self._changes.transaction():
                player = player_called(self._books, request.name)
        for earlier in self._phones_of(player):
            self.forget(earlier.id)
        self._pairings.save(_POST + request.id, Pairing(asking.digest, None, player, request.deals, time.time()))

    def refuse_all(self) -> None:
        with self._changes.lock:
            self._keep_waiting([])

    def let_deal(self, phone: str, deals: bool) -> None:
        with self._changes.lock:
            if (kept := self._pairings.pairing(_POST + phone)) is None:
                raise InputError("that phone has been forgotten")
            # A phone that is nobody's is remembered only for dealing.
            self._pairings.save(_POST + phone, replace(kept, deals=deals) if deals or kept.player else None)

    def forget(self, phone: str) -> None:
        self._pairings.revoke(_POST + phone)
