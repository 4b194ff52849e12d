"""What the exports of hand histories share: which hands can be written, and who shows what."""

from feltwatch_engine.cards import Card
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.as_typed import as_typed
from feltwatch_engine.hand.bets import bettors, claimants, replay_betting
from feltwatch_engine.hand.ruling import HandStatus, known_cards
from feltwatch_engine.hand.seen_bets import PLENTY
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import round_the_table
from feltwatch_referee.storage.store import HandRow


def game_number(row: HandRow) -> str:
    """A tracker skips a hand whose number it has seen, so this differs between tables, nights and data folders."""
    return f"{int(row.opened)}{row.id % 1000:03}"


def seat_numbers(hand: Hand) -> list[int]:
    """Of the players in the betting, in the order round the table, which a late arrival's own number may not be."""
    return [round_the_table(hand.seats.values()).index(seat) + 1 for seat in bettors(hand)]


def _why_not_as_typed(hand: Hand) -> str:
    """Of a hand that `Archive.exported_hand` left as it was. If its bets are in order, it was the stacks."""
    try:
        as_typed(hand, dict.fromkeys(hand.seats, PLENTY))
    except InputError as error:
        return str(error)
    return "a player in it has no buy-in, or too few chips for its bets"


def why_no_history(hand: Hand, status: HandStatus) -> str | None:
    is_ruled = status in ("ruled", "no-showdown") and not hand.awarded
    if replay_betting(hand) is None and (is_ruled or not hand.seen_bets):
        return _why_not_as_typed(hand)
    return None if is_ruled else "it was awarded, is void or needs review"


def tabled_hands(hand: Hand) -> dict[int, list[Card]]:
    """The whole hands that are face up and can still win, by the player's index in the betting."""
    up = ((n, known_cards(hand, seat.place)) for n, seat in enumerate(bettors(hand)) if seat in hand.contenders())
    return {n: cards for n, cards in up if len(cards) == hand.game.hole}


def showdown(hand: Hand, betting: Betting) -> list[tuple[int, list[Card]]]:
    """Each player who shows, with their cards, and then each who mucks, with none."""
    seats, left, tabled = bettors(hand), claimants(hand, betting), tabled_hands(hand)
    order, given_up = betting.showdown_order(), hand.given_up
    mucked = sorted((n for n in order if seats[n] not in left), key=lambda n: given_up.index(seats[n].number))
    unshown = [n for n in order if n not in mucked and n not in tabled and len(left) > 1]
    return [(n, tabled[n]) for n in order if n not in mucked and n in tabled] + [(n, []) for n in mucked + unshown]
