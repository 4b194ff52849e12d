"""One hand's chips as a page shows them. Amounts are minor units."""

from dataclasses import asdict

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pot_steps import pot_steps
from feltwatch_engine.games import street_name
from feltwatch_engine.hand.bets import betting_so_far, bettors, cards_ahead, expects_betting
from feltwatch_engine.hand.events import Seat
from feltwatch_engine.hand.payout import pots_of, put_in
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.storage.store import Json

_LIMIT_NAMES = {"fixed": "Fixed-limit", "pot": "Pot-limit", "no": "No-limit"}


def actions(hand: Hand, betting: Betting) -> list[Json]:
    seats = bettors(hand)
    return [
        {"street": street_name(m.street), "seat": seats[m.player].number, "action": m.action, "total": m.total}
        | {"all_in": m.all_in}
        for m in betting.moves
    ]


def _turn(hand: Hand, betting: Betting) -> Json | None:
    if betting.actor is None:
        return None
    options, pot_raise = betting.options(), betting.pot_raise()
    fits = betting.structure.limit != "fixed" and not options.barred
    return asdict(options) | {
        "seat": bettors(hand)[betting.actor].number,
        "opens": not betting.to_match,
        "pot": min(max(pot_raise.total, options.least), options.most) if fits else None,
        "arithmetic": pot_raise.arithmetic(hand.stakes.currency.write) if fits else None,
    }


def _betting(hand: Hand, betting: Betting, for_dealer: bool) -> Json:
    stakes, write = hand.stakes, hand.stakes.currency.write
    fixed = betting.structure.limit == "fixed"
    sizes = (stakes.big_blind, 2 * stakes.big_blind) if fixed else (stakes.small_blind, stakes.big_blind)
    view = {
        "name": f"{_LIMIT_NAMES[betting.structure.limit]} {'/'.join(map(write, sizes))}",
        "pot": betting.pot,
        "pots": [pot.amount for pot in pots_of(betting)] if betting.over else [],
        "actions": actions(hand, betting),
    }
    if for_dealer:
        ahead = None if hand.closed else cards_ahead(hand, betting)
        view |= {"turn": _turn(hand, betting), "ahead": ahead, "players": len(betting.names)}
    return view


def seat_chips(hand: Hand, betting: Betting | None, seat: Seat, ruling: Ruling) -> Json:
    payout, stack = ruling.payout, hand.stacks.get(seat.number, 0) if hand.moves_stacks and seat.dealt_in else None
    view: Json = {"stack": stack, "bet": 0, "all_in": False, "to_act": False, "last_action": None}
    if betting and seat in bettors(hand):
        player = bettors(hand).index(seat)
        moves = [move for move in betting.moves if move.player == player and move.street == betting.street]
        view = {
            "stack": betting.stacks[player],
            "bet": betting.bets[player],
            "all_in": not betting.stacks[player] and not payout,
            "to_act": betting.actor == player and not hand.void,
            "last_action": moves[-1].action if moves and not betting.over else None,
        }
    if payout and payout.net is not None and stack is not None:
        view["stack"] = stack + payout.net.get(seat.number, 0)
    return view | {"receives": payout.received.get(seat.number, 0) if payout else 0}


def hand_chips(hand: Hand, betting: Betting | None, ruling: Ruling, for_dealer: bool) -> Json:
    steps = pot_steps(ruling.payout.split, hand.game.has_low, hand.stakes.currency.write) if ruling.payout else []
    view = {
        "stakes": asdict(hand.stakes),
        "for_points": hand.for_points,
        "posts": asdict(hand.posts),
        "betting": betting and _betting(hand, betting, for_dealer),
        "split": [asdict(pot) for pot in steps],
    }
    if not for_dealer:
        return view
    so_far = betting or (betting_so_far(hand) if hand.moves_stacks else None)
    return view | {
        "moves_stacks": hand.moves_stacks,
        "expects_betting": expects_betting(hand),
        "stacks": hand.stacks,
        "entered": hand.pots and asdict(hand.pots),
        "put_in": dict(zip((s.number for s in bettors(hand)), put_in(so_far).values(), strict=True)) if so_far else {},
        "unpaid": ruling.unpaid,
    }
