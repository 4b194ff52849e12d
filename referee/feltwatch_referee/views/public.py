"""The view that anyone may see: the dealer's, without any card that is not tabled or any open question."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, TypeVar

from feltwatch_referee.venue.settings import Branding
from feltwatch_referee.views.betting import BettingView
from feltwatch_referee.views.hand import CardView, DealerCard, DealerHand, DealerSeat, HandView, SeatView
from feltwatch_referee.views.season import Recap
from feltwatch_referee.views.state import DealerState, TableState
from feltwatch_referee.views.tournament import PublicTournament

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Public = TypeVar("Public", bound="DataclassInstance")


@dataclass(frozen=True)
class PublicState(TableState):
    """The table as the room sees it. Between hands, the `rerun` is the last showdown, street by street."""

    show: Branding
    rerun: Sequence[HandView]
    recap: Recap | None


def _narrowed(view: Public, public_type: type[Public]) -> Public:
    """A copy with only the fields that the public type declares."""
    return public_type(**{declared.name: getattr(view, declared.name) for declared in fields(public_type)})


def _cards(cards: Sequence[DealerCard]) -> list[CardView]:
    return [CardView(entry.card) for entry in cards]


def _seat(seat: DealerSeat) -> SeatView:
    if seat.tabled:
        return replace(_narrowed(seat, SeatView), cards=_cards(seat.cards))
    return replace(_narrowed(seat, SeatView), cards=[], swaps=[], swapping=False)


def public_hand(hand: DealerHand) -> HandView:
    public = replace(
        _narrowed(hand, HandView),
        boards=[_cards(board) for board in hand.boards],
        seats=[_seat(seat) for seat in hand.seats],
        betting=_narrowed(hand.betting, BettingView) if hand.betting else None,
    )
    is_question_open = hand.outcome == "questioned" and not hand.closed
    return replace(public, status="live", outcome="open") if is_question_open else public


def public_table(state: DealerState) -> TableState:
    last_hand = public_hand(state.last_hand) if state.last_hand else None
    tournament = _narrowed(state.tournament, PublicTournament) if state.tournament else None
    return replace(
        _narrowed(state, TableState), hand=public_hand(state.hand), last_hand=last_hand, tournament=tournament
    )
