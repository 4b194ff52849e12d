"""The page of a player's own phone, and its API. No answer holds a card that the same request did not bring."""

from dataclasses import dataclass
from typing import Annotated, Literal

from flask import Blueprint, g, render_template, request
from pydantic import Field

from feltwatch_dashboard.exchange import Done, done, typed
from feltwatch_dashboard.phone_routes.proof import key_and_sender, sent_picture
from feltwatch_dashboard.services import TABLE, referee, venue
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.chips.betting import BetAction
from feltwatch_referee.cameras.seat_phones import SeatState
from feltwatch_referee.table.actions import Strict
from feltwatch_referee.views.splits import SplitsView, splits_view

blueprint = Blueprint("seat", __name__, url_prefix="/seat")


class HandingIn(Strict):
    """A player's cards for one deal, as `As Kd`. None takes them off the stream."""

    deal: str
    cards: str


class Withdrawal(Strict):
    """Takes a player's cards off the stream: this deal's, and those of any that its delay still holds."""

    on_the_stream: Literal[False]


class OwnBet(Strict):
    """A turn in the hand with this `number`, after so many others. `to` is the total of a bet or raise, as typed."""

    request: Annotated[str, Field(min_length=1, max_length=100)]
    number: int
    turn: int
    action: BetAction
    to: str = ""


class OwnChoice(Strict):
    """The button's choice of game for the hand with this `number`."""

    request: Annotated[str, Field(min_length=1, max_length=100)]
    number: int
    game: str


class OwnSplit(Strict):
    """A deal in the order in which it was set."""

    cards: str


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


@blueprint.post("/picture")
@typed
def read() -> CardsRead:
    return CardsRead(referee().seat_phones.read(g.player, sent_picture))


@blueprint.post("/cards")
@typed
def hand_in(body: HandingIn) -> Done:
    referee().seat_phones.hand_in(g.player, body.deal, parse_cards(body.cards))
    return done()


@blueprint.post("/withdraw")
@typed
def withdraw(body: Withdrawal) -> Done:
    referee().seat_phones.keep_off_the_stream(g.player)
    return done()


@blueprint.post("/bet")
@typed
def bet(body: OwnBet) -> Done:
    referee().seat_phones.act(g.player, body.request, body.number, body.model_dump(include={"turn", "action", "to"}))
    return done()


@blueprint.post("/game")
@typed
def choose_game(body: OwnChoice) -> Done:
    referee().seat_phones.choose_game(g.player, body.request, body.number, body.game)
    return done()


@blueprint.post("/split")
@typed
def split(body: OwnSplit) -> SplitsView:
    return splits_view(parse_cards(body.cards))
