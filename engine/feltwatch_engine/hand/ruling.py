"""Rules a hand as it stands: who wins, why, and for how many points or chips."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from feltwatch_engine.cards import Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.reasons import explain_boards, uncontested
from feltwatch_engine.evaluation.showdown import Showdown, judge_boards, overall_shares, overall_winners
from feltwatch_engine.games import RIVER
from feltwatch_engine.hand.bets import last_standing, replay_betting, yet_to_show
from feltwatch_engine.hand.payout import Payout, pay_hand
from feltwatch_engine.hand.problems import Problem, find_problems, swap_under_way, unsaid_game
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.text import isolated, listing

HandStatus = Literal["live", "ruled", "needs-review", "no-showdown", "void"]
Outcome = Literal[
    "open",  # still being played
    "questioned",  # a problem must be settled first
    "leading",  # the best hand that is up, while a live one is not
    "showdown",
    "awarded",  # by the dealer, whatever the cards
    "uncontested",  # everyone else folded or mucked
    "unclaimed",  # over, with no known winner
    "void",
]


@dataclass(frozen=True)
class Ruling:
    """The result of a hand as it stands.

    Seats are given by number. `shares` judges all hands as one pot; `showdowns` has one for each board. Nobody
    has a share while there are `leaders`.
    """

    status: HandStatus
    outcome: Outcome
    sentence: str = ""
    problems: tuple[Problem, ...] = ()
    high: tuple[int, ...] = ()
    low: tuple[int, ...] = ()
    shares: dict[int, Fraction] = field(default_factory=dict)
    showdowns: tuple[Showdown, ...] = ()
    points: dict[int, Fraction] = field(default_factory=dict)
    payout: Payout | None = None
    bounty: dict[int, int] = field(default_factory=dict)  # what each seat wins or owes for a win with 7-2
    leaders: tuple[int, ...] = ()
    unpaid: str | None = None  # why the pots cannot be split as entered


def known_cards(hand: Hand, place: str) -> list[Card]:
    """The cards that have been read at a place. A later board's include those that it shares."""
    return [slot.card for slot in (hand.board(place) if place in hand.board_places else hand.held(place)) if slot.card]


def judge_hand(hand: Hand) -> tuple[Showdown, ...]:
    """The showdown on each board. Empty until the boards, and every hand that is up, are whole."""
    seats, names = hand.contenders(), hand.names()
    boards = [known_cards(hand, place) for place in hand.board_places]
    whole = all(len(hand.held(seat.place)) == hand.game.hole and hand.is_tabled(seat) for seat in seats)
    if not (seats and whole) or any(len(b) != RIVER for b in boards) or any(swap_under_way(hand, s) for s in seats):
        return ()
    return tuple(judge_boards(hand.game, boards, {names[s.number]: known_cards(hand, s.place) for s in seats}))


def _rule_showdown(hand: Hand, showdowns: tuple[Showdown, ...]) -> Ruling:
    names, shares = hand.names(), overall_shares(showdowns)
    high, low = (tuple(seat for seat in names if names[seat] in half) for half in overall_winners(showdowns))
    by_seat = {seat: shares[name] for seat, name in names.items() if shares.get(name)}
    return Ruling("ruled", "showdown", explain_boards(showdowns), (), high, low, by_seat, showdowns)


def _rule_lead(hand: Hand, showdowns: tuple[Showdown, ...], waiting: list[Seat]) -> Ruling:
    shares, names = overall_shares(showdowns), listing([seat.name for seat in waiting])
    leaders = tuple(seat for seat, name in hand.names().items() if shares.get(name))
    return Ruling("live", "leading", isolated(f"Still to show or muck: {names}."), leaders=leaders)


def _rule_award(hand: Hand) -> Ruling:
    sentence = isolated(f"The dealer awards the hand to {listing([hand.seat(seat).name for seat in hand.awarded])}.")
    status: HandStatus = "ruled" if sum(map(hand.is_tabled, hand.contenders())) >= 2 else "no-showdown"
    shares = dict.fromkeys(hand.awarded, Fraction(1, len(hand.awarded)))
    return Ruling(status, "awarded", sentence, high=hand.awarded, shares=shares)


