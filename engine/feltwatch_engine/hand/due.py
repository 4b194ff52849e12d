"""Says what is due next at the table."""

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.games import FLOP, RIVER, TURN, Game, street_name
from feltwatch_engine.hand.bets import claimants, replay_betting
from feltwatch_engine.hand.problems import swap_under_way
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.text import listing

_NEXT_STREET = {FLOP: "the turn", TURN: "the river"}


def due_before_flop(game: Game) -> str:
    if game.cuts:
        hands = "two" if len(game.cuts) == 1 else "three"
        return f"Deal {game.dealt} each, set {hands} hands face down, then the flop"
    return f"Deal {game.dealt} each and bet, then burn one and deal the flop"


def _due_with_cuts(hand: Hand) -> str:
    street, cuts = hand.street, hand.game.cuts
    tabled = [seat for seat in hand.contenders() if hand.is_tabled(seat)]
    playing = [s for s in hand.clockwise() if s.dealt_in and hand.is_live(s)]
    waiting = [seat.name for seat in playing if seat not in tabled and hand.roll_known]
    if street < cuts[-1]:
        return "Everyone cuts one hand, then deal the turn"
    if not tabled and street == cuts[-1]:
        return f"Everyone cuts {'one hand' if len(cuts) == 1 else 'a second hand'}, then survivors turn face up"
    if waiting:
        return f"Survivors turn face up: waiting for {listing(waiting)}"
    if swapping := [seat.name for seat in tabled if swap_under_way(hand, seat)]:
        return f"Swap under way: {listing(swapping)}"
    then = "sweep to book the hand" if street == RIVER else f"deal {_NEXT_STREET[street]}"
    if hand.swaps_open and (may_swap := [seat.name for seat in tabled if not hand.swaps_by(seat, street)]):
        return f"Mystery swaps, in turn: {', '.join(may_swap)}. Then {then}"
    return then.capitalize()


def _due_with_betting(hand: Hand, betting: Betting) -> str:
    if betting.actor is not None:
        to_act = f"{betting.names[betting.actor]} to act"
        undealt = hand.street < betting.street and all(move.street < betting.street for move in betting.moves)
        return f"Burn one and deal the {street_name(betting.street)}. {to_act}" if undealt else to_act
    left = claimants(hand, betting)
    waiting = [seat.name for seat in left if not hand.is_tabled(seat)]
    if len(left) == 1 or (hand.run_out and not waiting):
        return "Sweep to book the hand"
    if not hand.run_out:
        return "The betting is over: " + ("turn the hands up and " * bool(waiting)) + "run out the board"
    return f"To show or muck, in turn: {', '.join(waiting)}"


def due(hand: Hand) -> str:
    if hand.closed:
        return ""
    if betting := replay_betting(hand):
        return _due_with_betting(hand, betting)
    if hand.street == RIVER and not hand.run_out:
        return "Deal the rest of the second board"
    hands_up = sum(map(hand.is_tabled, hand.contenders()))
    if hand.street < FLOP:
        return "Deal the flop" if hands_up or hand.street else due_before_flop(hand.game)
    if hand.game.cuts:
        return _due_with_cuts(hand)
    if hand.street == RIVER:
        return "Sweep to book the hand" if hands_up >= 2 else "Last bets, then turn the hands face up"
    return f"{'Burn' if hands_up >= 2 else 'Bet, then burn'} one and deal {_NEXT_STREET[hand.street]}"
