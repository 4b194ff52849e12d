"""Makes a hand's state from its events. It depends on nothing else."""

from collections.abc import Sequence

from feltwatch_engine.cards import Card, parse_card
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, find_game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.hand.state import Hand, Slot, Swap
from feltwatch_engine.hand.values import BOARD, BOARDS, Author, DealingFault, Mark, Seat

_RESHAPES_BETTING = (ev.SeatChanged, ev.ButtonMoved, ev.ChipsSet, ev.PostsChanged)


def _place(hand: Hand, event: ev.CardPlaced, author: Author) -> None:
    if event.place not in hand.board_places and all(seat.place != event.place for seat in hand.seats.values()):
        raise InputError(f"this hand has no place {event.place!r}")
    card = parse_card(event.card) if event.card else None
    read_as, guesses = card if author == "camera" else None, tuple(map(parse_card, event.guesses))
    street, typed = hand.street if event.street is None else event.street, author == "dealer"
    hand.slots[event.slot] = Slot(
        event.slot, event.place, card, read_as, guesses, street, author, typed, sighting=event.sighting, pinned=typed
    )


def _name(slot: Slot, card: Card, author: Author) -> None:
    if author == "camera":
        slot.read_as = card
    if author == "dealer" or not slot.by_dealer:
        slot.card, slot.by_dealer = card, author == "dealer"
    if author == "dealer":
        slot.lifted, slot.pinned = False, True


def _unswap(hand: Hand, taken: Slot) -> None:
    for swap in [swap for swap in hand.swaps if swap.taken is taken]:
        swap.given.fate = "held"
        hand.swaps.remove(swap)


def _swap(hand: Hand, given: Slot, taken: Slot) -> None:
    if given is taken or given.place != taken.place or given.fate != "held" or taken.fate != "held":
        raise InputError("a swap trades one card of a hand for another at the same seat")
    _unswap(hand, taken)
    given.fate, given.lifted = "swapped", False
    hand.swaps.append(Swap(given, taken))
    # The new card takes the old one's position, which on the board is its street.
    order = [taken.id if n == given.id else given.id if n == taken.id else n for n in hand.slots]
    hand.slots = {n: hand.slots[n] for n in order}


def _take_back(hand: Hand, fault: DealingFault) -> None:
    latest = max((slot for place in BOARDS for slot in hand.held(place)), key=lambda slot: slot.id, default=None)
    place = latest.place if latest else BOARD
    own = hand.held(place)
    for slot in own if fault == "four-card-flop" or len(hand.board(place)) <= FLOP else own[-1:]:
        slot.fate, slot.struck = "taken back", True
    hand.faults.append(fault)


def _move(hand: Hand, first: Seat, second: Seat) -> None:
    other = {first.place: second.place, second.place: first.place}
    for slot in (slot for slot in hand.slots.values() if slot.place in other):
        slot.place, slot.pinned = other[slot.place], True
    hand.questions = [question for question in hand.questions if question.seat != first.number]


def _mark(hand: Hand, seat: int, mark: Mark) -> None:
    hand.marks.pop(hand.seat(seat).number, None)
    hand.marks[seat] = mark


def _act(hand: Hand, event: ev.Acted) -> None:
    hand.bet_as = hand.bet_as or (hand.game if hand.game.limits else None)
    hand.bets.append(event)
    if event.action == "fold":
        _mark(hand, event.seat, "folded")


def _change_boards(hand: Hand, event: ev.BoardsChanged) -> None:
    hand.shared, hand.boards = event.shared, 1 if event.shared is None else event.boards
    for slot in [slot for place in BOARDS[hand.boards :] for slot in hand.held(place)]:
        slot.fate, slot.struck = "taken back", True


def _choose(hand: Hand, choice: int) -> None:
    if not 0 <= choice < len(hand.explanations):
        raise InputError("that question has already been settled")
    sightings = [
        {n for cards in told.cards.values() for laid in cards for n in laid.sightings} for told in hand.explanations
    ]
    hand.ruled_out |= set().union(*sightings) - sightings[choice]
    hand.explanations = ()
    for slot in hand.slots.values():
        slot.pinned |= slot.fate == "held"
        slot.struck &= slot.sighting not in sightings[choice]  # it was only taken out to be put elsewhere


