"""Chooses a night's highlights, and tells each hand with only the cards that were played in the open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal

from feltwatch_engine.cards import card_names
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.evaluation.reasons import describe_high, describe_low
from feltwatch_engine.evaluation.showdown import Showdown
from feltwatch_engine.games import StreetName, street_name
from feltwatch_engine.hand.ruling import Ruling, known_cards, rule
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.street_odds import odds_by_street
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.people import People
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.books.summaries import Summarised, pot_of
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.hand import headline

MOST_HANDS = 5  # which makes a video of about a minute
Reason = Literal["final hand", "worst beat", "best hand", "biggest pot", "knock-out", "big pot", "bad beat", "showdown"]


@dataclass(frozen=True)
class SharedSeat:
    """Someone who showed a hand or won the pot. A winner who did not show has no `cards`.

    `makes` names each high or low with which they won, or for a loser their high hand on each board.
    """

    player: int | None
    name: str
    cards: list[str]
    makes: list[str]
    wins: bool


@dataclass(frozen=True)
class SharedStreet:
    """The boards on one street before the river, with the cards that each seat then held and its equity."""

    name: StreetName
    boards: list[list[str]]
    holes: list[list[str]]
    equities: list[float]
    before_swaps: bool


@dataclass(frozen=True)
class SharedHand:
    """A highlight. Its `winning_cards` are those that play for a winner, and `backs` is the size of an unshown hand.

    It `has_footage` if the camera's video of it shows no other card than these.
    """

    id: int
    number: int
    reasons: list[Reason]
    game: str
    backs: int
    seats: list[SharedSeat]
    streets: list[SharedStreet]
    boards: list[list[str]]
    winning_cards: list[str]
    headline: str
    is_uncontested: bool
    pot: Estimate | None
    currency: Currency
    has_footage: bool


def _candidates(hands: Sequence[Summarised], knock_outs: Sequence[int]) -> list[tuple[int, Reason]]:
    """Other showdowns and knock-outs worth seeing, the best of each kind first, and then the next best of each."""
    shown = [(row, summary) for row, summary in hands if summary.best]
    pots = [(-pot, row.id) for row, summary in shown if (pot := summary.pot or summary.about_pot)]
    beats = [(-summary.beat.equity, row.id) for row, summary in shown if summary.beat]
    made = sorted(((summary.best.strength, row.id) for row, summary in hands if summary.best), reverse=True)
    kinds: dict[Reason, Sequence[int]] = {
        "knock-out": knock_outs[::-1],
        "big pot": [hand for _, hand in sorted(pots)],
        "bad beat": [hand for _, hand in sorted(beats)],
        "showdown": [hand for _, hand in made],
    }
    in_turn = zip_longest(*([(hand, reason) for hand in ranked] for reason, ranked in kinds.items()))
    return list(filter(None, chain.from_iterable(in_turn)))


def choose_hands(venue: Venue, session: int) -> dict[int, list[Reason]]:
    """Why each highlight is one, by its id, in the order that they were played."""
    highlights, tournaments = venue.books.highlights(session), venue.books.session(session).tournaments
    hands = [(row, summary) for row, summary in venue.store.summaries(session) if summary.won]
    pots = {row.id: pot for row, summary in hands if (pot := summary.pot or summary.about_pot)}
    last = next((each.knock_outs for each in reversed(tournaments) if each.is_finished and len(each.left) == 1), ())
    first_choices: dict[Reason, int | None] = {
        "final hand": last[-1].hand if last else None,
        "worst beat": highlights.worst_beat[0].id if highlights.worst_beat else None,
        "best hand": highlights.best[0].id if highlights.best else None,
        "biggest pot": max(pots, key=pots.__getitem__, default=None),
    }
    decided = [row.id for row, _ in hands]
    chosen = {
        hand: [reason for reason, own in first_choices.items() if own == hand]
        for hand in decided
        if hand in first_choices.values()
    }
    knock_outs = [out.hand for each in tournaments for out in each.knock_outs if out.hand and out.hand in decided]
    for hand, reason in _candidates(hands, knock_outs):
        if len(chosen) < MOST_HANDS:
            chosen.setdefault(hand, [reason])
    return {hand: chosen[hand] for hand in decided if hand in chosen}


def _makes(showdowns: Sequence[Showdown], name: str) -> list[str]:
    won = []
    for showdown in showdowns:
        (high, low), made = showdown.winners(), showdown.hands[name]
        won += [describe_high(made.high)] * (name in high)
        won += [f"{describe_low(made.low)} low"] if made.low and name in low else []
    return list(dict.fromkeys(won or [describe_high(showdown.hands[name].high) for showdown in showdowns]))


def _seat(people: People, hand: Hand, ruling: Ruling, seat: Seat) -> SharedSeat:
    is_shown = seat in hand.contenders() and hand.is_tabled(seat)
    return SharedSeat(
        player=people.person(seat.player) if seat.player else None,
        name=seat.name,
        cards=card_names(known_cards(hand, seat.place)) if is_shown else [],
        makes=_makes(ruling.showdowns, hand.names()[seat.number]) if is_shown else [],
        wins=seat.number in ruling.shares,
    )


def _winning_cards(ruling: Ruling) -> Iterator[str]:
    for showdown in ruling.showdowns:
        high, low = showdown.winners()
        yield from card_names([card for name in high for card in showdown.hands[name].high_cards])
        yield from card_names([card for name in low for card in showdown.hands[name].low_cards])


def shared_hand(people: People, stored: StoredHand, reasons: list[Reason], has_footage: bool) -> SharedHand:
    hand, ruling = stored.hand, rule(stored.hand)
    shown = [seat for seat in hand.contenders() if hand.is_tabled(seat)]
    seats = [seat for seat in hand.clockwise() if seat in shown or seat.number in ruling.shares]
    streets = [
        SharedStreet(
            name=street_name(odds.street),
            boards=[card_names(board) for board in odds.boards],
            holes=[card_names(odds.holes[seat.number]) for seat in seats],
            equities=[odds.equity[seat.number] for seat in seats],
            before_swaps=odds.before_swaps,
        )
        for odds in odds_by_street(hand, ruling)
    ]
    return SharedHand(
        id=stored.row.id,
        number=stored.row.number,
        reasons=reasons,
        game=hand.game.name,
        backs=hand.game.hole,
        seats=[_seat(people, hand, ruling, seat) for seat in seats],
        streets=streets,
        boards=[card_names(known_cards(hand, place)) for place in hand.board_places],
        winning_cards=sorted(set(_winning_cards(ruling))),
        headline=headline(hand, ruling),
        is_uncontested=ruling.outcome == "uncontested",
        pot=pot if (pot := pot_of(hand, ruling)).amount else None,
        currency=hand.stakes.currency,
        has_footage=has_footage,
    )
