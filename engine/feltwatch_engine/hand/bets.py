"""The betting of a hand whose every action is entered."""

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.stakes import structure_for
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, PRE_FLOP, TURN, street_name
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.state import Hand, remembered
from feltwatch_engine.hand.values import Seat

_CATCH_UP = "Enter the bets, or say that the board was misdealt."


@remembered
def bettors(hand: Hand) -> list[Seat]:
    """The seats that began with chips, in the order that the betting numbers them."""
    return [seat for seat in hand.clockwise() if seat.dealt_in and hand.stacks.get(seat.number, 0) > 0]


def expects_betting(hand: Hand) -> bool:
    return hand.moves_stacks and not hand.betting_dropped


@remembered
def _betting(hand: Hand) -> tuple[Betting | None, str | None]:
    """The betting as far as it is legal, and why any later bet cannot be taken.

    After the bets, a player who was seen to fold on that street does so, when it is their turn and they face a bet.
    """
    seats, names, game = [seat.number for seat in bettors(hand)], hand.names(), hand.bet_as or hand.game
    if len(seats) < 2 or not game.limits:
        return None, "betting needs two players with chips: enter the buy-ins first" if hand.bets else None
    structure, stacks = structure_for(hand.stakes, posts_of(hand), game, seats), [hand.stacks[seat] for seat in seats]
    betting = Betting(structure, tuple(names[seat] for seat in seats), tuple(stacks), hand.stakes.currency.write)
    for bet in hand.bets:
        if bet.seat not in seats:
            return betting, f"{names.get(bet.seat, 'that seat')} has no chips in this hand"
        try:
            betting.act(seats.index(bet.seat), bet.action, bet.total)
        except InputError as error:
            return betting, str(error)
    seen_folds = {(seat, street) for seat, street in hand.seen_folds.items() if seat not in hand.marks}
    while (actor := betting.actor) is not None and (seats[actor], betting.street) in seen_folds:
        if betting.bets[actor] >= betting.to_match:
            break
        betting.act(actor, "fold", 0)
    return betting, None


def betting_so_far(hand: Hand, strict: bool = False) -> Betting | None:
    """The betting that the hand's bets make. Callers share it, so it must only be read.

    It stops short at an action that cannot be taken, or with `strict` raises InputError.
    """
    betting, refusal = _betting(hand)
    if strict and refusal:
        raise InputError(refusal)
    return betting


def replay_betting(hand: Hand, strict: bool = False) -> Betting | None:
    """The betting so far, or None unless it decides this hand's money."""
    return betting_so_far(hand, strict) if expects_betting(hand) else None


def claimants(hand: Hand, betting: Betting) -> list[Seat]:
    """Those who have neither folded nor mucked, in the order they show. The last to muck keeps their claim."""
    order = bettors(hand)
    seats = [order[player] for player in betting.showdown_order()]
    given_up = hand.given_up
    return [seat for seat in seats if hand.is_live(seat)] or [max(seats, key=lambda s: given_up.index(s.number))]


@remembered
def last_standing(hand: Hand) -> Seat | None:
    """The one seat left when all others have folded or mucked: by the betting, or else as the camera saw it."""
    if betting := replay_betting(hand):
        left = claimants(hand, betting) if betting.over else []
    else:
        left = hand.holding_cards() if hand.deal_seen and hand.given_up and hand.game.may_fold else []
    alone = len(left) == 1 and left[0].dealt_in and (betting or set(hand.contenders()) <= set(left))
    return left[0] if alone else None


def folds_taken_up(hand: Hand, betting: Betting) -> list[Seat]:
    """The seats whose folds the betting has taken from the camera since the last action that was typed."""
    return [bettors(hand)[move.player] for move in betting.moves[len(hand.bets) :]]


def yet_to_show(hand: Hand) -> list[Seat]:
    """The live seats with no hand up."""
    if betting := replay_betting(hand):
        live = claimants(hand, betting)
    else:
        live = hand.holding_cards() if hand.line_up_is_known else []
    return [] if hand.closed else [seat for seat in live if not hand.is_tabled(seat)]


def cards_ahead(hand: Hand, betting: Betting) -> str | None:
    """What to tell the dealer when the board has got ahead of the betting."""
    if betting.over or hand.street < FLOP or hand.street <= betting.street:
        return None
    if hand.street == TURN and betting.street == FLOP and all(move.street == PRE_FLOP for move in betting.moves):
        return f"Four cards are out before any betting: a four-card flop? {_CATCH_UP}"
    behind = "before the flop" if betting.street == PRE_FLOP else f"on the {street_name(betting.street)}"
    return f"The {street_name(hand.street)} is out, and the betting {behind} is not over. {_CATCH_UP}"
