"""What can happen to a hand. Each event says how it is stored, what it changes, and how it reads in a replay.

A slot is one physical card's number within the hand.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from feltwatch_engine.cards import parse_card
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.event import Event
from feltwatch_engine.games import FLOP, PRE_FLOP, StoredGame, find_game, street_name
from feltwatch_engine.hand.authority import Author
from feltwatch_engine.hand.bets import betting_so_far
from feltwatch_engine.hand.narration import Change
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_engine.hand.state import Hand, Slot, Swap
from feltwatch_engine.hand.values import (
    BOARD,
    BOARDS,
    AddedBets,
    Bet,
    Blinds,
    Correction,
    DealingFault,
    Explanation,
    HouseRules,
    Mark,
    RotationStep,
    Seat,
    SeenBet,
    SeenFold,
    Turn,
    TypedPots,
)
from feltwatch_engine.text import NUMBER_WORDS, listing, short_name

HOUSE_RULE_NAMES = {
    "turn_swap": "the turn swap",
    "river_swap": "the river swap",
    "point_each": "a point each",
    "discard_first": "discarding before the betting",
    "trips_beat_straight": "three of a kind over a straight",
}


class HandEvent(Event, ABC, kind=None, undo=None):
    def apply(self, hand: Hand, author: Author) -> None:
        """Changes the hand. Raises InputError if the event does not fit it."""
        self.take_effect(hand, author)
        hand.derived.clear()

    @abstractmethod
    def take_effect(self, hand: Hand, author: Author) -> None:
        """What this kind of event changes."""

    @abstractmethod
    def narrate(self, change: Change) -> str:
        """A sentence for the hand's replay, with no subject."""

    def undo_label(self, hand: Hand, request: Sequence["HandEvent"]) -> str:
        """`request` is all the events that came with this one. `{name}` is the player in the event's `seat`."""
        seat = hand.seats.get(getattr(self, "seat", 0))
        return (self.undo or "").format(**vars(self), name=seat and short_name(seat.name))


@dataclass(frozen=True)
class HandOpened(HandEvent, kind="hand-opened/1", undo=None):
    """Every hand's first event: the table as it then was. With `choices`, the button had yet to pick one of them."""

    game: StoredGame
    seats: tuple[Seat, ...]
    button: int
    rules: HouseRules
    stakes: Stakes = field(default_factory=Stakes)
    stacks: dict[int, int] = field(default_factory=dict)  # by seat, when every action is entered
    blinds: Blinds | None = None
    stint: RotationStep | None = None
    choices: tuple[StoredGame, ...] = ()
    turns: dict[int, Turn] = field(default_factory=dict)  # by seat, if players take turns to sit out

    def new_hand(self) -> Hand:
        game, seats = find_game(self.game), {seat.number: seat for seat in self.seats}
        table = (self.button, self.rules, self.stakes, self.stacks, self.blinds, self.stint)
        return Hand(game, seats, *table, tuple(map(find_game, self.choices)), self.turns, button_due=self.button)

    def take_effect(self, hand: Hand, author: Author) -> None:
        raise InputError("the hand has been opened already")

    def narrate(self, change: Change) -> str:
        return f"Began a hand of {find_game(self.game).name}"


@dataclass(frozen=True)
class CardPlaced(HandEvent, kind="card-placed/1", undo="the {card}"):
    """A card lies at a place. With no `card`, it could not be read, and `guesses` are its likeliest names.

    The camera gives the id of a `sighting` of it, and the `street` on which it came, which may be an earlier one.
    """

    slot: int
    place: str
    card: str | None
    guesses: tuple[str, ...] = ()
    sighting: int | None = None
    street: int | None = None

    def take_effect(self, hand: Hand, author: Author) -> None:
        if self.place not in hand.board_places and all(seat.place != self.place for seat in hand.seats.values()):
            raise InputError(f"this hand has no place {self.place!r}")
        card, guesses = parse_card(self.card) if self.card else None, tuple(map(parse_card, self.guesses))
        read_as, street = card if author == "camera" else None, hand.street if self.street is None else self.street
        hand.slots[self.slot] = Slot(self.slot, self.place, card, read_as, guesses, street, author, self.sighting)
        hand.authority.decide(author, "card's name", self.slot)
        hand.authority.decide(author, "card's place", self.slot)

    def narrate(self, change: Change, others: Sequence["CardPlaced"] = ()) -> str:
        """One sentence does for any `others` that were placed with it."""
        cards = " ".join(placed.card or "?" for placed in (self, *others))
        return f"{change.verb('Read', 'Entered')} {cards} {change.where(self.place)}"


