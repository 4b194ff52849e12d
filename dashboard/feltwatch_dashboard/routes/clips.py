"""A showdown's video: for the dealer, and for a viewer who has been sent its link."""

import hmac
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request, send_file

from feltwatch_dashboard.access import allow, role
from feltwatch_dashboard.exchange import ID, qr_code, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.phones import chosen_origin, lan_origins
from feltwatch_dashboard.services import referee, services
from feltwatch_referee.venue.secret import is_same

blueprint = Blueprint("clips", __name__)


@dataclass(frozen=True)
class ClipView:
    """A link to a hand's video is any of the `roots`, followed by the `path`."""

    path: str
    roots: list[str]


def _ticket(hand: int) -> str:
    """A signature for one video's link.

    A video shows whatever the camera saw, so a viewer gets only one that the host chose to send.
    """
    return hmac.digest(services().keys.signing_key.encode(), b"clip %d" % hand, "sha256")[:12].hex()


def _path(hand: int) -> str:
    return f"/clips/{hand}?ticket={_ticket(hand)}"


def _file(hand: int) -> Path:
    if role() is not Role.DEALER and not is_same(request.args.get("ticket", ""), _ticket(hand)):
        abort(403, "ask the host to send you this video's link")
    return referee().archive.clip(hand) or abort(404, "this hand has no video, or it is no longer kept")


@blueprint.get(f"/api/hands/<{ID}:hand>/clip")
@allow(Role.DEALER)
@typed
def clip_view(hand: int) -> ClipView:
    _file(hand)
    return ClipView(_path(hand), lan_origins())


@blueprint.get(f"/api/hands/<{ID}:hand>/clip.svg")
@allow(Role.DEALER, "root")
def link_as_qr_code(hand: int) -> Response:
    return qr_code(chosen_origin() + _path(hand))


@blueprint.get(f"/api/hands/<{ID}:hand>/clip.mp4")
@allow(Role.VIEWER, "ticket")
def video(hand: int) -> Response:
    return send_file(_file(hand).resolve(), "video/mp4", download_name=f"feltwatch-showdown-{hand}.mp4")


@blueprint.get(f"/clips/<{ID}:hand>")
@allow(Role.VIEWER)
def page(hand: int) -> str:
    _file(hand)
    record = referee().archive.stored_hand(hand)[1]
    return render_template("clip.html", hand=record, video=f"/api/hands/{hand}/clip.mp4?ticket={_ticket(hand)}")
