"""One hand as a page shows it: to the dealer, or to the room, which never sees an untabled card or a doubt."""

from dataclasses import asdict

from feltwatch_engine.cards import card_names
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.evaluation.reasons import describe_high, describe_low, misread
from feltwatch_engine.evaluation.showdown import make_hand
from feltwatch_engine.games import FLOP, RIVER, street_name
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.due import due
from feltwatch_engine.hand.events import Seat
from feltwatch_engine.hand.problems import find_notes, swap_under_way
from feltwatch_engine.hand.ruling import Ruling, known_cards, rule
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_engine.text import listing
from feltwatch_referee.storage.store import Json
from feltwatch_referee.views.betting import hand_chips, seat_chips


def _card(slot: Slot, for_dealer: bool) -> Json:
    card: Json = {"card": str(slot.card) if slot.card else None}
    if for_dealer:
        card |= {"slot": slot.id, "guesses": card_names(slot.guesses), "typed": slot.by_dealer, "lifted": slot.lifted}
    return card


def _reading(hand: Hand, seat: Seat, ruling: Ruling, number: int) -> Json | None:
    """What a tabled hand makes so far on one of the boards."""
    place, name = hand.board_places[number], hand.names()[seat.number]
    hole, board = known_cards(hand, seat.place), known_cards(hand, place)
    readable = len(hole) == len(hand.held(seat.place)) == hand.game.hole and FLOP <= len(board) == len(
        hand.board(place)
    )
    if (
        not readable
        or len(board) > RIVER
        or len({*hole, *board}) < len(hole) + len(board)
        or seat not in hand.contenders()
    ):
        return None
    reading, showdown = make_hand(hand.game, hole, board), ruling.showdowns[number] if ruling.showdowns else None
    high, low = showdown.winners() if showdown else ([], [])
    return {
        "high": describe_high(reading.high),
        "high_cards": card_names(reading.high_cards),
        "low": describe_low(reading.low) if reading.low else None,
        "low_cards": card_names(reading.low_cards),
        "misread": showdown and misread(showdown, name),
        "wins_high": name in high,
        "wins_low": name in low,
    }


def _seat(hand: Hand, betting: Betting | None, seat: Seat, ruling: Ruling, for_dealer: bool) -> Json:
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
        "readings": [_reading(hand, seat, ruling, number) for number in range(len(hand.board_places))],
        "wins_high": seat.number in ruling.high,
        "wins_low": seat.number in ruling.low,
        "points": str(ruling.points.get(seat.number, 0)),
        "share": str(ruling.shares.get(seat.number, 0)),
        **seat_chips(hand, betting, seat, ruling),
    }


def _headline(hand: Hand, ruling: Ruling) -> str:
    winners = [seat.name for seat in hand.clockwise() if seat.number in ruling.shares]
    if not winners:
        return {"void": "Void", "no-showdown": "No showdown"}.get(ruling.status, "")
    if hand.swaps_open:
        return f"{listing(winners)} leading, swaps open"
    takers = {
        name
        for pot, portions in (ruling.payout.split if ruling.payout else [])
        if not pot.uncalled
        for portion in portions
        for name in portion.shares
    }
    which = " the main pot" * (len(takers) > len(winners))
    if len(winners) > 1:
        return f"{listing(winners)} split{which}"
    return f"{winners[0]} {'scoops' if ruling.low or len(ruling.showdowns) > 1 else 'wins'}{which}"


def hand_view(hand: Hand, for_dealer: bool) -> Json:
    ruling, betting = rule(hand), replay_betting(hand)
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
        "boards": [[_card(slot, for_dealer) for slot in hand.held(place)] for place in hand.board_places],
        "shared": hand.shared,
        "seats": [_seat(hand, betting, hand.seats[number], ruling, for_dealer) for number in sorted(hand.seats)],
        **hand_chips(hand, betting, ruling, for_dealer),
    }
    if for_dealer:
        return view | {"problems": [asdict(problem) for problem in ruling.problems], "notes": find_notes(hand)}
    return view | {"status": "live"} if ruling.status == "needs-review" and not hand.closed else view