@dataclass(frozen=True)
class CardNamed(HandEvent, kind="card-named/1", undo="the correction"):
    """A card was read at last, or corrected."""

    slot: int
    card: str

    def take_effect(self, hand: Hand, author: Author) -> None:
        slot, card = hand.slot(self.slot), parse_card(self.card)
        if hand.authority.decide(author, "card's name", slot.id):
            slot.card = card
        if author == "camera":
            slot.read_as = card
        elif slot.is_in_play:  # whoever names a card also says that it is there
            slot.lifted = False
            hand.authority.decide(author, "card's place", slot.id)

    def narrate(self, change: Change) -> str:
        return f"{change.verb('Read', 'Corrected')} {change.card(self.slot)} {change.verb('as', 'to')} {self.card}"


@dataclass(frozen=True)
class CardRemoved(HandEvent, kind="card-removed/1", undo="removing a card"):
    slot: int

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.cancel_swap(hand.slot(self.slot))
        hand.take_out([hand.slot(self.slot)], author)

    def narrate(self, change: Change) -> str:
        return f"{change.verb('Took back', 'Removed')} {change.card(self.slot)}"


@dataclass(frozen=True)
class CardLifted(HandEvent, kind="card-lifted/1", undo="lifting a card"):
    """A card left a hand while swaps were open, or came back."""

    slot: int
    lifted: bool

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.slot(self.slot).lifted = self.lifted

    def narrate(self, change: Change) -> str:
        return f"{'Lost sight of' if self.lifted else 'Found'} {change.card(self.slot)}"


@dataclass(frozen=True)
class CardSwapped(HandEvent, kind="card-swapped/1", undo="the swap"):
    """A card was traded for another. `taken` has already been placed. Removing it again brings `given` back."""

    given: int
    taken: int

    def take_effect(self, hand: Hand, author: Author) -> None:
        given, taken = hand.slot(self.given), hand.slot(self.taken)
        if given is taken or given.place != taken.place or given.fate != "held" or taken.fate != "held":
            raise InputError("a swap trades one card of a hand for another at the same seat")
        hand.cancel_swap(taken)
        given.fate, given.lifted = "swapped", False
        hand.swaps.append(Swap(given, taken))
        hand.authority.decide(author, "card's place", taken.id)
        # The new card takes the old one's position, which on the board is its street.
        order = [taken.id if n == given.id else given.id if n == taken.id else n for n in hand.slots]
        hand.slots = {n: hand.slots[n] for n in order}

    def narrate(self, change: Change) -> str:
        return f"Recorded a swap: {change.card(self.given)} was replaced by {change.card(self.taken, False)}"


@dataclass(frozen=True)
class SwapPassed(HandEvent, kind="swap-passed/1", undo="{name}'s pass"):
    """A player keeps their cards on that street. If they swap after all, the swap stands."""

    seat: int
    street: int

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.passes.add((hand.seat(self.seat).number, self.street))

    def narrate(self, change: Change) -> str:
        return f"{change.name(self.seat)} passes on the {street_name(self.street)} swap"

    def undo_label(self, hand: Hand, request: Sequence[HandEvent]) -> str:
        return "the passes" if len(request) > 1 else super().undo_label(hand, request)


