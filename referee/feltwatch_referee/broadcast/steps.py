"""Takes a hand apart into the steps by which it unfolded, so that it can be put together again up to any of them.

Steps come in sequences that only grow as the hand is played: a board, one seat's cards, the betting. Anything else that
happens to a sequence is a correction.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from feltwatch_engine.games import Game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import betting_so_far
from feltwatch_engine.hand.problems import swap_under_way
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_engine.hand.values import Bet, Seat, SeenBet, TypedPots

LINE_UP, ENDING = "line-up", "ending"  # two of the sequences, each of one step


@dataclass(frozen=True)
class Step:
    """One thing that happened in a hand. `shown` is what viewers see of it, or None if that could not be read.

    It is recognised in other versions of the hand by any of its `keys`, which a correction leaves alone. A key that
    goes and comes back is a new step, as when a false fold is followed by a true one, unless it is a `lasting` key.
    If it has a `street`, it was over before the next was dealt, and before any showdown.
    """

    shown: object
    add_to: Callable[[Hand], None]
    keys: tuple[Hashable, ...]
    lasting: tuple[Hashable, ...] = ()
    street: int | None = None


def before_the_first_step(hand: Hand) -> Hand:
    """The hand's seats, stakes and stacks, with nothing played."""
    table = (hand.button, hand.rules, hand.stakes, hand.stacks, hand.blinds, hand.stint, hand.choices, hand.turns)
    return Hand(hand.chosen, dict(hand.seats), *table, entered_posts=hand.entered_posts, accepted=hand.accepted)


def _line_up(known: Hand) -> Step:
    dealt_in = {number for number, seat in known.seats.items() if seat.dealt_in}
    game, button, deal_seen = known.chosen, known.button, known.deal_seen

    def line_up(hand: Hand) -> None:
        hand.chosen, hand.button, hand.deal_seen = game, button, deal_seen
        hand.seats = {number: replace(seat, dealt_in=number in dealt_in) for number, seat in hand.seats.items()}

    return Step((game, button, dealt_in), line_up, ())


def _lay(slots: Sequence[Slot], hand: Hand) -> None:
    hand.slots |= {slot.id: replace(slot, fate="held", lifted=False) for slot in slots}


def _physical(what: str, slot: Slot) -> list[Hashable]:
    """Keys for the card itself, whatever it is called."""
    return [(what, "slot", slot.id), *[(what, "sighting", slot.sighting)] * bool(slot.sighting)]


def _board(hand: Hand, place: str) -> Iterator[Step]:
    for position, slot in enumerate(hand.held(place)):
        named = [(place, position, slot.card)] * bool(slot.card)
        yield Step(slot.card, partial(_lay, [slot]), (), (*_physical("board", slot), *named))


def _swap(given: Slot, taken: Slot, hand: Hand) -> None:
    """It goes by the card, since the hand on air may be an earlier version with other slots."""
    if held := next((slot for slot in hand.held(given.place) if slot.card == given.card), None):
        _lay([taken], hand)
        ev.CardSwapped(held.id, taken.id).apply(hand, "camera")


def _discard(discarded: Slot, hand: Hand) -> None:
    hand.slots.pop(discarded.id, None)


def _discarded_face_up(hand: Hand, seat: Seat) -> list[Slot]:
    """A player who is all in tables their cards, and discards later."""
    game, kept = hand.game, {slot.sighting for slot in hand.held(seat.place) if slot.sighting}
    gone = (slot for slot in hand.slots.values() if slot.place == seat.place and slot.fate == "removed")
    early = [slot for slot in gone if slot.card and slot.street < game.last_discard and slot.sighting not in kept]
    return early if game.may_fold and len(early) + len(hand.held(seat.place)) <= game.dealt else []


