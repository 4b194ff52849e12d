"""Says what is due next at the table."""

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, Game, street_name
from feltwatch_engine.hand.bets import claimants, last_standing, replay_betting, yet_to_show
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.swaps import next_to_swap, swapping, undecided
from feltwatch_engine.text import NUMBER_WORDS, listing

FINISH = "Clear the cards away to finish the hand"


def _next_street(street: int) -> str:
    return f"the {street_name(max(FLOP, street + 1))}"


def _discard(game: Game, street: int) -> str:
    """What everyone gives up after this street, as a clause. Empty if nothing."""
    if not (cards := game.discarded_after(street)):
        return ""
    if game.hands == 1:
        return f"everyone discards {NUMBER_WORDS[cards]}"
    if (hands := cards // game.hole) > 1:
        return f"everyone throws away {NUMBER_WORDS[hands]} hands"
    return f"everyone throws away {'one' if street == game.discards[0].after else 'another'} hand"


def _in_order(*steps: str) -> str:
    """The steps that are not empty, as one sentence: "Bet, everyone discards one, then deal the turn"."""
    *first, last = filter(None, steps)
    sentence = ", ".join([*first, f"then {last}"]) if first else last
    return sentence[0].upper() + sentence[1:]


def _deal(game: Game, street: int) -> str:
    """How a game with betting comes to a street, as a clause."""
    return (
        "deal the rest of the flop" if game.early and street == FLOP else f"burn one and deal the {street_name(street)}"
    )


def _before_the_betting(hand: Hand) -> list[str]:
    """What is still to do between the deal and the first bet, as clauses."""
    discard = _discard(hand.game, PRE_FLOP) if hand.rules.discard_first else ""
    return [discard, "burn one and turn the first flop card" * (hand.street < hand.game.early)]


def _after_the_betting(hand: Hand) -> list[str]:
    """What leads to the next street, as clauses."""
    street = hand.street if hand.street >= FLOP else PRE_FLOP
    discard = "" if street == PRE_FLOP and hand.rules.discard_first else _discard(hand.game, street)
    return [discard, _deal(hand.game, max(FLOP, street + 1))]


def _due_before_flop(hand: Hand) -> str:
    game, deal = hand.game, f"deal {hand.game.dealt} each"
    if game.limits:
        first = _before_the_betting(hand)
        return _in_order(*([deal, *first, "bet"] if any(first) else [f"{deal} and bet"]), *_after_the_betting(hand))
    setting = f"split them into {NUMBER_WORDS[game.hands]} hands face down" if game.hands > 1 else ""
    return _in_order(deal + " face up" * game.dealt_face_up, setting, _discard(game, PRE_FLOP), "deal the flop")


def _run_out(hand: Hand, then: str) -> str:
    """Adds a reminder to the sentence, if players who are all in have yet to discard."""
    game, live = hand.game, [seat for seat in hand.clockwise() if seat.dealt_in and hand.is_live(seat)]
    settled = all(len(hand.held(seat.place)) == game.hole for seat in live)
    made = settled or game.most_held(max(hand.street, FLOP * hand.rules.discard_first)) == game.hole
    return then if made else f"{then}. Everyone still discards before {_next_street(game.last_discard)}"


def _swaps_due(hand: Hand, then: str) -> str:
    if names := [seat.name for seat in swapping(hand)]:
        return f"{listing(names)} {'are' if len(names) > 1 else 'is'} swapping a card"
    if seat := next_to_swap(hand):
        return f"{seat.name}: swap a card, or pass"
    return f"If nobody else swaps, {then}" if undecided(hand) else _in_order(then)


def _due_without_folding(hand: Hand) -> str:
    street, game = hand.street, hand.game
    tabled = [seat for seat in hand.contenders() if hand.is_tabled(seat)]
    playing = [seat for seat in hand.clockwise() if seat.dealt_in and hand.is_live(seat)]
    if street < game.last_discard:
        return _in_order(_discard(game, street), f"deal {_next_street(street)}")
    if not tabled and street == game.last_discard:
        discard = _discard(game, street)
        return f"{_in_order(discard)}, and turns the {'last one' if game.hands > 1 else 'rest'} face up"
    if waiting := [seat.name for seat in playing if seat not in tabled and hand.line_up_is_known]:
        return f"Waiting for {listing(waiting)} to turn their cards face up"
    return _swaps_due(hand, FINISH.lower() if street == RIVER else f"deal {_next_street(street)}")


def _due_with_betting(hand: Hand, betting: Betting) -> str:
    if betting.actor is not None:
        to_act = f"{betting.names[betting.actor]} to act"
        undealt = hand.street < betting.street and all(move.street < betting.street for move in betting.moves)
        steps = [_after_the_betting(hand)[0], _deal(hand.game, betting.street)] if undealt else []
        steps = steps if betting.moves or betting.street else _before_the_betting(hand)
        return f"{_in_order(*steps)}. {to_act}" if any(steps) else to_act
    left = claimants(hand, betting)
    waiting = [seat.name for seat in left if not hand.is_tabled(seat)]
    if len(left) == 1 or (hand.run_out and not waiting):
        return FINISH
    if not hand.run_out:
        return _run_out(
            hand, f"The betting is over: {'turn the hands up and ' * bool(waiting)}deal the rest of the board"
        )
    return f"Show or muck, in this order: {', '.join(waiting)}"


def due(hand: Hand) -> str:
    """One sentence for the dealer. Empty if the ruling says it all."""
    if hand.closed:
        return ""
    if betting := replay_betting(hand):
        return _due_with_betting(hand, betting)
    if hand.street == RIVER and not hand.run_out:
        unfinished = next(n for n, place in enumerate(hand.board_places) if hand.room_on(place) > 0)
        return f"Deal the rest of the {BOARD_NAMES[unfinished].lower()}"
    if last_standing(hand):
        return FINISH
    hands_up = sum(map(hand.is_tabled, hand.contenders()))
    if hand.street < FLOP:
        dealt = hands_up or hand.street > hand.game.early or (hand.deal_seen and not hand.game.limits)
        if (hand.deal_seen or hand.street) and not dealt:
            return _in_order(*_before_the_betting(hand), "bet", *_after_the_betting(hand))
        return "Deal the flop" if dealt else _due_before_flop(hand)
    if not hand.game.may_fold:
        return _due_without_folding(hand)
    if hands_up and hand.run_out and (waiting := yet_to_show(hand)):
        # With two hands up, the ruling itself says who is waited for.
        return "" if hands_up >= 2 else f"Waiting for {listing([seat.name for seat in waiting])} to show or muck"
    if hands_up >= 2 and hand.street == RIVER:
        return FINISH
    if hands_up >= 2:
        return _run_out(hand, _in_order(_deal(hand.game, hand.street + 1)))
    if hand.street == RIVER:
        return "Last bets, then turn the hands face up"
    return _in_order("bet", *_after_the_betting(hand))