@dataclass(frozen=True)
class HandMoved(HandEvent, kind="hand-moved/1", undo="moving a hand"):
    """The cards at two seats change places."""

    seat: int
    to: int

    def take_effect(self, hand: Hand, author: Author) -> None:
        first, second = hand.seat(self.seat).place, hand.seat(self.to).place
        for slot in (slot for slot in hand.slots.values() if slot.place in (first, second)):
            slot.place = second if slot.place == first else first
            if slot.is_in_play:
                hand.authority.decide(author, "card's place", slot.id)

    def narrate(self, change: Change) -> str:
        return f"Gave the cards in front of {change.name(self.seat)} to {change.name(self.to)}"


@dataclass(frozen=True)
class SeatMarked(HandEvent, kind="seat-marked/1", undo="marking {name}"):
    """A seat folded, mucked, was ruled dead, or is live after all."""

    seat: int
    mark: Mark

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.marks.pop(hand.seat(self.seat).number, None)  # since they are kept in the order given
        hand.marks[self.seat] = self.mark

    def narrate(self, change: Change) -> str:
        return f"Marked {change.name(self.seat)} as {'a dead hand' if self.mark == 'dead' else self.mark}"


@dataclass(frozen=True)
class SeatChanged(HandEvent, kind="seat-changed/1", undo="who was dealt in"):
    """Corrects who sat in a seat, whether they were dealt in, or where the seat is."""

    seat: Seat

    def take_effect(self, hand: Hand, author: Author) -> None:
        number = self.seat.number
        occupied = self.seat if hand.authority.decide(author, "seat", number) else hand.seats[number]
        hand.seats[number] = replace(occupied, bearing=self.seat.bearing)

    def narrate(self, change: Change) -> str:
        return f"{change.verb('Saw', 'Said')} that {self.seat.name} was {'' if self.seat.dealt_in else 'not '}dealt in"


@dataclass(frozen=True)
class ButtonMoved(HandEvent, kind="button-moved/1", undo="moving the button"):
    seat: int

    def take_effect(self, hand: Hand, author: Author) -> None:
        seat = hand.seat(self.seat)
        if hand.authority.decide(author, "button"):
            hand.button = seat.number

    def narrate(self, change: Change) -> str:
        return f"{change.verb('Saw the button with', 'Gave the button to')} {change.name(self.seat)}"


@dataclass(frozen=True)
class GameChanged(HandEvent, kind="game-changed/1", undo="the change of game"):
    """If that game seats more or fewer, `dealt_in` says whose turn it is. The camera may still see otherwise."""

    game: StoredGame
    dealt_in: tuple[int, ...] = ()

    def take_effect(self, hand: Hand, author: Author) -> None:
        if not hand.authority.decide(author, "game"):
            return
        hand.chosen, hand.choices = find_game(self.game), ()
        if self.dealt_in:
            hand.turns = {n: Turn() for n, seat in hand.seats.items() if seat.dealt_in} | hand.turns
            hand.seats = {n: replace(seat, dealt_in=n in self.dealt_in) for n, seat in hand.seats.items()}

    def narrate(self, change: Change) -> str:
        return f"Changed the game to {find_game(self.game).name}"


@dataclass(frozen=True)
class RulesChanged(HandEvent, kind="rules-changed/1", undo="the house rule"):
    rules: HouseRules

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.rules = self.rules

    def narrate(self, change: Change) -> str:
        changed = {rule: on for rule, on in vars(self.rules).items() if on != getattr(change.before.rules, rule)}
        switches = [f"{HOUSE_RULE_NAMES[rule]} {'on' if on else 'off'}" for rule, on in changed.items()]
        return f"Turned {listing(switches)}" if switches else "Kept the house rules"


@dataclass(frozen=True)
class FaultFlagged(HandEvent, kind="fault-flagged/1", undo="the misdeal"):
    """A dealing fault. The cards it concerns come off the board."""

    fault: DealingFault

    def take_effect(self, hand: Hand, author: Author) -> None:
        latest = max((slot for place in BOARDS for slot in hand.held(place)), key=lambda slot: slot.id, default=None)
        place = latest.place if latest else BOARD
        is_the_flop = self.fault == "four-card-flop" or len(hand.board(place)) <= FLOP
        hand.take_out(hand.held(place)[0 if is_the_flop else -1 :], author)
        hand.faults.append(self.fault)

    def narrate(self, change: Change) -> str:
        return "Called a four-card flop" if self.fault == "four-card-flop" else "Called a card dealt early"


