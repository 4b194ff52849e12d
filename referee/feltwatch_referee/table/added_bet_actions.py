"""Adds the bets to a hand that was finished without them. They are only a record, and move no money."""

from dataclasses import replace
from math import gcd
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Limit
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.as_typed import (
    before_the_bets,
    stayed_to_the_end,
    why_no_bets_can_be_added,
    with_added_bets,
)
from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import AddedBets, Bet
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.table.actions import Events, HandAction, require_dealt_in
from feltwatch_referee.table.chip_actions import Act, ActAround, SetPosts
from feltwatch_referee.table.hand_actions import MarkSeat
from feltwatch_referee.table.table import Table

_MOST_TAPS = 300  # far more than any hand has
Tap = Annotated[Act | ActAround | SetPosts | MarkSeat, Field(discriminator="do")]


def stakes_to_add_at(hand: Hand) -> Stakes:
    """The hand's own, with every bet typed. A night for points has no money, so its bets are in plain chips."""
    stakes = replace(hand.stakes, entered="actions", straddle=not hand.stakes.tournament, counts_bets=False)
    if stakes.played_for != "points":
        return stakes
    return replace(stakes, played_for="cash", currency=Currency(), chip=1, small_blind=1, big_blind=2, ante=0)


def _require_still_in(hand: Hand, draft: Hand) -> None:
    betting, seats = betting_so_far(draft), bettors(draft)
    for seat in stayed_to_the_end(hand):
        deed = f"{seat.name} {'won this hand' if seat.number in rule(hand).shares else 'showed this hand down'}"
        if seat not in seats:
            raise InputError(f"{deed}, and so needs a stack")
        if betting and seats.index(seat) not in betting.live:
            raise InputError(f"{deed}, and so cannot have folded")


class AddBets(HandAction):
    """Gives a finished hand its bets, in place of any that were added before. Amounts arrive as typed.

    `stacks` are by seat, as the hand began. `taps` are the actions with which a dealer would have entered the bets.
    """

    do: Literal["add-bets"]
    small_blind: str
    big_blind: str
    ante: str = ""
    big_blind_ante: bool = False
    limit: Limit | None = None
    button: int
    stacks: dict[int, str]
    taps: Annotated[tuple[Tap, ...], Field(max_length=_MOST_TAPS)] = ()

    def _stakes(self, hand: Hand) -> Stakes:
        stakes = stakes_to_add_at(hand)
        read = stakes.currency.read
        small, big = read(self.small_blind, "the small blind"), read(self.big_blind, "the big blind")
        ante = read(self.ante.strip() or "0", "the ante")
        raises = (read(tap.to) for tap in self.taps if isinstance(tap, Act) and tap.action == "raise")
        chip = gcd(stakes.chip, small, big, ante, *raises)  # a night of buy-ins may never have said what its chips are
        stakes = replace(stakes, chip=chip, small_blind=small, big_blind=big, ante=ante)
        stakes = replace(stakes, big_blind_ante=self.big_blind_ante, limit=self.limit or stakes.limit)
        stakes.check()
        return stakes

    def _before_the_taps(self, hand: Hand) -> Hand:
        stakes, stacks = self._stakes(hand), {}
        for seat in map(hand.seat, self.stacks):
            require_dealt_in(seat)
            stacks[seat.number] = stakes.currency.read(self.stacks[seat.number], f"{seat.name}'s stack")
        posts = hand.added_bets.posts if hand.added_bets else posts_of(hand)
        draft = before_the_bets(hand, AddedBets(stakes, posts, hand.seat(self.button).number, stacks, ()))
        draft.marks = {seat: mark for seat, mark in hand.marks.items() if mark == "live"}  # the taps say who folded
        draft.marks |= {seat.number: "live" for seat in stayed_to_the_end(hand)}  # whatever the camera saw
        if len(bettors(draft)) < 2:
            raise InputError("a hand needs two players with chips")
        if not stacks.get(self.button):
            raise InputError(f"{hand.seat(self.button).name} has the button, and so needs a stack")
        return draft

    def draft(self, stored: StoredHand, table: Table) -> Hand:
        """The hand as it would stand had its bets been typed so far. The betting need not be over."""
        if reason := why_no_bets_can_be_added(stored.hand):
            raise InputError(reason)
        draft = self._before_the_taps(stored.hand)
        for tap in self.taps:
            for event in tap.events(replace(stored, hand=draft), table):
                event.apply(draft, "dealer")
        _require_still_in(stored.hand, draft)
        return draft

    def events(self, stored: StoredHand, table: Table) -> Events:
        draft = self.draft(stored, table)
        betting, seats = betting_so_far(draft, strict=True), bettors(draft)
        bets = tuple(
            Bet(seats[player].number, "raise" if action == "bet" else action, total * (action in ("bet", "raise")))
            for _, player, action, total, _ in (betting.moves if betting else ())
        )
        added = AddedBets(draft.stakes, posts_of(draft), draft.button, draft.stacks, bets)
        with_added_bets(stored.hand, added)
        return [ev.BetsAdded(added)]


class RemoveAddedBets(HandAction):
    do: Literal["remove-added-bets"]

    def events(self, stored: StoredHand, table: Table) -> Events:
        if stored.hand.added_bets is None:
            raise InputError("no bets have been added to this hand")
        return [ev.BetsAdded(None)]


AnyAddedBetAction = AddBets | RemoveAddedBets
