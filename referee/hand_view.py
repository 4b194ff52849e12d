"""One hand as a page shows it: to the dealer, or to the room, which never sees an untabled card or a doubt."""

from dataclasses import asdict

from engine.cards import card_names
from engine.events import BOARD, Seat
from engine.explain import describe_high, describe_low, listing, misread
from engine.games import FLOP, RIVER, street_name
from engine.hand import Hand, Slot
from engine.problems import find_notes, swap_under_way
from engine.ruling import Ruling, known_cards, rule
from engine.showdown import read_hand
from engine.steps import due
from referee.store import Json


def _card(slot: Slot, for_dealer: bool) -> Json:
    card: Json = {"card": str(slot.card) if slot.card else None}
    if for_dealer:
        card |= {"slot": slot.id, "guesses": card_names(slot.guesses), "typed": slot.by_dealer, "lifted": slot.lifted}
    return card


def _reading(hand: Hand, seat: Seat, ruling: Ruling) -> Json | None:
    """What a tabled hand makes so far."""
    hole, board = known_cards(hand, seat.place), known_cards(hand, BOARD)
    readable = len(hole) == len(hand.held(seat.place)) == hand.game.hole and FLOP <= len(board) == len(hand.held(BOARD))
    if (
        not readable
        or len(board) > RIVER
        or len({*hole, *board}) < len(hole) + len(board)
        or seat not in hand.contenders()
    ):
        return None
    reading = read_hand(hand.game, hole, board)
    return {
        "high": describe_high(reading.high),
        "high_cards": card_names(reading.high_cards),
        "low": describe_low(reading.low) if reading.low else None,
        "low_cards": card_names(reading.low_cards),
        "misread": misread(ruling.showdown, ruling.names[seat.number]) if ruling.showdown else None,
    }


def _seat(hand: Hand, seat: Seat, ruling: Ruling, for_dealer: bool) -> Json:
    visible = for_dealer or hand.is_tabled(seat)
    swaps = [swap for swap in hand.swaps if swap.taken.place == seat.place and swap.given.card and swap.taken.card]
    return {
        **asdict(seat),
        "place": seat.place,
        "button": seat.number == hand.button,
        "mark": hand.marks.get(seat.number, "live"),
        "cards": [_card(slot, for_dealer) for slot in hand.held(seat.place) if visible],
        "swaps": [
            {"given": str(swap.given.card), "taken": str(swap.taken.card), "street": street_name(swap.taken.street)}
            for swap in swaps
            if visible
        ],
        "swapping": visible and swap_under_way(hand, seat),
        "reading": _reading(hand, seat, ruling),
        "wins_high": seat.number in ruling.high,
        "wins_low": seat.number in ruling.low,
        "points": str(ruling.points.get(seat.number, 0)),
    }


def _headline(hand: Hand, ruling: Ruling) -> str:
    winners = [seat.name for seat in hand.clockwise() if seat.number in ruling.points]
    if not winners:
        return {"void": "Void", "no-showdown": "No showdown"}.get(ruling.status, "")
    if hand.swaps_open:
        return f"{listing(winners)} leading, swaps open"
    if len(winners) > 1:
        return f"{listing(winners)} split"
    return f"{winners[0]} {'scoops' if ruling.low else 'wins'}"


def hand_view(hand: Hand, for_dealer: bool) -> Json:
    ruling = rule(hand)
    view = {
        "game": asdict(hand.game),
        "rules": asdict(hand.rules),
        "street": street_name(hand.street),
        "status": ruling.status,
        "closed": hand.closed,
        "swaps_open": hand.swaps_open,
        "due": due(hand),
        "headline": _headline(hand, ruling),
        "why": ruling.sentence,
        "boards": [[_card(slot, for_dealer) for slot in hand.held(BOARD)]],
        "seats": [_seat(hand, hand.seats[number], ruling, for_dealer) for number in sorted(hand.seats)],
    }
    if for_dealer:
        return view | {"problems": [asdict(problem) for problem in ruling.problems], "notes": find_notes(hand)}
    return view | {"status": "live"} if ruling.status == "needs-review" and not hand.closed else view