def apply_event(hand: Hand, event: ev.HandEvent, author: Author) -> None:
    """Changes the hand by one event. Raises InputError if the event does not fit it."""
    match event:
        case ev.CardPlaced():
            _place(hand, event, author)
        case ev.CardNamed(slot, card):
            _name(hand.slot(slot), parse_card(card), author)
        case ev.CardRemoved(slot):
            _unswap(hand, hand.slot(slot))
            hand.slot(slot).fate = "removed" if author == "dealer" else "taken back"
            hand.slot(slot).struck = author == "dealer"
        case ev.CardLifted(slot, lifted):
            hand.slot(slot).lifted = lifted
        case ev.CardSwapped(given, taken):
            _swap(hand, hand.slot(given), hand.slot(taken))
            hand.slot(taken).pinned |= author == "dealer"
        case ev.HandMoved(seat, to):
            _move(hand, hand.seat(seat), hand.seat(to))
        case ev.SeatMarked(seat, mark):
            _mark(hand, seat, mark)
        case ev.SeatChanged(seat):
            hand.seats[seat.number] = seat
            hand.seats_said |= {seat.number} if author == "dealer" else set()
        case ev.ButtonMoved(seat):
            hand.button = hand.seat(seat).number
            hand.button_said |= author == "dealer"
        case ev.DealSeen(seats):
            hand.deal_seen = tuple(hand.seat(seat).number for seat in seats)
        case ev.FoldsSeen(folds, vanished, takers):
            hand.vanished, hand.pot_takers = vanished, tuple(hand.seat(seat).number for seat in takers)
            hand.seen_folds = {hand.seat(fold.seat).number: fold.street for fold in folds}
        case ev.ExplanationsOffered(explanations):
            hand.explanations = explanations
        case ev.ExplanationChosen(choice):
            _choose(hand, choice)
        case ev.GameChanged(game):
            hand.chosen, hand.choices = find_game(game), ()
        case ev.RulesChanged(rules):
            hand.rules = rules
        case ev.FaultFlagged(fault):
            _take_back(hand, fault)
        case ev.QuestionRaised():
            hand.questions.append(event)
        case ev.ProblemAccepted(key):
            hand.accepted.add(key)
        case ev.BoardsChanged():
            _change_boards(hand, event)
        case ev.ChipsSet(stakes, stacks):
            hand.stakes, hand.stacks = stakes, stacks
        case ev.PostsChanged(posts):
            hand.posts_said = posts
        case ev.Acted():
            _act(hand, event)
        case ev.BettingDropped():
            hand.betting_dropped = True
        case ev.PotsEntered():
            hand.pots = event
        case ev.HandAwarded(seats):
            hand.awarded, hand.void, hand.closed = tuple(hand.seat(seat).number for seat in seats), False, True
        case ev.HandVoided():
            hand.void = hand.closed = True
        case ev.HandClosed(winner_missed):
            hand.closed, hand.winner_missed = True, winner_missed
        case ev.HandFlagged(on):
            hand.flagged = on


def _undone_at(entries: Sequence[Entry]) -> dict[int, int]:
    """For the place of each entry that has been undone, the place of its undo."""
    undos = {entry.event.request: n for n, entry in enumerate(entries) if isinstance(entry.event, ev.Undone)}
    return {
        n: undos[entry.request]
        for n, entry in enumerate(entries)
        if entry.request in undos and entry.author != "referee"
    }


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries after the opening that have not been undone."""
    undone = _undone_at(entries)
    return [
        entry for n, entry in enumerate(entries) if n and n not in undone and not isinstance(entry.event, ev.Undone)
    ]


def open_hand(opening: ev.HandOpened) -> Hand:
    """A hand in which nothing has happened yet."""
    game, seats = find_game(opening.game), {seat.number: seat for seat in opening.seats}
    table = (opening.button, opening.rules, opening.stakes, opening.stacks, opening.blinds, opening.stint)
    return Hand(game, seats, *table, tuple(map(find_game, opening.choices)), button_due=opening.button)


def replay_hand(entries: Sequence[Entry]) -> Hand:
    """The hand that these entries make.

    Every event was checked when it was stored. So one may be refused now only if something before it has been undone
    since. Any other refusal goes in `Hand.unexplained`, and stops the ruling.
    """
    if not entries or not isinstance(opening := entries[0].event, ev.HandOpened):
        raise InputError("a hand's opening is missing")
    hand, undone, last_undo = open_hand(opening), _undone_at(entries), 0
    for n, entry in enumerate(entries):
        if n in undone:
            last_undo = max(last_undo, undone[n])
            continue
        try:
            apply_event(hand, entry.event, entry.author)
        except InputError as error:
            if last_undo < n:
                hand.unexplained.append(
                    f"Event {n + 1} of this hand, {type(entry.event).__name__}, is refused: {error}"
                )
    hand.next_slot = 1 + max((e.event.slot for e in entries if isinstance(e.event, ev.CardPlaced)), default=0)
    return hand


def check_events(entries: Sequence[Entry], added: Sequence[Entry]) -> None:
    """Raises InputError, with the reason, unless `added` can follow `entries`."""
    hand = replay_hand(entries)
    for entry in added:
        apply_event(hand, entry.event, entry.author)
    if any(isinstance(entry.event, ev.Acted) for entry in added):
        replay_betting(hand, strict=True)
    elif any(isinstance(entry.event, _RESHAPES_BETTING) for entry in added):
        try:
            replay_betting(hand, strict=True)
        except InputError as error:
            raise InputError(f"that does not fit the betting entered, so undo the betting first. {error}") from None