def _tabling(hand: Hand, seat: Seat) -> Iterator[Step]:
    """A whole hand as it was first turned up, and then its discards and swaps. Half a hand is never shown."""
    first, swaps = hand.held(seat.place), [swap for swap in hand.swaps if swap.taken.place == seat.place]
    if len(first) < hand.game.hole:
        return
    if len(first) > hand.game.hole and swap_under_way(hand, seat):
        first.remove(max(first, key=lambda slot: slot.id))
    for swap in reversed(swaps):
        first = [swap.given if slot is swap.taken else slot for slot in first]
    first += (discards := _discarded_face_up(hand, seat))
    cards = {slot.card for slot in first}
    keys = [*(key for slot in first for key in _physical("tabled", slot)), *(("tabled", c) for c in cards if c)]
    yield Step(None if None in cards else cards, partial(_lay, first), tuple(keys))
    for slot in discards:
        yield Step(slot.card, partial(_discard, slot), (("discard", slot.id),))
    for swap in swaps:
        shown = (swap.given.card, swap.taken.card) if swap.taken.card else None
        yield Step(shown, partial(_swap, swap.given, swap.taken), tuple(_physical("swap", swap.taken)))


def _leaving(known: Hand, seat: int) -> Step:
    mark, street = known.mark_of(seat), known.seen_folds.get(seat)
    was_seen = mark == "folded" and seat in known.seen_folds

    def leave(hand: Hand) -> None:
        if was_seen:
            hand.seen_folds[seat] = street
        else:
            hand.marks[seat] = mark

    return Step(mark, leave, (("out", seat, street),), street=street if was_seen else None)


def _act(bet: Bet, game: Game | None, hand: Hand) -> None:
    hand.bet_as = game
    ev.Acted(bet.seat, bet.action, bet.total).apply(hand, "dealer")


def _typed_bets(hand: Hand) -> Iterator[Step]:
    moves = betting.moves if hand.bets and (betting := betting_so_far(hand)) else []
    for number, bet in enumerate(hand.bets):
        street = moves[number].street if number < len(moves) else None
        yield Step(bet, partial(_act, bet, hand.bet_as), (("typed", number),), street=street)


def _see(bet: SeenBet, hand: Hand) -> None:
    hand.seen_bets += (bet,)


def _seen_bets(hand: Hand) -> Iterator[Step]:
    """Chips that go in are one step whatever they come to, and so whether they are a call or a raise."""
    so_far = Counter[tuple[int, int, str]]()
    for bet in seen.bets if (seen := seen_betting(hand)) else ():
        kind = (bet.street, bet.seat, bet.action if bet.action in ("post", "check") else "chips")
        so_far[kind] += 1
        key = ("out", bet.seat, bet.street) if bet.action == "fold" else (*kind, so_far[kind])
        yield Step(replace(bet, sure=False), partial(_see, bet), (key,), street=bet.street)


def _enter(pots: TypedPots, hand: Hand) -> None:
    hand.pots = pots


def _event(key: Hashable, event: ev.HandEvent) -> Step:
    return Step(event, partial(event.apply, author="dealer"), (key,))


def _end(closed: Hand, hand: Hand) -> None:
    """Whatever was put right afterwards is part of how the hand ended."""
    vars(hand).update(vars(closed.copy()))


def steps_of(hand: Hand) -> dict[Hashable, list[Step]]:
    """Each sequence by its name, in the order in which they are put together."""
    boards = ev.BoardsChanged(hand.shared, hand.boards)
    sequences: dict[Hashable, list[Step]] = {
        LINE_UP: [_line_up(hand)],
        "boards": [_event(boards, boards)] * (hand.shared is not None),
        **{place: list(_board(hand, place)) for place in hand.board_places},
        **{seat.place: list(_tabling(hand, seat)) for seat in hand.seats.values()},
        "typed bets": list(_typed_bets(hand)),
        "seen bets": list(_seen_bets(hand)),
        **{("out", seat): [_leaving(hand, seat)] for seat in hand.given_up},
        **{passed: [_event(passed, passed)] for passed in (ev.SwapPassed(*when) for when in hand.passes)},
        "dropped": [_event("dropped", ev.BettingDropped())] * hand.betting_dropped,
        "pots": [Step(hand.pots, partial(_enter, hand.pots), ("pots",))] if hand.pots else [],
        ENDING: [Step(True, partial(_end, hand), (ENDING,))] * hand.closed,
    }
    return {name: steps for name, steps in sequences.items() if steps}
