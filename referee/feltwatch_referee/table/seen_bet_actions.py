"""What the dealer says about the bets that the camera saw. Amounts arrive as typed."""

from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import StreetName, street_name
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import expects_betting
from feltwatch_engine.hand.seen_bets import SeenBetting, seen_betting
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import SeenBet
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.table.actions import Events, HandAction
from feltwatch_referee.table.table import Table


def _require_seen(hand: Hand) -> SeenBetting:
    if (seen := seen_betting(hand)) is None or hand.void:
        raise InputError("the camera has counted no bets in this hand")
    return seen


def _turns(bets: list[SeenBet], seat: int) -> list[int]:
    """Where a seat's actions come among those of a street."""
    return [n for n, bet in enumerate(bets) if bet.seat == seat]


class CorrectBet(HandAction):
    """Says what a seat had in front of it after a `turn`, counted from 0 on each street.

    A call is as much as the bet that it called, so correcting one corrects that bet, unless the call was `all_in`.
    """

    do: Literal["correct-bet"]
    street: StreetName
    seat: int
    turn: Annotated[int, Field(ge=0)]
    to: str
    all_in: bool = False

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, seen = stored.hand, _require_seen(stored.hand)
        total = hand.stakes.in_chips(hand.stakes.currency.read(self.to, "the bet"), "the bet")
        bets = [bet for bet in seen.actions if street_name(bet.street) == self.street]
        if self.turn >= len(turns := _turns(bets, self.seat)) or bets[turns[self.turn]].action == "fold":
            raise InputError("the camera has changed its mind about that bet: look again")
        place, all_in = turns[self.turn], self.all_in and total > 0
        raises = [n for n in range(place) if bets[n].action in ("bet", "raise")]
        if bets[place].action == "call" and raises and not all_in:
            place, all_in = raises[-1], bets[raises[-1]].all_in and total > 0
        if len(hand.bets) > place + sum(bet.street < bets[place].street for bet in seen.actions):
            raise InputError("that bet was typed: undo it to change it")
        street, seat = bets[place].street, bets[place].seat
        corrected = ev.BetCorrected(street, seat, _turns(bets, seat).index(place), total, all_in)
        _require_it_holds(hand, corrected)
        return [corrected]


def _require_it_holds(hand: Hand, corrected: ev.BetCorrected) -> None:
    after, write = hand.copy(), hand.stakes.currency.write
    corrected.apply(after, "dealer")
    own = [bet for bet in _require_seen(after).actions if (bet.street, bet.seat) == (corrected.street, corrected.seat)]
    if own and (total := own[min(corrected.turn, len(own) - 1)].total) != corrected.total:
        name = hand.seat(corrected.seat).name
        if total < corrected.total:
            raise InputError(f"{name} cannot have put in more than {write(total)} there")
        raise InputError(f"{name} had {write(total)} to match: correct the bet before this one, or say all in")


class AcceptBets(HandAction):
    """Says that the camera's account of a finished hand is right.

    Where every bet is typed, this enters the bets that were not, and so moves the stacks. Otherwise it moves no money.
    """

    do: Literal["accept-bets"]

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, seen = stored.hand, _require_seen(stored.hand)
        if not hand.closed:
            raise InputError("the hand is still being played")
        if not seen.betting.over:
            raise InputError("the betting has no end yet: say who won the hand first")
        if not expects_betting(hand):
            return [ev.BetsAccepted()]
        if not (untyped := seen.actions[len(hand.bets) :]):
            raise InputError("all of this hand's bets have been entered")
        return [ev.Acted(bet.seat, *bet.as_typed) for bet in untyped]


AnySeenBetAction = CorrectBet | AcceptBets
