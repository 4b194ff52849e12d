"""What the dealer enters about one hand's chips and boards. Amounts arrive as typed."""

from dataclasses import replace
from itertools import takewhile
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.chips.betting import BetAction
from feltwatch_engine.chips.stakes import Posts, check_chip, straddlers
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, MOST_SEATS, RIVER, STREETS, TURN
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import bettors, expects_betting, folds_taken_up, replay_betting
from feltwatch_engine.hand.reconcile import adopt
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Pile
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.table.actions import Events, HandAction, Strict, require_dealt_in
from feltwatch_referee.table.table import Table


def _require_betting(hand: Hand) -> None:
    if not expects_betting(hand):
        raise InputError("this hand's betting is not being entered")


class Act(HandAction):
    """One player's turn in the betting. `to` is the total of a bet or raise, and `turn` how many came before."""

    opens_hand = True
    do: Literal["act"]
    seat: int
    action: BetAction
    to: str = ""
    turn: int | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand = stored.hand
        _require_betting(hand)
        seat, before = hand.seat(self.seat), replay_betting(hand)
        # Folds taken from the camera become part of the record, up to any seat that the dealer speaks for.
        seen = list(takewhile(lambda other: other != seat, folds_taken_up(hand, before) if before else []))
        if self.turn not in (None, len(hand.bets) + len(seen)):
            raise InputError("the betting has moved on since this screen was drawn: look again")
        total = hand.stakes.currency.read(self.to) if self.action == "raise" else 0
        acts = [*(ev.Acted(other.number, "fold") for other in seen), ev.Acted(seat.number, self.action, total)]
        after = replay_betting(replace(hand, bets=[*hand.bets, *acts], seen_folds={}), strict=True)
        events: Events = [*acts]
        folded_on = hand.seen_folds.get(seat.number)
        if after and self.action != "fold" and folded_on is not None and folded_on < after.moves[-1].street:
            events.append(ev.SeatMarked(seat.number, "live"))
        # A hand won before the flop may leave the camera nothing to see swept.
        return [*events, ev.HandClosed()] if after and len(after.live) == 1 and not hand.closed else events


class ActAround(HandAction):
    """Everyone who is still to act in this round checks, or calls. `turn` is how many actions came before."""

    opens_hand = True
    do: Literal["around"]
    action: Literal["check", "call"]
    turn: int | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, events, turn = stored.hand.copy(), Events(), self.turn
        _require_betting(hand)
        betting = replay_betting(hand)
        if betting is None or betting.over:
            raise InputError("nobody is to act")
        street = betting.street
        while betting and betting.actor is not None and betting.street == street:
            act = Act(do="act", seat=bettors(hand)[betting.actor].number, action=self.action, turn=turn)
            for event in act.events(replace(stored, hand=hand), table):
                event.apply(hand, "dealer")
                events.append(event)
            betting, turn = replay_betting(hand), None
        return events


class SetPosts(HandAction):
    """Sets this hand's straddles, missed or missing blinds, or bomb pot."""

    opens_hand = True
    do: Literal["posts"]
    straddle: bool = False
    on_the_button: bool = False
    restraddles: Annotated[int, Field(ge=0, lt=MOST_SEATS)] = 0
    no_small_blind: bool = False
    live: Annotated[tuple[int, ...], Field(max_length=MOST_SEATS)] = ()
    dead: Annotated[tuple[int, ...], Field(max_length=MOST_SEATS)] = ()
    bomb: str | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, stakes = stored.hand, stored.hand.stakes
        _require_betting(hand)
        if self.straddle and not stakes.straddle:
            raise InputError("straddles are off: allow them under Stakes")
        if (self.straddle or self.no_small_blind) and len(bettors(hand)) < 3:
            raise InputError("heads-up, the button posts the small blind and nobody straddles")
        if self.bomb is None:
            return [ev.PostsChanged(self._blinds(hand))]
        if not (ante := stakes.in_chips(stakes.currency.read(self.bomb, "the ante"), "the ante")):
            raise InputError("a bomb pot needs an ante above zero")
        return [ev.PostsChanged(Posts(bomb=ante))]

    def _blinds(self, hand: Hand) -> Posts:
        seats, live, dead = bettors(hand), tuple(sorted({*self.live})), tuple(sorted({*self.dead}))
        more = (self.on_the_button, self.restraddles) if self.straddle else (False, 0)
        posts = Posts(self.straddle, self.no_small_blind, 0, *more, live, dead)
        if hand.game.button_blind and posts != Posts():
            raise InputError(f"in {hand.game.name} all ante, and the button posts the only blind")
        if self.straddle and len(straddlers(posts, len(seats))) <= self.restraddles:
            raise InputError("nobody is left to re-straddle")
        if absent := [seat.name for seat in map(hand.seat, (*live, *dead)) if seat not in seats]:
            raise InputError(f"{absent[0]} has no chips in this hand")
        return posts