def _rule_cards(hand: Hand) -> Ruling:
    if hand.void:
        return Ruling("void", "void", "The hand is void: no points, and any bets go back.")
    if problems := find_problems(hand):
        return Ruling("needs-review", "questioned", problems=tuple(problems))
    if hand.awarded:
        return _rule_award(hand)
    if seat := last_standing(hand):
        sentence = uncontested(seat.name)
        return Ruling("no-showdown", "uncontested", sentence, high=(seat.number,), shares={seat.number: Fraction(1)})
    if (waiting := yet_to_show(hand)) and (showdowns := judge_hand(hand)):
        return _rule_lead(hand, showdowns, waiting)
    # A lone hand has won if the others shown are dead, or if it was bet to the end and the rest mucked.
    enough = 1 if "dead" in hand.marks.values() or (hand.closed and replay_betting(hand)) else 2
    if len(hand.contenders()) >= enough and (showdowns := judge_hand(hand)):
        if problems := list(unsaid_game(hand, showdowns)):
            return Ruling("needs-review", "questioned", problems=tuple(problems))
        return _rule_showdown(hand, showdowns)
    if hand.closed and hand.winner_missed:
        return Ruling("needs-review", "unclaimed", problems=(Problem("no-winner", "Who won this hand?"),))
    return Ruling("no-showdown", "unclaimed", "No showdown.") if hand.closed else Ruling("live", "open")


def mispayment(hand: Hand, ruling: Ruling) -> str | None:
    """Says so, if the pot of a showdown was seen to go to nobody but losers."""
    if ruling.outcome != "showdown" or not hand.pot_takers or ruling.shares.keys() & hand.pot_takers:
        return None
    takers = " or ".join(hand.seat(seat).name for seat in hand.pot_takers)
    winners = listing([hand.seat(seat).name for seat in ruling.shares])
    return isolated(f"The pot went to {takers}, but it belongs to {winners}.")


def _points(hand: Hand, ruling: Ruling) -> dict[int, Fraction]:
    if not hand.for_points or hand.stakes.tournament:
        return {}
    if not hand.rules.point_each or hand.game.has_low:
        return ruling.shares
    names, boards = hand.names(), [showdown.winners()[0] for showdown in ruling.showdowns]
    return {
        seat: Fraction(sum(names[seat] in won for won in boards), len(boards)) if boards else Fraction(1)
        for seat in ruling.shares
    }


def _with_bounty(hand: Hand, ruling: Ruling) -> Ruling:
    """A lone winner whose two cards are seen to be a seven and a deuce, of any suits, takes the 7-2 bounty."""
    winner, *others = map(hand.seat, ruling.shares)
    ranks = sorted(card.rank for card in known_cards(hand, winner.place))
    if others or not (each := hand.stakes.seven_deuce) or hand.game.hole != 2 or ranks != [2, 7]:
        return ruling
    owed = {seat.number: -each for seat in hand.seats.values() if seat.dealt_in and seat.player and seat != winner}
    sentence = isolated(f"{winner.name} also wins the 7-2 bounty, which goes on the tab.")
    return replace(ruling, bounty=owed | {winner.number: each * len(owed)}, sentence=f"{ruling.sentence} {sentence}")


def cards_behind_award(hand: Hand) -> tuple[Showdown, ...]:
    """The showdown in an awarded hand, which still decides a side pot that no awarded player is in."""
    try:
        return judge_hand(hand) if hand.awarded else ()
    except InputError:
        return ()


def rule(hand: Hand) -> Ruling:
    ruling = _rule_cards(hand)
    if not ruling.shares:
        return ruling
    ruling = replace(_with_bounty(hand, ruling), points=_points(hand, ruling))
    try:
        return replace(ruling, payout=pay_hand(hand, ruling.showdowns or cards_behind_award(hand)))
    except InputError as error:
        if hand.closed and hand.moves_stacks:
            return Ruling("needs-review", "questioned", problems=(Problem("unpaid", f"{error}."),))
        return replace(ruling, unpaid=f"{error}.")