@dataclass(frozen=True)
class DealSeen(HandEvent, kind="deal-seen/1", undo="the deal"):
    """The camera saw cards dealt to these seats. In a tournament it says which of them are only `presumed`."""

    seats: tuple[int, ...]
    presumed: tuple[int, ...] = ()

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.deal_seen = tuple(hand.seat(seat).number for seat in self.seats)
        hand.deal_presumed = self.presumed

    def narrate(self, change: Change) -> str:
        return f"Saw cards dealt to {listing(list(map(change.name, self.seats)))}" if self.seats else "Saw no deal"


@dataclass(frozen=True)
class FoldsSeen(HandEvent, kind="folds-seen/1", undo="the folds"):
    """All the folds that the camera has seen so far, in order. It replaces the last such list.

    The hands that `vanished` were live at a showdown, and went neither face up nor to the muck. A showdown's pot was
    seen to go to one or more of the `pot_takers`.
    """

    folds: tuple[SeenFold, ...]
    vanished: tuple[int, ...] = ()
    pot_takers: tuple[int, ...] = ()

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.vanished, hand.pot_takers = self.vanished, tuple(hand.seat(seat).number for seat in self.pot_takers)
        hand.seen_folds = {hand.seat(fold.seat).number: fold.street for fold in self.folds}

    def narrate(self, change: Change) -> str:
        before, after, name = change.before.seen_folds, change.after.seen_folds, change.name
        seen = [f"{name(seat)} {'muck' if after[seat] is None else 'fold'}" for seat in after if seat not in before]
        if (takers := change.after.pot_takers) and takers != change.before.pot_takers:
            seen.append(f"the pot go to {' or '.join(map(name, takers))}")
        seen += [f"that {name(seat)} is still in" for seat in before if seat not in after]
        lost = [name(seat) for seat in change.after.vanished if seat not in change.before.vanished]
        if seen:
            return f"Saw {listing(seen)}"
        return f"Lost sight of the cards of {listing(lost)}" if lost else "Looked again at who is in"


@dataclass(frozen=True)
class ExplanationsOffered(HandEvent, kind="explanations-offered/1", undo="the question"):
    """Good explanations that give different winners. It replaces the last such offer; an empty one asks nothing."""

    explanations: tuple[Explanation, ...]

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.explanations = self.explanations

    def narrate(self, change: Change) -> str:
        return "Asked what happened" if self.explanations else "Saw enough to need no answer"


@dataclass(frozen=True)
class ExplanationChosen(HandEvent, kind="explanation-chosen/1", undo="the answer"):
    """The dealer's answer, by its place in the offer. The hand's cards are then as good as tapped in."""

    choice: int

    def take_effect(self, hand: Hand, author: Author) -> None:
        if not 0 <= self.choice < len(hand.explanations):
            raise InputError("that question has already been settled")
        chosen = hand.explanations[self.choice].sightings
        hand.ruled_out |= {sighting for offered in hand.explanations for sighting in offered.sightings} - chosen
        hand.explanations = ()
        for slot in hand.slots.values():
            if slot.fate == "held":
                hand.authority.decide(author, "card's place", slot.id)
            elif slot.fate == "removed" and slot.sighting in chosen:  # it was only taken out to be put elsewhere
                hand.authority.reopen("card's place", slot.id)

    def narrate(self, change: Change) -> str:
        return "Said what happened"


@dataclass(frozen=True)
class ProblemAccepted(HandEvent, kind="problem-accepted/1", undo="the answer"):
    """The dealer lets the problem with this key stand."""

    key: str

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.accepted.add(self.key)

    def narrate(self, change: Change) -> str:
        return f"Let it stand ({self.key.partition(':')[0].replace('-', ' ')})"


