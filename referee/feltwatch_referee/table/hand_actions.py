"""What the dealer can do to a hand, live or booked. Each action checks itself and says why it is refused."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.cards import parse_card
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import to_store
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import claimants, replay_betting
from feltwatch_engine.hand.explanations import tell_apart
from feltwatch_engine.hand.problems import find_problems
from feltwatch_engine.hand.reconcile import adopt
from feltwatch_engine.hand.swaps import passed_over, undecided
from feltwatch_engine.hand.turns import line_up_for
from feltwatch_engine.hand.values import BOARDS, DealingFault, HouseRules, Mark
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.table.actions import Events, HandAction, require_dealt_in
from feltwatch_referee.table.table import Table


class AddCard(HandAction):
    opens_hand = True
    do: Literal["add-card"]
    place: str
    card: str

    def events(self, stored: StoredHand, table: Table) -> Events:
        if self.place in stored.hand.board_places and stored.hand.room_on(self.place) <= 0:
            raise InputError("the board already has five cards: tap one to correct it")
        return [ev.CardPlaced(stored.hand.next_slot, self.place, str(parse_card(self.card)))]


class NameCard(HandAction):
    do: Literal["name-card"]
    slot: int
    card: str

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.CardNamed(self.slot, str(parse_card(self.card)))]


class RemoveCard(HandAction):
    do: Literal["remove-card"]
    slot: int

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.CardRemoved(self.slot)]


class SwapCard(HandAction):
    """Gives up `slot` for `card`; with no card, for the extra one already at the seat."""

    do: Literal["swap-card"]
    slot: int
    card: str | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, given = stored.hand, stored.hand.slot(self.slot)
        if self.card:
            placed = ev.CardPlaced(hand.next_slot, given.place, str(parse_card(self.card)))
            return [placed, ev.CardSwapped(given.id, placed.slot)]
        if given.place in BOARDS or len(hand.held(given.place)) <= hand.game.hole:
            raise InputError("name the card that was taken in the swap")
        return [ev.CardSwapped(given.id, max(slot.id for slot in hand.held(given.place) if slot is not given))]


class PassSwap(HandAction):
    """A seat passes on the swap of that street. With no `seat`, all do who have yet to swap."""

    do: Literal["pass-swap"]
    street: int
    seat: int | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand = stored.hand
        if hand.street != self.street or not (seats := undecided(hand)):
            raise InputError("nobody has a swap to pass on now")
        if self.seat is not None:
            if (seat := hand.seat(self.seat)) not in seats:
                raise InputError(f"{seat.name} has no swap to pass on")
            seats = [other for other in seats if other == seat or other in passed_over(hand)]
        return [ev.SwapPassed(seat.number, self.street) for seat in seats]


class MarkSeat(HandAction):
    do: Literal["mark"]
    seat: int
    mark: Mark

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.SeatMarked(self.seat, self.mark)]


class MoveHand(HandAction):
    """Gives the cards at one seat to another."""

    do: Literal["move-hand"]
    seat: int
    to: int

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.HandMoved(self.seat, self.to)]


class DealIn(HandAction):
    """Corrects whether a seat was dealt in.

    In a game that is full, it was dealt in `instead_of` another: by default, the only one with no cards up.
    """

    do: Literal["deal-in"]
    seat: int
    dealt_in: bool
    instead_of: int | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, seat = stored.hand, stored.hand.seat(self.seat)
        if not self.dealt_in and seat.number in hand.awarded:
            raise InputError(f"{seat.name} was awarded the hand: award it to someone else first")
        if seat.player is None:  # someone sat down and was dealt in before the host added them
            playing = {
                record for s in hand.seats.values() if s.player for record in table.books.people.records(s.player)
            }
            here = table.seats() if stored.row.table == table.number else ()
            now = next((s for s in here if s.number == seat.number and s.player not in playing), None)
            if now is None or now.player is None:
                raise InputError(f"nobody sits in {seat.label}: add the player there first")
            seat = replace(now, label=seat.label)
        events: Events = [ev.SeatChanged(replace(seat, dealt_in=self.dealt_in))]
        others = [other for other in hand.seats.values() if other.dealt_in and other.number != seat.number]
        if self.dealt_in and hand.game.too_many(len(others) + 1):
            named = [other for other in others if other.number == self.instead_of]
            if len(out := named or [other for other in others if not hand.held(other.place)]) != 1:
                raise InputError(f"{hand.game.name} is for {hand.game.most_players}: first say who was not dealt in")
            return DealIn(do="deal-in", seat=out[0].number, dealt_in=False).events(stored, table) + events
        return events


class MoveButton(HandAction):
    do: Literal["had-button"]
    seat: int

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.ButtonMoved(self.seat)]


class ChangeGame(HandAction):
    do: Literal["game"]
    game: str

    def events(self, stored: StoredHand, table: Table) -> Events:
        hand, game = stored.hand, table.find_game(self.game)
        dealt = tuple(sorted(seat.number for seat in hand.seats.values() if seat.dealt_in))
        line_up = line_up_for(hand, game) if hand.waiting_their_turn or game.too_many(len(dealt)) else dealt
        if reason := game.too_many(len(line_up)):
            raise InputError(reason)
        return [ev.GameChanged(to_store(game), () if line_up == dealt else line_up)]


class ChangeRule(HandAction):
    """Sets a switch. One that was on `all_night` is set too for the table, and for every hand that asks about it."""

    do: Literal["rule"]
    rule: Literal["turn_swap", "river_swap", "point_each", "discard_first", "trips_beat_straight"]
    on: bool
    all_night: bool = False

    def applied_to(self, rules: HouseRules) -> HouseRules:
        return replace(rules, **{str(self.rule): self.on})

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.RulesChanged(self.applied_to(stored.hand.rules))]


class FlagFault(HandAction):
    """Calls a dealing fault."""

    opens_hand = True
    do: Literal["flag"]
    fault: DealingFault

    def events(self, stored: StoredHand, table: Table) -> Events:
        if stored.hand.closed:
            raise InputError("a misdealt board can only be put right while the hand is being played")
        return [ev.FaultFlagged(self.fault)]


class Accept(HandAction):
    """Lets a problem stand."""

    do: Literal["accept"]
    key: str

    def events(self, stored: StoredHand, table: Table) -> Events:
        if all(problem.key != self.key for problem in find_problems(stored.hand)):
            raise InputError("that question has already been settled")
        return [ev.ProblemAccepted(self.key)]


class Explain(HandAction):
    """Picks one of the explanations that the camera has offered. `words` are those that the page showed for it."""

    do: Literal["explain"]
    choice: Annotated[int, Field(ge=0)]
    words: str | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        offered = tell_apart(stored.hand)[self.choice :]
        if not offered or self.words not in (None, offered[0]):
            raise InputError("that question has already been settled, or has changed: look again")
        return adopt(stored.hand, self.choice)


class Award(HandAction):
    """Gives the hand to these seats. Between hands that is the last one, if it has no winner, unless it is `new`."""

    opens_hand = True
    do: Literal["award"]
    seats: Annotated[tuple[int, ...], Field(min_length=1)]
    new: bool = False

    def events(self, stored: StoredHand, table: Table) -> Events:
        betting = replay_betting(stored.hand)
        for seat in map(stored.hand.seat, self.seats):
            require_dealt_in(seat)
            if betting and not betting.over:
                raise InputError("the betting is not over: enter the folds, or split the pot from its totals")
            if betting and seat not in claimants(stored.hand, betting):
                raise InputError(f"{seat.name} is out of the hand")
        return [ev.HandAwarded(tuple(seat.number for seat in stored.hand.clockwise() if seat.number in self.seats))]


class Void(HandAction):
    do: Literal["void"]

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [ev.HandVoided()]


class Book(HandAction):
    """Ends the hand, as clearing the cards would."""

    do: Literal["book"]

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [] if stored.hand.closed else [ev.HandClosed()]


class FlagHand(HandAction):
    """Marks the hand to be looked at later."""

    do: Literal["flag-hand"]
    on: bool = True

    def events(self, stored: StoredHand, table: Table) -> Events:
        return [] if stored.hand.flagged == self.on else [ev.HandFlagged(self.on)]


class Undo(HandAction):
    """Takes back the dealer's last change, provided that it is the `request` named."""

    do: Literal["undo"]
    request: str | None = None

    def events(self, stored: StoredHand, table: Table) -> Events:
        if (entry := table.hands.undoable(stored)) is None:
            raise InputError("the dealer has changed nothing in this hand: there is nothing to undo")
        return [ev.Undone(entry.request)]


AnyHandAction = (
    AddCard | NameCard | RemoveCard | SwapCard | MarkSeat | MoveHand | DealIn | ChangeGame | ChangeRule
    | FlagFault | Accept | Explain | Award | Void | Book | Undo | MoveButton | FlagHand | PassSwap
)  # fmt: skip
