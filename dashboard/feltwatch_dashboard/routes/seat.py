"""The page of a player's own phone, and its API, which answers only over TLS.

An answer holds no hole card but those in its own request.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from feltwatch_dashboard.access import PHONE_COOKIE, allow, host_name, known_phone, phone_key
from feltwatch_dashboard.exchange import posted_picture, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.phones import remember_in_the_browser
from feltwatch_dashboard.services import TABLE, referee, services, venue
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.chips.betting import BetAction
from feltwatch_engine.errors import InputError
from feltwatch_referee.cameras.seat_phones import SeatState
from feltwatch_referee.venue.pairings import PhoneRequest
from feltwatch_referee.views.own_money import OwnMoney, own_money
from feltwatch_referee.views.splits import SplitsView, splits_view

blueprint = Blueprint("seat", __name__, url_prefix="/seat")
RequestId = Annotated[str, Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class CardsRead:
    cards: list[str]


@dataclass(frozen=True)
class Introduction:
    """Until a phone `is_confirmed`: tonight's `names` to choose from, and its `request` while that is unanswered."""

    revision: int
    is_confirmed: bool
    names: list[str]
    request: PhoneRequest | None


@blueprint.before_request
def require_tls() -> None:
    if request.endpoint != "seat.page" and not request.is_secure:
        abort(403, "a player's own page works only over the encrypted connection")


def _player() -> int:
    phone = known_phone()
    return (phone and phone.player) or abort(403, "the host has not confirmed whose phone this is")


def _seated_player() -> int:
    """The phone's player. The request is then for the table at which they sit."""
    table = referee().seat_phones.table_of(player := _player())
    request.environ[TABLE] = table or abort(409, "you have no seat just now")
    return player


@blueprint.get("")
@allow(Role.VIEWER)
def page() -> ResponseReturnValue:
    """One address takes a phone through each step: the browser's warning, saying who it is, and then its seat."""
    if not request.is_secure:
        port = services().phone_port.number or abort(
            404, "players' own pages are off: ask the host to look under Settings, Phones"
        )
        link = f"https://{host_name(request.host)}:{port}{request.script_root}{request.path}"
        return render_template("warning.html", link=link)
    if not (phone := known_phone()):
        return render_template("introduce.html")
    remember_in_the_browser(PHONE_COOKIE, phone_key())  # for another year
    return render_template("seat.html") if phone.player else redirect(url_for("pages.dealer"))


@blueprint.get("/introduction")
@allow(Role.VIEWER)
@typed
def introduction() -> Introduction | None:
    with venue().changes.lock:
        if request.args.get("since", type=int) == (revision := venue().changes.revision):
            return None
        people, phones = venue().books.people, services().phones
        names = {people.name(player) for player in venue().books.session().present if not people.is_unnamed(player)}
        is_confirmed = phones.with_key(phone_key()) is not None  # under the lock, or it could seem to be refused
        return Introduction(revision, is_confirmed, sorted(names, key=str.casefold), phones.request_of(phone_key()))


@blueprint.post("/introduction")
@allow(Role.VIEWER)
@typed
def introduce(*, name: str | None, deals: bool) -> None:
    """Asks the host to confirm that this is the phone of the player with this name, or to let it deal, or both."""
    if known_phone():
        raise InputError("the host has already confirmed this phone")
    remember_in_the_browser(PHONE_COOKIE, services().phones.ask(name, deals, request.remote_addr or "", phone_key()))


@blueprint.get("/money")
@allow(Role.VIEWER)
@typed
def money() -> OwnMoney:
    return own_money(referee().snapshots.public_ledger(), venue().books.people.records(_player()))


@blueprint.get("/state")
@allow(Role.VIEWER)
@typed
def state() -> SeatState | None:
    player = _seated_player()
    is_known = request.args.get("since", type=int) == venue().changes.revision
    return None if is_known else referee().seat_phones.state(player)


@blueprint.post("/picture")
@allow(Role.VIEWER)
@typed
def read_cards() -> CardsRead:
    player = _seated_player()
    return CardsRead(referee().seat_phones.read(player, posted_picture))


@blueprint.post("/cards")
@allow(Role.VIEWER)
@typed
def send_hole_cards(*, deal: str, cards: str) -> None:
    """Takes a player's cards for one deal, written as `As Kd`. Sending none takes them off the stream."""
    player = _seated_player()
    referee().seat_phones.hand_in(player, deal, parse_cards(cards))


@blueprint.post("/withdraw")
@allow(Role.VIEWER)
@typed
def withdraw(*, on_the_stream: Literal[False]) -> None:
    """Takes a player's cards off the stream: this deal's, and those of any deal that the delay still holds."""
    for served in list(services().referees.values()):  # they may have played at another table
        served.seat_phones.keep_off_the_stream(_player())


@blueprint.post("/bet")
@allow(Role.VIEWER)
@typed
def bet(*, request: RequestId, number: int, turn: int, action: BetAction, to: str = "") -> None:
    """Acts in the hand with this `number`, after `turn` other actions. `to` is the total of a bet or raise."""
    player = _seated_player()
    referee().seat_phones.act(player, request, number, {"turn": turn, "action": action, "to": to})


@blueprint.post("/game")
@allow(Role.VIEWER)
@typed
def choose_game(*, request: RequestId, number: int, game: str) -> None:
    """The button's choice of game for the hand with this `number`."""
    player = _seated_player()
    referee().seat_phones.choose_game(player, request, number, game)


@blueprint.post("/split")
@allow(Role.VIEWER)
@typed
def rank_split(*, cards: str) -> SplitsView:
    """Ranks a deal, given in the order in which the player set it."""
    _player()  # ranking takes time, which only a confirmed phone may use
    return splits_view(parse_cards(cards))
