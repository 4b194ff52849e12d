"""One hand as a page shows it. Amounts are minor units.

The plain types are public. What only the dealer may see goes in a `Dealer` subclass, and so is private by default.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from feltwatch_engine.cards import DECK, Card, card_names
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pot_steps import PotSteps, pot_steps
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.evaluation.reasons import describe_high, describe_low, explain_lead, misread
from feltwatch_engine.evaluation.showdown import make_hand
from feltwatch_engine.games import FLOP, RIVER, Game, StreetName, street_name
from feltwatch_engine.hand.bets import betting_so_far, bettors, expects_betting, last_standing, replay_betting
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.due import due
from feltwatch_engine.hand.explanations import tell_apart
from feltwatch_engine.hand.payout import put_in
from feltwatch_engine.hand.positions import cards_face_down, in_the_deal, positions
from feltwatch_engine.hand.problems import Problem, find_notes, swap_under_way
from feltwatch_engine.hand.reconcile import adopt
from feltwatch_engine.hand.ruling import HandStatus, Outcome, Ruling, known_cards, mispayment, rule
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_engine.hand.swaps import next_to_swap, passed_over, swapping, undecided
from feltwatch_engine.hand.values import HouseRules, Mark, Seat, TypedPots
from feltwatch_engine.text import isolated, listing
from feltwatch_referee.storage.pictures import StoredPicture
from feltwatch_referee.storage.store import HandRow
from feltwatch_referee.views.betting import BettingView, DealerBetting, SeatChips, betting_view, seat_chips
from feltwatch_referee.views.odds import SeatOdds
from feltwatch_referee.views.seen_bets import seen_betting_view, with_seen_chips

_WAITING = "Leave the cards out: the dealer is checking this hand"
_CARD_NAMES = frozenset(card_names(DECK))
SwapState = Literal[
    "next",  # it is this seat's turn to swap or pass
    "waiting",
    "passed-over",  # a later seat has swapped, so this one seems to have passed
    "passed",
]


@dataclass(frozen=True)
class CardView:
    """A card on the table. It has no name if it could not be read."""

    card: str | None


@dataclass(frozen=True)
class DealerCard(CardView):
    """`typed` if the dealer named it; `lifted` if it was picked up from a tabled hand while swaps are open."""

    slot: int
    guesses: list[str]
    typed: bool
    lifted: bool


@dataclass(frozen=True)
class MadeHandView:
    """The best high and low that a tabled hand makes so far on one board."""

    high: str
    high_cards: list[str]
    low: str | None
    low_cards: list[str]
    misread: str | None = None
    wins_high: bool = False
    wins_low: bool = False


@dataclass(frozen=True)
class SwapView:
    given: str
    taken: str
    street: StreetName


@dataclass(frozen=True)
class SeatView:
    """One seat in a hand. It is `playing` while it can still win. `makes` is its poker hand on each board.

    One that `leads` has the best hand, while a swap or a hand that is not yet shown may still beat it.
    """

    number: int
    label: str
    player: int | None
    name: str
    dealt_in: bool
    bearing: float | None
    place: str
    button: bool
    position: str | None
    mark: Mark
    playing: bool
    cards: Sequence[CardView]
    swaps: list[SwapView]
    swapping: bool
    swap_state: SwapState | None
    leads: bool
    makes: list[MadeHandView | None]
    wins_high: bool
    wins_low: bool
    points: Fraction
    share: Fraction
    chips: SeatChips


@dataclass(frozen=True)
class DealerSeat(SeatView):
    """Its cards are public only once it is `tabled`."""

    cards: Sequence[DealerCard]
    tabled: bool


@dataclass(frozen=True)
class PictureView:
    """A stored picture: a whole frame, or with a `slot` the crop of one card, named in `card` if it was read."""

    id: int
    slot: int | None
    caption: str
    card: str | None
    confidence: float | None
    pruned: bool


@dataclass(frozen=True)
class Answer:
    """One of the camera's explanations: the `words` that tell it from the others, and the result that it gives.

    It `decides` the hand if that result is a winner.
    """

    words: str
    result: str
    decides: bool


@dataclass(frozen=True)
class HandView:
    """A hand as the room sees it. One that has not begun has no `id` or `time`.

    An untabled seat holds `backs` face-down cards. `notice` is what the room is waiting for. `odds` is by seat.
    """

    id: int | None
    number: int
    time: float | None
    game: Game
    choices: Sequence[Game]  # the games on offer, while the button has yet to pick one
    rules: HouseRules
    street: StreetName
    status: HandStatus
    outcome: Outcome
    closed: bool
    swaps_open: bool
    backs: int
    notice: str
    headline: str
    why: str
    boards: Sequence[Sequence[CardView]]
    shared: int | None
    seats: Sequence[SeatView]
    odds: dict[int, SeatOdds] | None
    stakes: Stakes
    for_points: bool
    posts: Posts
    betting: BettingView | None
    split: list[PotSteps]


@dataclass(frozen=True)
class DealerHand(HandView):
    """A hand as the dealer sees it. `stacks` are those it began with, and `put_in` what has left them, by seat.

    `seen_betting` is the camera's account, which is also the `betting` unless that is being typed.
    """

    boards: Sequence[Sequence[DealerCard]]
    seats: Sequence[DealerSeat]
    betting: DealerBetting | None
    due: str
    problems: Sequence[Problem]
    answers: list[Answer]
    mispaid: str | None
    notes: list[str]
    flagged: bool
    is_full: bool  # whether as many are dealt in as the game can take
    moves_stacks: bool
    expects_betting: bool
    stacks: dict[int, int]
    put_in: dict[int, int]
    entered: TypedPots | None
    unpaid: str | None
    seen_betting: DealerBetting | None
    pictures: Sequence[PictureView] = ()


def _card(hand: Hand, slot: Slot) -> DealerCard:
    name = str(slot.card) if slot.card else None
    typed = hand.authority.is_settled("card's name", slot.id)
    return DealerCard(name, slot.id, card_names(slot.guesses), typed, slot.lifted)


def made_view(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> MadeHandView | None:
    """The best high and low that some cards make, without saying who wins. None with no flop, or with a duplicate."""
    if not FLOP <= len(board) <= RIVER or len({*hole, *board}) < len(hole) + len(board):
        return None
    made = make_hand(game, hole, board)
    low = describe_low(made.low) if made.low else None
    return MadeHandView(describe_high(made.high), card_names(made.high_cards), low, card_names(made.low_cards))


def _made(hand: Hand, seat: Seat, ruling: Ruling, number: int) -> MadeHandView | None:
    """What a tabled hand makes so far on one of the boards. None unless both are whole, read and free of duplicates."""
    place, name = hand.board_places[number], hand.names()[seat.number]
    hole, board = known_cards(hand, seat.place), known_cards(hand, place)
    is_whole = len(hole) == len(hand.held(seat.place)) == hand.game.hole and len(board) == len(hand.board(place))
    if not (is_whole and hand.is_live(seat) and (made := made_view(hand.game, hole, board))):
        return None
    showdown = ruling.showdowns[number] if ruling.showdowns else None
    high, low = showdown.winners() if showdown else ([], [])
    mistake = misread(showdown, name) if showdown else None
    return replace(made, misread=mistake.text if mistake else None, wins_high=name in high, wins_low=name in low)


def _swap_state(hand: Hand, seat: Seat) -> SwapState | None:
    if seat in undecided(hand):
        return "next" if seat == next_to_swap(hand) else "passed-over" if seat in passed_over(hand) else "waiting"
    has_passed = (seat.number, hand.street) in hand.passes and not hand.swaps_by(seat, hand.street)
    return "passed" if has_passed and undecided(hand) else None


def _seat(hand: Hand, seat: Seat, chips: SeatChips, ruling: Ruling, position: str | None, began: bool) -> DealerSeat:
    swaps = [swap for swap in hand.swaps if swap.taken.place == seat.place and swap.given.card and swap.taken.card]
    return DealerSeat(
        number=seat.number,
        label=seat.label,
        player=seat.player,
        name=seat.name,
        dealt_in=seat.dealt_in,
        bearing=seat.bearing,
        place=seat.place,
        button=seat.number == hand.button,
        position=position,
        mark=hand.mark_of(seat.number),
        playing=began and hand.is_live(seat),
        cards=[_card(hand, slot) for slot in hand.held(seat.place)],
        tabled=hand.is_tabled(seat),
        swaps=[SwapView(str(swap.given.card), str(swap.taken.card), street_name(swap.taken.street)) for swap in swaps],
        swapping=swap_under_way(hand, seat),
        swap_state=_swap_state(hand, seat),
        leads=seat.number in ruling.leaders,
        makes=[_made(hand, seat, ruling, number) for number in range(len(hand.board_places))],
        wins_high=seat.number in ruling.high,
        wins_low=seat.number in ruling.low,
        points=ruling.points.get(seat.number, Fraction(0)),
        share=ruling.shares.get(seat.number, Fraction(0)),
        chips=chips,
    )


def headline(hand: Hand, ruling: Ruling) -> str:
    winners = [seat.name for seat in hand.clockwise() if seat.number in ruling.shares]
    if leaders := [hand.seat(seat).name for seat in ruling.leaders]:
        return f"{listing(leaders)} {'lead' if len(leaders) > 1 else 'leads'}"
    if not winners:
        return (
            ""
            if ruling.problems
            else {"void": "This hand does not count", "unclaimed": "No showdown"}.get(ruling.outcome, "")
        )
    contested = (portions for pot, portions in (ruling.payout.split if ruling.payout else []) if not pot.uncalled)
    takers = {name for portions in contested for portion in portions for name in portion.shares}
    which = " the main pot" * (len(takers) > len(winners))
    if len(winners) > 1:
        return f"{listing(winners)} split{which}"
    return f"{winners[0]} {'scoops' if ruling.low or len(ruling.showdowns) > 1 else 'wins'}{which}"


def _ruling_so_far(hand: Hand) -> Ruling:
    """While anyone may still swap, the best hand only leads."""
    ruling = rule(hand)
    if ruling.outcome != "showdown" or not undecided(hand):
        return ruling
    return Ruling("live", "leading", explain_lead(ruling.showdowns), leaders=tuple(ruling.shares))


def _answers(hand: Hand) -> Iterator[Answer]:
    for choice, words in enumerate(tell_apart(hand)):
        chosen = hand.copy()
        for event in adopt(hand, choice):
            event.apply(chosen, "dealer")
        yield Answer(words, isolated(headline(chosen, _ruling_so_far(chosen))), bool(rule(chosen).shares))


def _waits_for_an_answer(hand: Hand, ruling: Ruling, betting: Betting | None) -> bool:
    """Whether a question is all that stands between the hand and its result."""
    played_out = (hand.run_out or last_standing(hand)) and not (betting and betting.actor is not None)
    return bool(ruling.problems and played_out and not hand.closed)


def _notice(hand: Hand, ruling: Ruling, betting: Betting | None) -> str:
    if hand.choices and hand.button in hand.seats and hand.street < FLOP and not (hand.bets or hand.closed):
        return f"{hand.seat(hand.button).name} chooses the game"
    if betting and betting.actor is not None and not hand.closed:
        return f"{betting.names[betting.actor]} to act"
    # With no betting there is something for everyone to do on each street, and guests may not know what.
    return due(hand) if not hand.game.may_fold and (hand.street or hand.deal_seen) and not ruling.shares else ""


def _put_in_by_seat(hand: Hand) -> dict[int, int]:
    """What each seat has bet, even if the dealer then stopped entering the betting."""
    so_far = betting_so_far(hand) if hand.moves_stacks else None
    return dict(zip((seat.number for seat in bettors(hand)), put_in(so_far).values(), strict=True)) if so_far else {}


def dealer_hand(
    hand: Hand,
    number: int,
    row: HandRow | None = None,
    stacks: Mapping[int, Estimate] | None = None,
    withholds_result: bool = False,
) -> DealerHand:
    """The view of a hand, without its odds or pictures. One that has not begun has no `row`.

    `stacks` are `Books.estimated_stacks` for it. One that `withholds_result` names no winner or leader.
    """
    ruling = Ruling("live", "open") if withholds_result else _ruling_so_far(hand)
    betting, places, dealt = replay_betting(hand), positions(hand), in_the_deal(hand)
    waits = _waits_for_an_answer(hand, ruling, betting)
    chips = {number: seat_chips(hand, betting, seat, ruling.payout) for number, seat in hand.seats.items()}
    seen = seen_betting_view(hand, ruling)
    if not betting:
        chips = with_seen_chips(hand, ruling, chips, stacks or {})
    return DealerHand(
        id=row.id if row else None,
        number=number,
        time=row.opened if row else None,
        game=hand.game,
        rules=hand.rules,
        choices=() if hand.closed else hand.choices,
        street=street_name(hand.street),
        status=ruling.status,
        outcome=ruling.outcome,
        closed=hand.closed,
        swaps_open=bool(undecided(hand) or swapping(hand)),
        backs=cards_face_down(hand) if row else 0,
        notice=_WAITING if waits else isolated(_notice(hand, ruling, betting)),
        due=_WAITING if waits else isolated(due(hand)),
        headline=isolated(headline(hand, ruling)),
        why=ruling.sentence,
        boards=[[_card(hand, slot) for slot in hand.held(place)] for place in hand.board_places],
        shared=hand.shared,
        seats=[_seat(hand, s, chips[n], ruling, places.get(n), s in dealt) for n, s in sorted(hand.seats.items())],
        odds=None,
        stakes=hand.stakes,
        for_points=hand.for_points,
        posts=posts_of(hand),
        betting=betting_view(hand, betting) if betting else seen,
        split=pot_steps(ruling.payout.split, hand.game.has_low, hand.stakes.currency.write) if ruling.payout else [],
        problems=ruling.problems,
        answers=[] if hand.void or hand.awarded else list(_answers(hand)),
        mispaid=mispayment(hand, ruling),
        notes=find_notes(hand),
        flagged=hand.flagged,
        is_full=sum(seat.dealt_in for seat in hand.seats.values()) >= hand.game.most_players,
        moves_stacks=hand.moves_stacks,
        expects_betting=expects_betting(hand),
        stacks=hand.stacks,
        put_in=_put_in_by_seat(hand),
        entered=hand.pots,
        unpaid=ruling.unpaid,
        seen_betting=seen,
    )


def picture_view(picture: StoredPicture) -> PictureView:
    card = picture.caption if picture.caption in _CARD_NAMES else None
    return PictureView(picture.id, picture.slot, picture.caption, card, picture.confidence, bool(picture.pruned))
