"""Checks that a data folder agrees with itself, and names each difference. It changes nothing."""

import json
import logging
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.payout import Payout
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import Ruling, rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.people import People
from feltwatch_engine.session_events import replay_session
from feltwatch_engine.text import listing
from feltwatch_referee.storage import codec
from feltwatch_referee.storage.codec import Damaged
from feltwatch_referee.storage.database import explain
from feltwatch_referee.storage.lines import ledger_lines
from feltwatch_referee.storage.records import HandRecord, hand_record
from feltwatch_referee.storage.store import HandRow, Store

_RESULT = (
    "status",
    "game",
    "board",
    "second_board",
    "third_board",
    "shown",
    "high",
    "low",
    "points",
    "payouts",
    "net",
    "bounty",
)
DifferenceKind = Literal["database", "events", "booking", "ledger", "picture", "bug"]
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Difference:
    """One thing that `verify` found, and where."""

    kind: DifferenceKind
    text: str
    session: int | None = None
    hand: int | None = None  # its number in the session


def _booked_lines(hand: Hand, record: HandRecord) -> Counter[tuple[int, str]]:
    """The ledger rows that a booking calls for."""
    seat, scale = {seat.label: seat.number for seat in hand.seats.values()}, 10**hand.stakes.currency.digits
    if strangers := {*record["points"], *record.get("net", {}), *record.get("bounty", {})} - seat.keys():
        raise Damaged(f"its booking names {min(strangers)!r}, which is no seat of this hand")
    points = {seat[label]: codec.decode_amount(amount) for label, amount in record["points"].items()}
    net, bounty = (
        {seat[label]: int(codec.decode_amount(amount) * scale) for label, amount in amounts.items()}
        for amounts in (record.get("net", {}), record.get("bounty", {}))
    )
    ruling = Ruling("ruled", "showdown", points=points, payout=Payout([], {}, net), bounty=bounty)
    return _summed(ledger_lines(hand, ruling))


def _summed(lines: list[tuple[int, str, Fraction]]) -> Counter[tuple[int, str]]:
    totals: Counter[tuple[int, str]] = Counter()
    for player, unit, amount in lines:
        totals.update({(player, unit): amount})
    return totals


def check_booking(store: Store, row: HandRow) -> Iterator[tuple[DifferenceKind, str]]:
    hand, record = replay_hand(store.entries(row.id)), store.record(row.id)
    for refusal in hand.unexplained:
        yield "bug", f"{refusal}. No undo explains that: an earlier event is missing or altered, or Feltwatch has a bug"
    if hand.closed != (record is not None):
        yield (
            "booking",
            "its events end it, but it is not booked" if hand.closed else "booked, but its events never end it",
        )
    if record is None:
        return
    replayed = hand_record(hand, rule(hand))
    for key in (key for key in _RESULT if hand.closed and replayed.get(key) != record.get(key)):
        booked, again = (json.dumps(source.get(key), ensure_ascii=False) for source in (record, replayed))
        yield "booking", f"{key} is booked as {booked}, and its events give {again}"
    if hand.closed and replayed["players"].keys() != record["players"].keys():  # names may have changed since
        yield "booking", f"it is booked with {listing(list(record['players']))} dealt in, and its events give others"
    due, held, names = _booked_lines(hand, record), _summed(store.lines(row.id)), People(store.players()).names
    for player, unit in sorted(line for line in due.keys() | held.keys() if due[line] != held[line]):
        has = f"{held[player, unit]} {unit} for {names.get(player, f'player {player}')}"
        yield "ledger", f"the ledger has {has}, and the booking calls for {due[player, unit]}"


def _check_pictures(store: Store, row: HandRow) -> Iterator[tuple[DifferenceKind, str]]:
    for kept, fault in store.pictures.faults(row.id):
        yield "picture", f"picture {kept.id} ({kept.caption}) {fault}"


def _check_session(store: Store, session: int) -> Iterator[tuple[DifferenceKind, str]]:
    replay_session(store.session_entries(session))
    yield from ()


def _check_file(store: Store, acknowledged: int) -> Iterator[tuple[DifferenceKind, str]]:
    yield from (("database", fault) for fault in store.structural_faults())
    if (lost := acknowledged - store.last_seq()) > 0:
        yield "database", f"the last {lost} events that were acknowledged are missing"


def _guarded(check: Callable[[], Iterator[tuple[DifferenceKind, str]]], *place: int) -> Iterator[Difference]:
    """Runs one check. If it cannot finish, that is one more difference, and the rest are still checked."""
    try:
        for kind, text in check():
            yield Difference(kind, text, *place)
    except sqlite3.Error as error:
        yield Difference("database", explain(error), *place)
    except InputError as error:
        yield Difference("events", f"cannot be replayed: {error}", *place)
    except Exception as error:
        _log.exception("verify failed")
        yield Difference(
            "bug", f"the check itself failed with {error!r}. That is a bug in Feltwatch: please report it", *place
        )


def verify(store: Store, acknowledged: int = 0) -> Iterator[Difference]:
    """Every difference. Give a `trusting` store, so that an altered row is also described by what it changes."""
    yield from _guarded(partial(_check_file, store, acknowledged))
    for session in reversed(store.sessions()):
        yield from _guarded(partial(_check_session, store, session.id), session.id)
    for row in store.hands():
        for check in (check_booking, _check_pictures):
            yield from _guarded(partial(check, store, row), row.session, row.number)