@dataclass(frozen=True)
class BoardsChanged(HandEvent, kind="boards-changed/1", undo="the boards"):
    """There are so many `boards`, which all begin with the first's `shared` cards. None is back to one board."""

    shared: int | None
    boards: int = 2

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.shared, hand.boards = self.shared, 1 if self.shared is None else self.boards
        hand.take_out([slot for place in BOARDS[hand.boards :] for slot in hand.held(place)], author)

    def narrate(self, change: Change) -> str:
        if self.shared:
            times = "twice" if self.boards == 2 else "three times"
            return f"Ran it {times} from the {street_name(max(self.shared, FLOP))}"
        return f"Called for {NUMBER_WORDS[self.boards]} whole boards" if self.shared == 0 else "Went back to one board"


@dataclass(frozen=True)
class ChipsSet(HandEvent, kind="chips-set/1", undo="the stack"):
    """The stakes, and the stacks that the hand began with, by seat."""

    stakes: Stakes
    stacks: dict[int, int]

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.stakes, hand.stacks = self.stakes, self.stacks

    def narrate(self, change: Change) -> str:
        changed = {seat: stack for seat, stack in self.stacks.items() if change.before.stacks.get(seat) != stack}
        stacks = [f"{change.name(seat)} {change.money(stack)}" for seat, stack in changed.items()]
        return f"Set stacks: {listing(stacks)}" if stacks else "Set the stakes"


@dataclass(frozen=True)
class PostsChanged(HandEvent, kind="posts-changed/1", undo="the blinds"):
    posts: Posts

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.entered_posts = self.posts

    def narrate(self, change: Change) -> str:
        return "Changed the blinds, straddle or bomb pot"


@dataclass(frozen=True)
class Acted(Bet, HandEvent, kind="acted/1", undo="{name}'s {action}"):
    """One action in the betting."""

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.bet_as = hand.bet_as or (hand.game if hand.game.limits else None)
        hand.bets.append(self)
        if self.action == "fold":
            SeatMarked(self.seat, "folded").take_effect(hand, author)

    def narrate(self, change: Change) -> str:
        """The betting knows whether a raise was the first bet, and whether a call was a check."""
        betting = betting_so_far(change.after)
        turns = [n for n, bet in enumerate(change.after.bets) if bet.seat == self.seat]
        move = betting.moves[turns[-1]] if betting and turns and turns[-1] < len(betting.moves) else None
        action, total = (move.action, move.total) if move else (self.action, self.total)
        amount = {"bet": f" {change.money(total)}", "raise": f" to {change.money(total)}"}.get(action, "")
        return f"{change.name(self.seat)} {action}s{amount}{', all in' if move and move.all_in else ''}"

    def undo_label(self, hand: Hand, request: Sequence[HandEvent]) -> str:
        if (
            len(around := [event.action for event in request if isinstance(event, Acted) and event.action != "fold"])
            > 1
        ):
            return f"the {around[0]}-around"
        return f"{short_name(hand.seat(self.seat).name)}'s {'bet' if self.action == 'raise' else self.action}"


@dataclass(frozen=True)
class BetsSeen(HandEvent, kind="bets-seen/1", undo="the bets"):
    """All the betting that the camera has made out so far, in order. It replaces the last such list."""

    bets: tuple[SeenBet, ...]

    def take_effect(self, hand: Hand, author: Author) -> None:
        if not hand.bets_accepted:
            hand.seen_bets = self.bets

    def narrate(self, change: Change) -> str:
        seen = seen_betting(change.after)
        return f"Counted {change.money(seen.pot, not seen.is_sure)} in bets so far" if seen else "Saw no bets"


@dataclass(frozen=True)
class BetCorrected(HandEvent, kind="bet-corrected/1", undo="{name}'s bet"):
    """A person says what a seat had in front of it after a `turn`, counted from 0 on each street."""

    street: int
    seat: int
    turn: int
    total: int
    all_in: bool

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.corrected_bets[self.street, hand.seat(self.seat).number, self.turn] = Correction(self.total, self.all_in)

    def narrate(self, change: Change) -> str:
        when = "before the flop" if self.street == PRE_FLOP else f"on the {street_name(self.street)}"
        amount = f"{change.money(self.total)}{', all in' * self.all_in}" if self.total else "a check"
        return f"Corrected {change.name(self.seat)}'s bet {when} to {amount}"


