"""The API by which the host pairs a phone: as the table's camera, or with a player."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, Response, abort, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, qr_code, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import camera, referee, services, venue
from feltwatch_engine.errors import InputError
from feltwatch_referee.cameras.seat_phones import PairedPlayer
from feltwatch_referee.table.actions import Id
from feltwatch_referee.table.set_up import mark_seats_uncertain
from feltwatch_vision.capture.phone import Traffic
from feltwatch_vision.capture.sources import TABLE_PHONE

blueprint = Blueprint("pairing", __name__, url_prefix="/api")


@dataclass(frozen=True)
class PairingView:
    """There is a link for each of this machine's addresses. It is `contested` once a second phone has tried one."""

    chosen: bool
    links: list[str]
    problem: str | None
    paired: bool
    contested: bool
    traffic: Traffic | None


@dataclass(frozen=True)
class SeatPairings:
    """The players, and by player the links that are waiting for a phone."""

    players: list[PairedPlayer]
    links: dict[int, list[str]]
    problem: str | None


def _seat_links(player: int) -> list[str]:
    return services().phone_port.links("/seat", referee().seat_phones.key(player))


def _camera_links() -> list[str]:
    pairing = venue().pairings.pairing(camera().post)
    return services().phone_port.links("/", pairing.key if pairing else None)


def _link_as_qr_code(links: list[str]) -> Response:
    if not links:
        abort(404, "no phone can reach Feltwatch: ask for a code first, on a network")
    return qr_code(next((link for link in links if f"//{request.args.get('host')}/" in link), links[0]))


@blueprint.get("/setup/phone")
@allow(Role.DEALER)
@typed
def pairing() -> PairingView:
    phones, known = venue().pairings, venue().pairings.pairing(camera().post)
    return PairingView(
        chosen=camera().choice == TABLE_PHONE,
        links=_camera_links(),
        problem=services().phone_port.problem,
        paired=bool(known and known.sender),
        contested=camera().post in phones.contested,
        traffic=camera().uplink.traffic,
    )


@blueprint.get("/setup/phone.svg")
@allow(Role.DEALER, "host")
def invitation() -> Response:
    return _link_as_qr_code(_camera_links())


@blueprint.post("/setup/phone")
@allow(Role.DEALER)
@typed
def unpair_camera(*, pair: Literal["another", "none"]) -> None:
    """Shuts out the phone that is the camera. With "another", it then waits for the next phone."""
    if camera().choice != TABLE_PHONE:
        raise InputError("no phone is the camera")
    known = venue().pairings.pairing(camera().post)
    venue().pairings.revoke(camera().post)
    if known and known.sender:  # the next phone may stand anywhere
        mark_seats_uncertain(referee().table)
    camera().use(TABLE_PHONE if pair == "another" else None, in_set_up=True)
    services().phone_port.follow_pairings()


@blueprint.get("/seat-phones")
@allow(Role.DEALER)
@typed
def seat_pairings() -> SeatPairings:
    players = referee().seat_phones.players()
    links = {seated.player: _seat_links(seated.player) for seated in players}
    return SeatPairings(players, links, services().phone_port.problem)


@blueprint.get(f"/seat-phones/<{ID}:player>.svg")
@allow(Role.DEALER, "host")
def seat_invitation(player: int) -> Response:
    return _link_as_qr_code(_seat_links(player))


@blueprint.post("/seat-phones")
@allow(Role.DEALER)
@typed
def pair_a_seat(*, player: Id, pair: bool) -> None:
    """Shuts out any phone that the player has. With `pair`, it also makes a code for a new one."""
    if pair:
        referee().seat_phones.invite(player)
        services().phone_port.follow_pairings()
    else:
        referee().seat_phones.unpair(player)
