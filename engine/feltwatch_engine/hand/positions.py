"""Who is in a hand, and what their places are called."""

from feltwatch_engine.chips.stakes import big_blind_of
from feltwatch_engine.games import FLOP, PRE_FLOP
from feltwatch_engine.hand.bets import bettors, replay_betting
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat

_BEFORE_THE_BUTTON = ("LJ", "HJ", "CO")


def in_the_deal(hand: Hand) -> list[Seat]:
    """The seats that began the hand, from the left of the button. Where bets are entered, they need chips."""
    return bettors(hand) if replay_betting(hand) else [seat for seat in hand.clockwise() if seat.dealt_in]


def positions(hand: Hand) -> dict[int, str]:
    """Each seat's place in the betting, such as BB or CO. A game with no betting has none."""
    seats = in_the_deal(hand) if hand.game.limits else []
    blinds = [] if hand.game.button_blind else ["SB", "BB"][1 - big_blind_of(posts_of(hand), len(seats)) :]
    between = len(seats) - len(blinds) - 1
    late = _BEFORE_THE_BUTTON[max(0, len(_BEFORE_THE_BUTTON) + 1 - between) :]
    early = [f"UTG+{n}" if n else "UTG" for n in range(between - len(late))]
    return {seat.number: name for seat, name in zip(seats, [*blinds, *early, *late, "BTN"], strict=False)}


def cards_face_down(hand: Hand) -> int:
    """How many cards a seat with no hand up holds. A discard counts once the play has shown that it was made."""
    game = hand.game
    if any(map(hand.is_tabled, hand.seats.values())) and hand.street >= game.last_discard:
        return game.hole
    discarded_first = hand.rules.discard_first and hand.bets
    return game.most_held(max(hand.street, FLOP if discarded_first else PRE_FLOP))