@dataclass(frozen=True)
class BetsAccepted(HandEvent, kind="bets-accepted/1", undo="accepting the bets"):
    """A person says that the camera's account of the betting is right. It is then sure, and the camera leaves it."""

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.bets_accepted = True

    def narrate(self, change: Change) -> str:
        return "Accepted the bets"


@dataclass(frozen=True)
class BetsAdded(HandEvent, kind="bets-added/1", undo="the added bets"):
    """A person gives a finished hand's betting, in place of any that was added before. None takes that away."""

    added: AddedBets | None

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.added_bets = self.added

    def narrate(self, change: Change) -> str:
        return "Added the bets, which move no money" if self.added else "Took away the bets that were added"


@dataclass(frozen=True)
class BettingDropped(HandEvent, kind="betting-dropped/1", undo="dropping the bets"):
    """The rest of this hand's betting will not be entered."""

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.betting_dropped = True

    def narrate(self, change: Change) -> str:
        return "Stopped entering the betting"


@dataclass(frozen=True)
class PotsEntered(TypedPots, HandEvent, kind="pots-entered/1", undo="the pot"):
    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.pots = self

    def narrate(self, change: Change) -> str:
        total = sum(pile.amount for pile in self.piles) + sum(self.paid.values()) + self.dead
        return f"Entered a pot of {change.money(total)}"


@dataclass(frozen=True)
class HandAwarded(HandEvent, kind="hand-awarded/1", undo="awarding"):
    """The dealer gives the hand to these seats, whatever the cards, and so closes it."""

    seats: tuple[int, ...]

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.awarded, hand.void, hand.closed = tuple(hand.seat(seat).number for seat in self.seats), False, True

    def narrate(self, change: Change) -> str:
        return f"Awarded the hand to {listing(list(map(change.name, self.seats)))}"


@dataclass(frozen=True)
class HandVoided(HandEvent, kind="hand-voided/1", undo="voiding"):
    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.void = hand.closed = True

    def narrate(self, change: Change) -> str:
        return "Voided the hand"


@dataclass(frozen=True)
class HandClosed(HandEvent, kind="hand-closed/1", undo="finishing"):
    """The hand is over, and counts as it stands. With `winner_missed`, the dealer is asked who won."""

    winner_missed: bool = False

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.closed, hand.winner_missed = True, self.winner_missed

    def narrate(self, change: Change) -> str:
        if self.winner_missed:
            return "Saw the cards cleared away, and asked who won"
        return change.verb("Saw the cards cleared away, and finished the hand", "Finished the hand")


@dataclass(frozen=True)
class HandFlagged(HandEvent, kind="hand-flagged/1", undo=None):
    """A reminder to look at the hand later. It changes nothing in it."""

    on: bool

    def take_effect(self, hand: Hand, author: Author) -> None:
        hand.flagged = self.on

    def narrate(self, change: Change) -> str:
        return "Flagged the hand for later" if self.on else "Took the flag off"


@dataclass(frozen=True)
class Undone(HandEvent, kind="undone/1", undo=None):
    """Cancels everything that one request did to this hand."""

    request: str

    def take_effect(self, hand: Hand, author: Author) -> None:
        """Nothing is reversed here: a replay leaves that request's events out."""

    def narrate(self, change: Change) -> str:
        return (
            f"{change.verb('Saw the same board again, and undid', 'Undid')} step {change.steps.get(self.request, '?')}"
        )


ENDINGS = (HandClosed, HandAwarded, HandVoided)


@dataclass(frozen=True)
class Entry:
    """A line of a hand's log: an event, who caused it, and the request that it came with."""

    event: HandEvent
    author: Author
    request: str
