"""Finds the irregularities in a hand. Each names its seat or card, and gives the remedy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.evaluation.showdown import Showdown, judge_boards, overall_shares
from feltwatch_engine.games import GAMES, RIVER, TURN, Game, street_name
from feltwatch_engine.hand.bets import bettors, claimants, expects_betting, last_standing, replay_betting
from feltwatch_engine.hand.explanations import what_to_ask
from feltwatch_engine.hand.state import Hand, Slot, remembered
from feltwatch_engine.hand.values import BOARDS, Seat
from feltwatch_engine.text import listing

ProblemKind = Literal[
    "betting",  # the hand is over and its betting is not
    "board-size",
    "bug",  # the hand cannot be replayed as it was stored
    "doubt",  # a card that cannot be read
    "duplicate",
    "explanations",  # what the camera saw can be explained in ways that give different winners
    "fault",  # a dealing fault that the dealer flagged
    "missing-hand",  # no hand up, in a game with no folding
    "no-hands",  # a showdown at which no hand was seen
    "no-winner",  # the camera saw the hand end, and not who won it
    "not-betting",  # cards shown by someone who is out of the betting
    "not-dealt-in",
    "not-in-deck",  # a 2 to 5, in a game with the short deck
    "part-shown",
    "swap",
    "too-many",  # cards in one hand
    "too-many-players",
    "unpaid",  # the pots cannot be split as entered
    "unshown",  # still in at the showdown, and no hand was seen
    "which-game",  # the button's choice was not entered, and it decides who wins
    "wrong-game",
]
SwapRule = Literal["turn_swap", "river_swap"]
_FAULT_REMEDIES = {
    "four-card-flop": "Board: a four-card flop. Mix the four face down; one becomes the next burn card.",
    "early-card": "Board: dealt early. Shuffle it back and deal again with no new burn; it may come out again.",
}


@dataclass(frozen=True)
class Problem:
    """An irregularity that stops the ruling.

    One with a `key` can be accepted as it stands; the rest clear only when the hand is put right. A `game` or a
    `rule` is the setting that may be all that is wrong. The `remedy` is the end of the text that is for a dealer.
    """

    kind: ProblemKind
    text: str
    key: str | None = None
    seat: int | None = None
    slots: tuple[int, ...] = ()
    game: str | None = None
    place: str | None = None
    rule: SwapRule | None = None
    remedy: str = ""

    @property
    def finding(self) -> str:
        """The text without its remedy, for a hand that can no longer be put right at the table."""
        return f"{self.text.removesuffix(self.remedy).rstrip(' ,.')}." if self.remedy else self.text


def _swap_that_is_off(hand: Hand, street: int) -> SwapRule | None:
    rules: dict[int, SwapRule] = {TURN: "turn_swap", RIVER: "river_swap"}
    return rules[street] if street in hand.game.swaps and not hand.swap_allowed(street) else None


def _label(place: str) -> str:
    return BOARD_NAMES[BOARDS.index(place)] if place in BOARDS[1:] else "Board"


def _where(hand: Hand, slot: Slot) -> str:
    return next((seat.who for seat in hand.seats.values() if seat.place == slot.place), _label(slot.place))


def _name(slot: Slot) -> str:
    return str(slot.card or "an unread card")


@remembered
def at_showdown(hand: Hand) -> bool:
    claims = len(hand.contenders())
    if not hand.game.may_fold and hand.street == RIVER:
        return True
    if hand.closed and claims and (betting := replay_betting(hand)) and betting.over:
        return True
    return claims >= 2 and (hand.run_out or (hand.closed and any(map(hand.is_tabled, hand.contenders()))))


def swap_under_way(hand: Hand, seat: Seat) -> bool:
    held = hand.held(seat.place)
    extra = len(held) - hand.game.hole
    return hand.swaps_open and (extra == 1 or (extra == 0 and any(slot.lifted for slot in held)))


def _duplicates(hand: Hand) -> Iterator[Problem]:
    copies = defaultdict(list)
    for slot in hand.slots.values():
        if slot.card and slot.is_in_play:
            copies[slot.card].append(slot)
    for card, slots in copies.items():
        if len(slots) > 1:
            places = listing([_where(hand, slot) for slot in slots])
            remedy = "Correct the card that was misread, or if the deck is faulty, void the hand and return the bets."
            yield Problem(
                "duplicate",
                f"{card} is in two places ({places}). {remedy}",
                slots=tuple(s.id for s in slots),
                remedy=remedy,
            )


def _not_in_deck(hand: Hand) -> Iterator[Problem]:
    for slot in (slot for place in (*BOARDS, *(seat.place for seat in hand.contenders())) for slot in hand.held(place)):
        if slot.card and slot.card < hand.game.cards[0]:
            remedy = "Correct the card or the game, or if the deck is faulty, void the hand and return the bets."
            text = (
                f"{_where(hand, slot)}: {slot.card} is not in the deck, since {hand.game.name} has no 2 to 5. {remedy}"
            )
            yield Problem("not-in-deck", text, slots=(slot.id,), remedy=remedy)


def _doubts(hand: Hand) -> Iterator[Problem]:
    places = [*BOARDS, *(seat.place for seat in hand.contenders())]
    matters = not hand.closed or at_showdown(hand)
    for slot in (slot for place in places for slot in hand.held(place)):
        if matters and slot.card is None:
            remedy = "Which is it?"
            text = f"{_where(hand, slot)}: a card cannot be read. {remedy}"
            yield Problem("doubt", text, slots=(slot.id,), remedy=remedy)


def _most_up(hand: Hand) -> int:
    """How many cards a hand may have face up. A player who is all in tables any that are still to be discarded."""
    return hand.game.most_held(hand.street) if hand.game.may_fold and not at_showdown(hand) else hand.game.hole


def _likely_game(hand: Hand) -> Game | None:
    """The game that fits, when every hand that is up has the same wrong size."""
    sizes = [len(hand.held(seat.place)) for seat in hand.contenders()]
    if len(sizes) < 2 or len(set(sizes)) > 1 or hand.game.hole <= sizes[0] <= _most_up(hand):
        return None
    if any(swap_under_way(hand, seat) for seat in hand.contenders()):
        return None
    plain = (game for game in GAMES.values() if game.may_fold and not game.discards)
    fitting = [game for game in (*hand.choices, *plain) if game.hole == sizes[0]]
    return min(fitting, key=lambda game: (game not in hand.choices, game.has_low != hand.game.has_low), default=None)


def _sizes(hand: Hand) -> Iterator[Problem]:
    hole = hand.game.hole
    if (game := _likely_game(hand)) and (game.hole > hole or at_showdown(hand)):
        seats = listing([seat.who for seat in hand.contenders()])
        text = f"{seats} each show {game.hole} cards, and {hand.game.name} has {hole}. Is this {game.name}?"
        yield Problem("wrong-game", text, game=game.key)
        return
    for seat in hand.contenders():
        held = hand.held(seat.place)
        count = sum(not slot.lifted for slot in held)
        if swap_under_way(hand, seat) or (hand.closed and not at_showdown(hand)):
            continue
        if len(held) > _most_up(hand):
            remedy = "The hand is dead if you confirm."
            text = f"{seat.who}: {len(held)} cards, and {hand.game.name} has {hole}. {remedy}"
            rule = _swap_that_is_off(hand, max(slot.street for slot in held)) if len(held) == hole + 1 else None
            yield Problem("too-many", text, seat=seat.number, rule=rule, remedy=remedy)
        elif count < hole and at_showdown(hand):
            remedy = "spread them."
            text = f"{seat.who}: {count} of {hole} seen, {remedy}"
            rule = _swap_that_is_off(hand, hand.street) if count == hole - 1 else None
            yield Problem(
                "part-shown", text, None, seat.number, tuple(s.id for s in held if s.lifted), rule=rule, remedy=remedy
            )


def _attendance(hand: Hand) -> Iterator[Problem]:
    for seat in hand.contenders():
        if not seat.dealt_in and (at_showdown(hand) or hand.is_tabled(seat)):
            yield Problem("not-dealt-in", f"{seat.who} was not dealt in, but shows cards. Whose?", seat=seat.number)
    if reason := hand.game.too_many(len(hand.contenders())):
        yield Problem("too-many-players", f"{listing([seat.who for seat in hand.contenders()])} show cards. {reason}.")
    if not hand.game.may_fold and hand.line_up_is_known and at_showdown(hand):
        for seat in hand.clockwise():
            if seat.dealt_in and not hand.held(seat.place) and hand.is_live(seat):
                remedy = f"Ask for it: nobody folds in {hand.game.name}."
                yield Problem("missing-hand", f"{seat.who} has no hand up. {remedy}", seat=seat.number, remedy=remedy)


def _board(hand: Hand) -> Iterator[Problem]:
    for place in hand.board_places:
        size = RIVER - hand.room_on(place)
        if size > RIVER:
            remedy = "Remove the one that does not belong."
            yield Problem("board-size", f"{_label(place)}: {size} cards. {remedy}", place=place, remedy=remedy)
        elif size < RIVER and hand.closed and at_showdown(hand):
            remedy = "Add the rest, or award the hand."
            yield Problem(
                "board-size", f"{_label(place)}: {size} of {RIVER} seen. {remedy}", place=place, remedy=remedy
            )
    for number, fault in enumerate(hand.faults):
        yield Problem("fault", _FAULT_REMEDIES[fault], f"fault:{number}")


def _swaps(hand: Hand) -> Iterator[Problem]:
    for swap in hand.swaps:
        key, slots, street = f"swap:{swap.taken.id}", (swap.taken.id,), swap.taken.street
        trade = f"{_where(hand, swap.taken)}: {_name(swap.given)} was replaced by {_name(swap.taken)}"
        seat = next((seat for seat in hand.contenders() if seat.place == swap.taken.place), None)
        if swap.taken.place in BOARDS:
            yield Problem("swap", f"{trade}. Does the new card play?", key, slots=slots)
        elif seat and not hand.swap_allowed(street):
            text = f"{trade}, but {street_name(street)} swaps are off. Does it stand?"
            yield Problem("swap", text, key, seat.number, slots, rule=_swap_that_is_off(hand, street))
        elif seat and hand.swaps_by(seat, street)[0] is not swap:
            yield Problem(
                "swap", f"{trade}, a second {street_name(street)} swap. Does it stand?", key, seat.number, slots
            )


def _explanations(hand: Hand) -> Iterator[Problem]:
    if hand.explanations:
        yield Problem("explanations", what_to_ask(hand))


def _unshown(hand: Hand, live: Sequence[Seat]) -> Iterator[Problem]:
    for seat in (seat for seat in live if not hand.held(seat.place)):
        text = f"{seat.who} was still in at the showdown, and no hand was seen. Was it mucked?"
        yield Problem("unshown", text, f"unshown:{seat.number}", seat.number)


def _betting(hand: Hand) -> Iterator[Problem]:
    if not expects_betting(hand):
        if hand.closed and not hand.awarded and at_showdown(hand):
            yield from _unshown(hand, [seat for seat in hand.holding_cards() if seat.number in hand.vanished])
        return
    betting, seats = replay_betting(hand), bettors(hand)
    if betting is None or betting.actor is not None:
        if hand.closed:
            stop = f"stops at {betting.names[betting.actor or 0]}" if betting else "has no two players with chips"
            yield Problem("betting", f"The betting {stop}. Enter the rest, or split the pot from its totals.")
        return
    left = claimants(hand, betting)
    for seat in hand.contenders():
        if seat.dealt_in and seat not in left and hand.is_tabled(seat):
            cause = "folded in the betting" if seat in seats else "has no chips in this hand"
            yield Problem("not-betting", f"{seat.who} {cause}, but shows cards.", seat=seat.number)
    if hand.closed and len(left) > 1 and not hand.contenders() and not hand.awarded:
        text = f"{listing([seat.who for seat in left])} reached the showdown, and no hand was seen. Who won?"
        yield Problem("no-hands", text)
    elif hand.closed and len(left) > 1 and not hand.awarded:
        yield from _unshown(hand, left)


def _bugs(hand: Hand) -> Iterator[Problem]:
    for refusal in hand.unexplained:
        blame = "No undo explains that, so unless the database was altered it is a bug in Feltwatch"
        yield Problem("bug", f"{refusal}. {blame}. Award or void the hand, and please report it.")


def find_problems(hand: Hand) -> list[Problem]:
    if hand.void:
        return []
    finders = [_bugs, _duplicates, _not_in_deck, _doubts, _board, _swaps, _sizes, _attendance, _explanations, _betting]
    if hand.awarded or last_standing(hand):
        finders = [_betting] if hand.awarded else [_bugs, _duplicates, _explanations, _betting]
    return [problem for finder in finders for problem in finder(hand) if problem.key not in hand.accepted]


def unsaid_game(hand: Hand, showdowns: Sequence[Showdown]) -> Iterator[Problem]:
    """Asks which game the button chose, if nobody has said and another of the choices would pay differently."""
    boards, holes = [showdown.board for showdown in showdowns], {n: m.hole for n, m in showdowns[0].hands.items()}
    for game in hand.choices:
        with suppress(InputError):  # the cards do not fit that game
            if overall_shares(judge_boards(replace(hand, chosen=game).game, boards, holes)) != overall_shares(
                showdowns
            ):
                text = f"Nobody has said which game the button chose. Is this {hand.game.name}, or {game.name}?"
                yield Problem("which-game", text, game=game.key)


def find_notes(hand: Hand) -> list[str]:
    """Slips that are recorded, while the hand is still ruled."""
    notes = []
    betting = replay_betting(hand) if hand.closed and not (hand.void or hand.awarded) else None
    if betting and betting.over and hand.contenders() and len(left := claimants(hand, betting)) > 1:
        mucked = [seat for seat in left if not hand.held(seat.place) and f"unshown:{seat.number}" in hand.accepted]
        notes += [f"{seat.who} did not show, and so mucked." for seat in mucked]
    elif hand.closed and hand.deal_seen and hand.game.may_fold and not (hand.void or hand.awarded):
        unseen = [seat for seat in hand.holding_cards() if not hand.held(seat.place) and at_showdown(hand)]
        notes += [f"{seat.who} did not show, and so mucked." for seat in unseen]
    owners_known = hand.pots and hand.pots.paid and not hand.pots.dead
    if hand.moves_stacks and hand.betting_dropped and not hand.void and not owners_known:
        notes.append("No stacks move until what each player put in is entered, or the stacks are counted.")
    tabled = [] if hand.game.may_fold else filter(hand.is_tabled, hand.contenders())
    came_up = {seat.who: min(slot.street for slot in hand.held(seat.place)) for seat in tabled}
    if early := [who for who, street in came_up.items() if street < hand.game.last_discard]:
        notes.append(f"{listing(early)} turned up before the {street_name(hand.game.last_discard)}.")
    if late := [who for who, street in came_up.items() if street == RIVER]:
        notes.append(f"The river was out before {listing(late)} turned up.")
    return notes
