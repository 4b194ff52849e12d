"""Follows a booked hand again from its stored sightings, once the dealer has said that it was another game."""

from dataclasses import replace

from feltwatch_engine.hand.reconcile import reconcile
from feltwatch_referee.cameras.recording.table_events import offers
from feltwatch_referee.following.constraints import constraints_of
from feltwatch_referee.following.follower import follow
from feltwatch_referee.storage import codec
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.table import Table


def follow_again(table: Table, hand_id: int, request: str) -> None:
    """Its events are part of the dealer's `request`, so one undo takes back both. The line-up stays as it is."""
    stored, packed = table.hands.load(hand_id), table.changes.store.pictures.sightings(hand_id)
    log = codec.decode_log(packed).on_table() if packed else None
    if log and stored.hand.closed and len(log.seats) >= 2 and log.seats.keys() <= stored.hand.seats.keys():
        hand = replace(stored.hand, closed=False)
        estimate = follow(log, constraints_of(hand), final=True)
        if events := [*reconcile(hand, estimate.explanation), *offers(hand, estimate)]:
            table.hands.append(stored, events, Origin("camera", request))
