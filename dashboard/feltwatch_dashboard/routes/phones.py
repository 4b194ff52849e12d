"""The API that lets other devices in: joining with a code, and showing or changing the codes."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, Response, abort, after_this_request, request

from feltwatch_dashboard.access import COOKIE, allow, role
from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.exchange import qr_code, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import services

blueprint = Blueprint("phones", __name__, url_prefix="/api")
_REMEMBERED_FOR = 90 * 24 * 3600  # seconds that a device stays joined: a season of games


@dataclass(frozen=True)
class Joined:
    """A device that `was_dealer` stays the dealer, though it gave the viewers' code."""

    role: Role
    was_dealer: bool = False


@dataclass(frozen=True)
class KeysView:
    """The addresses that other devices can use, the viewers' short code, and each role's key."""

    roots: list[str]
    code: str
    viewer: str
    stream: str
    dealer: str


def lan_origins() -> list[str]:
    return [f"http://{address}:{request.environ['SERVER_PORT']}" for address in lan_addresses() if services().lan]


def chosen_origin() -> str:
    """The address of this machine that the request asks a QR code to use, or else the likeliest to work."""
    origins = lan_origins() or abort(404, "no other device can reach Feltwatch: start it with --lan, on a network")
    return next((origin for origin in origins if origin == request.args.get("root")), origins[0])


@blueprint.post("/join")
@allow(Role.STRANGER)
@typed
def join(*, code: str) -> Joined:
    """`code` is the viewers' short code, or a long key from a QR code."""
    given = services().keys.redeem(code, request.remote_addr or "")
    if given is Role.VIEWER and role() is Role.DEALER:
        return Joined(Role.DEALER, was_dealer=True)

    @after_this_request
    def remember(answer: Response) -> Response:
        answer.set_cookie(COOKIE, services().keys.key(given), _REMEMBERED_FOR, httponly=True, samesite="Lax")
        return answer

    return Joined(given)


@blueprint.get("/keys")
@allow(Role.DEALER)
@typed
def keys() -> KeysView:
    known = services().keys
    return KeysView(lan_origins(), known.code, known.key(Role.VIEWER), known.key(Role.STREAM), known.key(Role.DEALER))


@blueprint.post("/keys")
@allow(Role.DEALER)
@typed
def renew_key(*, renew: Literal["viewer", "stream", "dealer"]) -> None:
    services().keys.renew(Role(renew))


@blueprint.get("/keys/<any(viewer, dealer):role>.svg")
@allow(Role.DEALER, "root")
def invitation(role: str) -> Response:
    # After the #, the key stays out of logs and link previews.
    return qr_code(f"{chosen_origin()}{request.script_root}/join#{services().keys.key(Role(role))}")
