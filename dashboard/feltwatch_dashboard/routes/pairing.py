"""The API by which the host makes a phone the table's camera."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, Response, abort, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import qr_code, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import camera, referee, services, venue
from feltwatch_engine.errors import InputError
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


def _camera_links() -> list[str]:
    pairing = venue().pairings.pairing(camera().post)
    return services().phone_port.links("/camera", pairing.key if pairing else None)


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
    links = _camera_links() or abort(404, "there is no code yet: join the Wi-Fi, and choose “A phone” as the camera")
    return qr_code(next((link for link in links if f"//{request.args.get('host')}/" in link), links[0]))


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
