"""The page of a player's own phone, and its API. An answer holds no hole card but those in its own request."""

from dataclasses import dataclass
from typing import Annotated, Literal

from flask import Blueprint, g, render_template, request
from pydantic import Field

from feltwatch_dashboard.exchange import ServerTime, typed
from feltwatch_dashboard.phone_routes.proof import key_and_sender, posted_picture
from feltwatch_dashboard.services import TABLE, referee, services, venue
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.chips.betting import BetAction
from feltwatch_referee.cameras.seat_phones import SeatState
from feltwatch_referee.views.splits import SplitsView, splits_view

blueprint = Blueprint("seat", __name__, url_prefix="/seat")
RequestId = Annotated[str, Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class CardsRead:
    cards: list[str]


@blueprint.before_request
def admit() -> None:
    if request.endpoint != "seat.page":
        g.player, request.environ[TABLE] = referee().seat_phones.admit(*key_and_sender())


@blueprint.get("")
def page() -> str:
    return render_template("seat.html")


@blueprint.get("/state")
@typed
def state() -> SeatState | None:
    is_known = request.args.get("since", type=int) == venue().changes.revision
    return None if is_known else referee().seat_phones.state(g.player)


@blueprint.get("/time")
@typed
def server_time() -> ServerTime:
    return ServerTime(venue().books.now())


@blueprint.post("/picture")
@typed
def read_cards() -> CardsRead:
    return CardsRead(referee().seat_phones.read(g.player, posted_picture))


@blueprint.post("/cards")
@typed
def send_hole_cards(*, deal: str, cards: str) -> None:
    """Takes a player's cards for one deal, written as `As Kd`. Sending none takes them off the stream."""
    referee().seat_phones.hand_in(g.player, deal, parse_cards(cards))


@blueprint.post("/withdraw")
@typed
def withdraw(*, on_the_stream: Literal[False]) -> None:
    """Takes a player's cards off the stream: this deal's, and those of any deal that the delay still holds."""
    for served in list(services().referees.values()):  # they may have played at another table
        served.seat_phones.keep_off_the_stream(g.player)


@blueprint.post("/bet")
@typed
def bet(*, request: RequestId, number: int, turn: int, action: BetAction, to: str = "") -> None:
    """Acts in the hand with this `number`, after `turn` other actions. `to` is the total of a bet or raise."""
    referee().seat_phones.act(g.player, request, number, {"turn": turn, "action": action, "to": to})


@blueprint.post("/game")
@typed
def choose_game(*, request: RequestId, number: int, game: str) -> None:
    """The button's choice of game for the hand with this `number`."""
    referee().seat_phones.choose_game(g.player, request, number, game)


@blueprint.post("/split")
@typed
def rank_split(*, cards: str) -> SplitsView:
    """Ranks a deal, given in the order in which the player set it."""
    return splits_view(parse_cards(cards))
