"""The API that lets phones in: the switch, the one code, and the host's answer to each phone that asks."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, Response, abort, after_this_request, request

from feltwatch_dashboard.access import COOKIE, allow, is_host_machine
from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.exchange import qr_code, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import services, venue
from feltwatch_referee.venue.pairings import PhoneRequest
from feltwatch_referee.venue.phones import KnownPhone

blueprint = Blueprint("phones", __name__, url_prefix="/api")
_REMEMBERED_FOR = 365 * 24 * 3600  # seconds; Chrome keeps no cookie for more than 400 days


@dataclass(frozen=True)
class KeysView:
    """The addresses that other devices can use, the viewers' short code, and the viewers' and the stream's keys."""

    roots: list[str]
    encrypted_roots: list[str]
    code: str
    viewer: str
    stream: str


@dataclass(frozen=True)
class PhonesView:
    """The switch, the code, and the phones that are waiting or remembered. Only the laptop `can_switch`."""

    on: bool
    can_switch: bool
    problem: str | None
    roots: list[str]
    code: str
    requests: list[PhoneRequest]
    known: list[KnownPhone]


def lan_origins() -> list[str]:
    switch = services().switch
    return [f"http://{address}:{switch.port}" for address in lan_addresses() if switch.is_on]


def encrypted_origins() -> list[str]:
    port = services().phone_port.number
    return [f"https://{address}:{port}" for address in lan_addresses() if port and services().switch.is_on]


def chosen_origin() -> str:
    """The address of this machine that the request asks a QR code to use, or else the likeliest to work."""
    origins = lan_origins() or abort(404, "no other device can reach Feltwatch: join the Wi-Fi, and turn phones on")
    return next((origin for origin in origins if origin == request.args.get("root")), origins[0])


def remember_in_the_browser(cookie: str, key: str) -> None:
    secure = cookie != COOKIE  # watching must work with no certificate

    @after_this_request
    def remember(answer: Response) -> Response:
        answer.set_cookie(cookie, key, _REMEMBERED_FOR, secure=secure, httponly=True, samesite="Lax")
        return answer


@blueprint.post("/join")
@allow(Role.STRANGER)
@typed
def join(*, code: str) -> None:
    """`code` is the viewers' short code, or the long key from the QR code. Either lets a device watch, and no more."""
    keys = services().keys
    remember_in_the_browser(COOKIE, keys.key(keys.redeem(code, request.remote_addr or "")))


@blueprint.get("/keys")
@allow(Role.DEALER)
@typed
def keys() -> KeysView:
    known = services().keys
    return KeysView(lan_origins(), encrypted_origins(), known.code, known.key(Role.VIEWER), known.key(Role.STREAM))


@blueprint.post("/keys")
@allow(Role.DEALER)
@typed
def renew_key(*, renew: Literal["viewer", "stream"]) -> None:
    services().keys.renew(Role(renew))


@blueprint.get("/phones")
@allow(Role.DEALER)
@typed
def phones() -> PhonesView:
    switch = services().switch
    return PhonesView(
        on=switch.is_on,
        can_switch=is_host_machine(),
        problem=services().phone_port.problem if switch.is_on else switch.problem,
        roots=lan_origins(),
        code=services().keys.code,
        requests=[phone.request for phone in venue().pairings.waiting],
        known=services().phones.known(),
    )


@blueprint.post("/phones")
@allow(Role.DEALER)
@typed
def switch_phones(*, on: bool) -> None:
    if not is_host_machine():
        abort(403, "phones are turned on and off at the laptop")
    services().switch.turn(on)
    if not on:
        services().phones.refuse_all()


@blueprint.get("/phones/code.svg")
@allow(Role.DEALER, "root")
def invitation() -> Response:
    # After the #, the key stays out of logs and link previews.
    return qr_code(f"{chosen_origin()}{request.script_root}/join#{services().keys.key(Role.VIEWER)}")


@blueprint.post("/phones/answer")
@allow(Role.DEALER)
@typed
def answer_a_phone(*, phone: str, confirm: bool) -> None:
    services().phones.answer(phone, confirm)


@blueprint.post("/phones/deals")
@allow(Role.DEALER)
@typed
def let_a_phone_deal(*, phone: str, deals: bool) -> None:
    services().phones.let_deal(phone, deals)


@blueprint.post("/phones/forget")
@allow(Role.DEALER)
@typed
def forget_a_phone(*, phone: str) -> None:
    services().phones.forget(phone)