class DropBetting(HandAction):
    """Stops entering this hand's bets."""

    opens_hand = True
    do: Literal["drop-betting"]

    def events(self, stored: StoredHand, table: Table) -> Events:
        _require_betting(stored.hand)
        return [ev.BettingDropped()]


class TypedPile(Strict):
    amount: str
    seats: tuple[int, ...]


class EnterPots(HandAction):
    """Enters the pots, in place of any betting entered."""

    opens_hand = True
    do: Literal["pots"]
    chip: str | None = None
    piles: Annotated[tuple[TypedPile, ...], Field(max_length=20)] = ()
    paid: dict[int, str] = Field(default_factory=dict)
    dead: str = ""

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, currency = stored.hand, stored.hand.stakes.currency
        chip = hand.stakes.chip if self.chip is None else currency.read(self.chip, "the smallest chip")
        check_chip(chip)
        if bool(self.piles) == bool(self.paid) or (self.piles and self.dead.strip()):
            raise InputError("enter either the piles, or what each player put in")

        def read(text: str, what: str) -> int:
            return replace(hand.stakes, chip=chip).in_chips(currency.read(text, what), what)

        for seat in map(hand.seat, [*self.paid, *(seat for pile in self.piles for seat in pile.seats)]):
            require_dealt_in(seat)
        piles = tuple(Pile(read(pile.amount, f"pile {n}"), pile.seats) for n, pile in enumerate(self.piles, 1))
        if unticked := [n for n, pile in enumerate(piles, 1) if not pile.seats]:
            raise InputError(f"tick who is in pile {unticked[0]}")
        paid = {seat: read(text, f"what {hand.seat(seat).name} put in") for seat, text in self.paid.items()}
        for number, amount in paid.items():
            if hand.moves_stacks and amount > (stack := hand.stacks.get(number, 0)):
                name = hand.seat(number).name
                raise InputError(f"{name} began the hand with {currency.write(stack)}: correct the stack first")
        entered = ev.PotsEntered(chip, piles, paid, read(self.dead, "the dead money") if self.dead.strip() else 0)
        return [ev.BettingDropped(), entered] if expects_betting(hand) else [entered]


class CorrectStack(HandAction):
    """Corrects what a player began a finished hand with. For the hand being played, count their chips."""

    do: Literal["stack"]
    seat: int
    amount: str

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand = stored.hand
        if not (hand.moves_stacks and hand.closed):
            raise InputError("this corrects a finished hand whose stacks were kept")
        amount = hand.stakes.currency.read(self.amount, "the stack")
        return [ev.ChipsSet(hand.stakes, hand.stacks | {hand.seat(self.seat).number: amount})]


def _shared_by_runs(hand: Hand) -> int:
    if hand.shared is not None:
        return hand.shared
    if (betting := replay_betting(hand)) and betting.over and betting.street < RIVER:
        return betting.street or hand.game.early
    return hand.game.early if hand.street < FLOP else min(hand.street, TURN)


class SetBoards(HandAction):
    """Calls for one board, two or three. Cards that the camera had asked about become the second board's."""

    opens_hand = True
    do: Literal["boards"]
    how: Literal["one", "twice", "thrice", "double"]
    shared: Literal[0, 1, 3, 4] | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand = stored.hand
        if self.how == "one":
            return [ev.BoardsChanged(None)]
        if not hand.game.limits:
            raise InputError(f"{hand.game.name} is played on one board")
        if self.shared not in (None, hand.game.early, *STREETS):
            raise InputError(f"the boards of {hand.game.name} share whole streets")
        boards = 3 if self.how == "thrice" else 2
        offered = [n for n, told in enumerate(hand.explanations) if told.boards == boards > hand.boards]
        if offered and self.shared is None and (self.how != "double" or not hand.explanations[offered[0]].shared):
            return adopt(hand, offered[0])
        shared = 0 if self.how == "double" else _shared_by_runs(hand)
        return [ev.BoardsChanged(shared if self.shared is None else self.shared, boards)]


AnyChipAction = Act | ActAround | SetPosts | DropBetting | EnterPots | CorrectStack | SetBoards
