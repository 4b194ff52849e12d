"""The API that lets other devices in: joining, the codes to show, and new ones."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, Response, abort, after_this_request, request

from feltwatch_dashboard.access import COOKIE, allow, role
from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.exchange import Done, done, qr_code, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import services
from feltwatch_referee.table.actions import Strict

blueprint = Blueprint("phones", __name__, url_prefix="/api")
_REMEMBERED_FOR = 90 * 24 * 3600  # seconds that a device stays joined: a season of games


class Joining(Strict):
    """The viewers' short code, or a long key from a QR code."""

    code: str


class Renewal(Strict):
    renew: Literal["viewer", "stream", "dealer"]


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


def lan_roots() -> list[str]:
    return [f"http://{address}:{request.environ['SERVER_PORT']}" for address in lan_addresses() if services().lan]


@blueprint.post("/join")
@allow(Role.STRANGER)
@typed
def join(body: Joining) -> Joined:
    given = services().keys.redeem(body.code, request.remote_addr or "")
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
    return KeysView(lan_roots(), known.code, known.key(Role.VIEWER), known.key(Role.STREAM), known.key(Role.DEALER))


@blueprint.post("/keys")
@allow(Role.DEALER)
@typed
def renew(body: Renewal) -> Done:
    services().keys.renew(Role(body.renew))
    return done()


@blueprint.get("/keys/<any(viewer, dealer):role>.svg")
@allow(Role.DEALER, "root")
def invitation(role: str) -> Response:
    roots = lan_roots() or abort(404, "no other device can reach Feltwatch: start it with --lan, on a network")
    root = next((root for root in roots if root == request.args.get("root")), roots[0])
    # After the #, the key stays out of logs and link previews.
    return qr_code(f"{root}/join#{services().keys.key(Role(role))}")
