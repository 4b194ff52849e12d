"""One hand's betting, and each seat's chips, as a page shows them."""

from dataclasses import dataclass, field, replace

from feltwatch_engine.chips.betting import Betting, MoveKind, Options, Structure
from feltwatch_engine.chips.stakes import straddlers
from feltwatch_engine.games import Limit, StreetName, street_name
from feltwatch_engine.hand.bets import bettors, cards_ahead, folds_taken_up
from feltwatch_engine.hand.blinds import has_dead_button, posts_of
from feltwatch_engine.hand.payout import Payout, pots_of
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.text import isolated, listing

_LIMIT_NAMES = {"fixed": "Fixed-limit", "pot": "Pot-limit", "no": "No-limit"}


@dataclass(frozen=True)
class SeatChips:
    """A seat's money in this hand. A rebuy is `waiting` for the next hand.

    `stack` is None unless stacks are kept or estimated. An amount that `is_about` is the camera's, and is not sure.
    """

    stack: int | None
    receives: int
    bet: int = 0
    all_in: bool = False
    to_act: bool = False
    call: int = 0
    last_action: MoveKind | None = None
    waiting: int = 0
    stack_is_about: bool = False
    bet_is_about: bool = False
    receives_is_about: bool = False


@dataclass(frozen=True)
class MoveView:
    """One action in the betting. `total` is what the player then has in front of them."""

    street: StreetName
    seat: int
    action: MoveKind
    total: int
    all_in: bool
    is_about: bool = False


@dataclass(frozen=True)
class Turn(Options):
    """What the seat to act may do. `pot` and `half_pot` are raises of those sizes, and it `opens` if nobody has bet."""

    seat: int
    street: StreetName
    opens: bool
    pot: int | None
    half_pot: int | None
    arithmetic: str | None


@dataclass(frozen=True)
class BettingView:
    """The betting so far. `pots` is empty until the betting is over.

    If it `is_seen`, it is the camera's account and moves no money. Its pot then `is_about` unless it is sure.
    """

    name: str
    limit: Limit
    pot: int
    pots: list[int]
    actions: list[MoveView]
    is_seen: bool = field(default=False, kw_only=True)
    is_about: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class DealerBetting(BettingView):
    """`ahead` is a warning that the board has got ahead of the betting.

    `seen_to_fold` are the seats that the camera has seen fold since the last action that was typed.
    """

    turn: Turn | None
    ahead: str | None
    seen_to_fold: list[int]
    players: list[int]  # their seats
    forced: str  # any forced bets that are out of the ordinary, in words
    may_restraddle: bool


def _turn(hand: Hand, betting: Betting) -> Turn | None:
    if betting.actor is None:
        return None
    options, pot_raise = betting.options(), betting.pot_raise()
    can_size = betting.structure.limit != "fixed" and not options.barred
    half = pot_raise.to_match + pot_raise.pot // 2
    half -= half % betting.structure.chip
    return Turn(
        **vars(options),
        seat=bettors(hand)[betting.actor].number,
        street=street_name(betting.street),
        opens=not betting.to_match,
        pot=min(max(pot_raise.total, options.least), options.most) if can_size else None,
        half_pot=half if can_size and options.least < half < options.most else None,
        arithmetic=pot_raise.arithmetic(hand.stakes.currency.write) if can_size else None,
    )


def _unusual_forced_bets(hand: Hand, betting: Betting) -> list[str]:
    posts, names, structure, write = posts_of(hand), betting.names, betting.structure, hand.stakes.currency.write
    if hand.game.button_blind and not posts.bomb:
        return [f"All ante {write(structure.antes[0])}, and {names[-1]} posts {write(structure.blinds[-1])}."]
    sentences = ["The button is dead."] * has_dead_button(hand) + ["There is no small blind."] * posts.no_small_blind
    for n, player in enumerate(straddlers(posts, len(names))):
        sentences.append(f"{names[player]} {'re-' * bool(n)}straddles {write(structure.blinds[player])}.")
    for player, dead in enumerate(structure.dead_blinds or [0] * len(names)):
        live = [f"{write(structure.small_bet)} live"] * (player in structure.newcomers)
        owed = live + [f"{write(dead)} dead"] * bool(dead)
        sentences += [f"{names[player]} posts {listing(owed)}."] if owed else []
    return sentences


def betting_name(hand: Hand, structure: Structure) -> str:
    """Such as "No-limit $1/$2"."""
    stakes, fixed = hand.stakes, structure.limit == "fixed"
    sizes = (structure.small_bet, structure.big_bet) if fixed else (stakes.small_blind, stakes.big_blind)
    return f"{_LIMIT_NAMES[structure.limit]} {'/'.join(map(stakes.currency.write, sizes[hand.game.button_blind :]))}"


def betting_view(hand: Hand, betting: Betting) -> DealerBetting:
    structure, seats = betting.structure, [seat.number for seat in bettors(hand)]
    with_another = replace(posts := posts_of(hand), restraddles=posts.restraddles + 1)
    moves = [MoveView(street_name(m.street), seats[m.player], m.action, m.total, m.all_in) for m in betting.moves]
    return DealerBetting(
        name=betting_name(hand, structure),
        limit=structure.limit,
        pot=betting.pot,
        pots=[pot.amount for pot in pots_of(betting)] if betting.over else [],
        actions=moves,
        turn=_turn(hand, betting),
        ahead=None if hand.closed else cards_ahead(hand, betting),
        seen_to_fold=[seat.number for seat in folds_taken_up(hand, betting)],
        players=seats,
        forced=isolated(" ".join(_unusual_forced_bets(hand, betting))),
        may_restraddle=posts.straddle and len(straddlers(with_another, len(seats))) > with_another.restraddles,
    )


def seat_chips(hand: Hand, betting: Betting | None, seat: Seat, payout: Payout | None) -> SeatChips:
    starting = hand.stacks.get(seat.number, 0) if hand.moves_stacks and seat.dealt_in else None
    chips = SeatChips(starting, receives=payout.received.get(seat.number, 0) if payout else 0)
    if betting and seat in bettors(hand):
        player = bettors(hand).index(seat)
        moves = [move for move in betting.moves if move.player == player and move.street == betting.street]
        chips = SeatChips(
            stack=betting.stacks[player],
            receives=chips.receives,
            bet=betting.bets[player],
            all_in=not betting.stacks[player] and not payout,
            to_act=betting.actor == player and not hand.void,
            call=betting.options().call if betting.actor == player else 0,
            last_action=moves[-1].action if moves and not betting.over else None,
        )
    if payout and payout.net is not None and starting is not None:
        return replace(chips, stack=starting + payout.net.get(seat.number, 0))
    return chips
