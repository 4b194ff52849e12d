"""The API for one table: it gives the table's state, and takes the dealer's actions."""

from dataclasses import replace

from flask import Blueprint, request

from feltwatch_dashboard.access import allow, is_host_machine
from feltwatch_dashboard.exchange import ID, typed, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee, venue
from feltwatch_referee.exchange.ohh_export import why_no_ohh
from feltwatch_referee.exchange.phh_export import why_no_phh
from feltwatch_referee.exchange.pokerstars_export import why_no_pokerstars
from feltwatch_referee.storage.records import FinishedHand
from feltwatch_referee.table.status import Trouble
from feltwatch_referee.venue.commands import Command
from feltwatch_referee.views.public import PublicState
from feltwatch_referee.views.state import DealerState

blueprint = Blueprint("table", __name__, url_prefix="/api")


@blueprint.get("/state")
@allow(Role.DEALER)
@typed
def state() -> DealerState | None:
    return unless_unchanged(referee().snapshots.dealer)


@blueprint.get("/public-state")
@allow(Role.VIEWER)
@typed
def public_state() -> PublicState | None:
    return unless_unchanged(referee().snapshots.public)


@blueprint.get("/hands")
@allow(Role.DEALER)
@typed
def hands() -> list[FinishedHand]:
    return referee().archive.finished_hands()


@blueprint.get(f"/hands/<{ID}:hand>/state")
@allow(Role.DEALER)
@typed
def hand_state(hand: int) -> DealerState | None:
    with venue().changes.lock:
        if (state := unless_unchanged(lambda: referee().snapshots.amending(hand))) is None:
            return None
        stored = referee().archive.exported_hand(hand)[0] if state.hand.closed else venue().hands.load(hand)
        booked = (stored.hand, state.hand.status)
    return replace(
        state, no_phh=why_no_phh(*booked), no_ohh=why_no_ohh(*booked), no_pokerstars=why_no_pokerstars(*booked)
    )


@blueprint.post("/actions")
@allow(Role.DEALER)
@typed
def act(body: Command) -> None:
    referee().act(body, device=None if is_host_machine() else request.remote_addr)


@blueprint.post("/pause")
@allow(Role.DEALER)
@typed
def pause(*, paused: bool) -> None:
    referee().intake.pause(paused)


@blueprint.post("/dismiss")
@allow(Role.DEALER)
@typed
def dismiss(*, trouble: Trouble) -> None:
    referee().table.status.dismiss(trouble)
