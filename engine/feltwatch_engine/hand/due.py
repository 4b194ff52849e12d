"""Says what is due next at the table."""

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, Game, street_name
from feltwatch_engine.hand.bets import claimants, last_standing, replay_betting, yet_to_show
from feltwatch_engine.hand.problems import swap_under_way
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.text import NUMBER_WORDS, listing


def _next_street(street: int) -> str:
    return f"the {street_name(max(FLOP, street + 1))}"


def _discard(game: Game, street: int) -> str:
    """What everyone gives up after this street, as a clause. Empty if nothing."""
    if not (cards := game.discarded_after(street)):
        return ""
    if game.hands == 1:
        return f"everyone discards {NUMBER_WORDS[cards]}"
    again = street == game.last_discard and len(game.discards) > 1
    return f"everyone cuts {'a second hand' if again and game.hands == 3 else 'one hand'}"


def _in_order(*steps: str) -> str:
    """The steps that are not empty, as one sentence: "Bet, everyone discards one, then deal the turn"."""
    *first, last = filter(None, steps)
    sentence = ", ".join([*first, f"then {last}"]) if first else last
    return sentence[0].upper() + sentence[1:]


def _due_before_flop(game: Game) -> str:
    deal = f"deal {game.dealt} each"
    setting = f"set {NUMBER_WORDS[game.hands]} hands face down" if game.hands > 1 else ""
    if game.limits:
        return _in_order(f"{deal} and bet", setting, _discard(game, PRE_FLOP), "burn one and deal the flop")
    face_up = not game.may_fold and not game.discards
    return _in_order(deal + " face up" * face_up, setting, _discard(game, PRE_FLOP), "the flop")


def _swaps_due(hand: Hand, then: str) -> str:
    tabled = [seat for seat in hand.contenders() if hand.is_tabled(seat)]
    if swapping := [seat.name for seat in tabled if swap_under_way(hand, seat)]:
        return f"Swap under way: {listing(swapping)}"
    if hand.swaps_open and (may_swap := [seat.name for seat in tabled if not hand.swaps_by(seat, hand.street)]):
        return f"Mystery swaps, in turn: {', '.join(may_swap)}. Then {then}"
    return _in_order(then)


def _due_without_folding(hand: Hand) -> str:
    street, game = hand.street, hand.game
    tabled = [seat for seat in hand.contenders() if hand.is_tabled(seat)]
    playing = [seat for seat in hand.clockwise() if seat.dealt_in and hand.is_live(seat)]
    if street < game.last_discard:
        return _in_order(_discard(game, street), f"deal {_next_street(street)}")
    if not tabled and street == game.last_discard:
        return _in_order(_discard(game, street), "survivors turn face up")
    if waiting := [seat.name for seat in playing if seat not in tabled and hand.roll_known]:
        return f"Survivors turn face up: waiting for {listing(waiting)}"
    return _swaps_due(hand, "sweep to book the hand" if street == RIVER else f"deal {_next_street(street)}")


def _due_with_betting(hand: Hand, betting: Betting) -> str:
    if betting.actor is not None:
        to_act = f"{betting.names[betting.actor]} to act"
        undealt = hand.street < betting.street and all(move.street < betting.street for move in betting.moves)
        deal = _in_order(_discard(hand.game, hand.street), f"burn one and deal the {street_name(betting.street)}")
        return f"{deal}. {to_act}" if undealt else to_act
    left = claimants(hand, betting)
    waiting = [seat.name for seat in left if not hand.is_tabled(seat)]
    if len(left) == 1 or (hand.run_out and not waiting):
        return "Sweep to book the hand"
    if not hand.run_out:
        return "The betting is over: " + ("turn the hands up and " * bool(waiting)) + "run out the board"
    return f"To show or muck, in turn: {', '.join(waiting)}"


def due(hand: Hand) -> str:
    """One sentence for the dealer. Empty if the ruling says it all."""
    if hand.closed:
        return ""
    if betting := replay_betting(hand):
        return _due_with_betting(hand, betting)
    if hand.street == RIVER and not hand.run_out:
        return "Deal the rest of the second board"
    if last_standing(hand):
        return "Sweep to book the hand"
    hands_up = sum(map(hand.is_tabled, hand.contenders()))
    if hand.street < FLOP:
        dealt = hands_up or hand.street or (hand.deal_seen and not hand.game.limits)
        if hand.deal_seen and not dealt:
            return _in_order("bet", _discard(hand.game, PRE_FLOP), "burn one and deal the flop")
        return "Deal the flop" if dealt else _due_before_flop(hand.game)
    if not hand.game.may_fold:
        return _due_without_folding(hand)
    deal = f"burn one and deal {_next_street(hand.street)}"
    if hands_up and hand.run_out and (waiting := yet_to_show(hand)):
        # With two hands up, the ruling itself says who is waited for.
        return "" if hands_up >= 2 else f"To show or muck: {', '.join(seat.name for seat in waiting)}"
    if hands_up >= 2:
        return _swaps_due(hand, "sweep to book the hand" if hand.street == RIVER else deal)
    if hand.street == RIVER:
        return "Last bets, then turn the hands face up"
    return _in_order("bet", _discard(hand.game, hand.street), deal)
