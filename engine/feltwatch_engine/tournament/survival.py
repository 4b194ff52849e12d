"""What one hand shows of who is still in a tournament. Players go by the record that they had in the hand."""

from collections.abc import Iterable
from dataclasses import dataclass

from feltwatch_engine.evaluation.reasons import describe_high
from feltwatch_engine.games import FLOP, RIVER
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.payout import pots_of
from feltwatch_engine.hand.ruling import Ruling, rule
from feltwatch_engine.hand.state import Hand, remembered
from feltwatch_engine.hand.values import Seat


@dataclass(frozen=True)
class Loss:
    """A player who won nothing, and so may be out. It is stored in the hand's summary.

    The pot went `by` the high hand. Unless the pots are known, a side pot may have gone to one of those who `also_beat`
    them. `held` and `beaten_by` name the two hands, if both were shown. `last_chips` is the stack that they began with,
    if the bets say that it is gone.
    """

    player: int
    by: tuple[int, ...] = ()
    also_beat: tuple[int, ...] = ()
    held: str = ""
    beaten_by: str = ""
    last_chips: int | None = None


@dataclass(frozen=True)
class Survival:
    """Who `had_cards` as far as anyone saw or said, and which of them may have lost their last chips.

    With `deal_is_known`, nobody else had any but perhaps those who are `presumed` to, whose cards were not seen. It
    `was_all_in` if hands were tabled before the river.
    """

    had_cards: tuple[int, ...] = ()
    presumed: tuple[int, ...] = ()
    deal_is_known: bool = False
    was_all_in: bool = False
    losses: tuple[Loss, ...] = ()


def _players(hand: Hand, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(player for seat in seats if (player := hand.seat(seat).player))


def _had_cards(hand: Hand, ruling: Ruling) -> list[Seat]:
    """Everyone at the table is dealt in when a hand opens, so that alone says nothing."""
    acted = (bet.seat for bet in hand.bets)
    net = ruling.payout.net if ruling.payout and ruling.payout.net else ()
    seen = set(hand.deal_seen).difference(hand.deal_presumed)
    known = {*seen, *hand.settled_seats, *hand.marks, *ruling.shares, *acted, *net}
    return [seat for seat in hand.clockwise() if seat.dealt_in and (seat.number in known or hand.held(seat.place))]


def _winners_of_last_pot(hand: Hand, ruling: Ruling, seat: int) -> list[int]:
    """Those who took the high half of the last pot that a seat was in. Empty unless the pots are known."""
    if ruling.payout is None:
        return []
    names, split, betting = hand.names(), ruling.payout.split, replay_betting(hand)
    pots = pots_of(betting) if betting else [pot for pot, _ in split]  # the split leaves out whoever mucked
    own = [portions for pot, (_, portions) in zip(pots, split, strict=True) if names[seat] in pot.players]
    high = {name for portions in own[-1:] for portion in portions if portion.half != "low" for name in portion.shares}
    return [number for number, name in names.items() if name in high]


def _loss(hand: Hand, ruling: Ruling, seat: int, player: int) -> Loss | None:
    """None if they are known to have chips left."""
    payout, last_chips = ruling.payout, None
    if payout and payout.net is not None:
        if not (last_chips := hand.stacks.get(seat)) or last_chips + payout.net.get(seat, 0) > 0:
            return None
    elif seat in ruling.shares or (payout and seat in payout.received):
        return None
    exact, names = _winners_of_last_pot(hand, ruling, seat), hand.names()
    by = exact or ruling.high
    made = [
        {n: board.hands[name].high for n, name in names.items() if name in board.hands} for board in ruling.showdowns
    ]
    if not (made and seat in made[0] and by[0] in made[0]):
        return Loss(player, _players(hand, by), last_chips=last_chips)
    better = [n for n in made[0] if n not in by and not exact and all(high[n] > high[seat] for high in made)]
    first = made[0] if made[0][by[0]] > made[0][seat] else made[-1]
    hands = describe_high(first[seat]), describe_high(max(first[n] for n in by if n in first))
    return Loss(player, _players(hand, by), _players(hand, better), *hands, last_chips)


def survival(hand: Hand, ruling: Ruling) -> Survival:
    """A void hand shows nothing. Until the flop of one that is being played, more cards may yet be seen dealt."""
    if hand.void:
        return Survival()
    seats = _had_cards(hand, ruling)
    early = [s for s in hand.contenders() if hand.is_tabled(s) and all(c.street < RIVER for c in hand.held(s.place))]
    is_decided = hand.closed or ruling.outcome == "showdown"
    losses = (_loss(hand, ruling, seat.number, seat.player) for seat in seats if seat.player and is_decided)
    return Survival(
        had_cards=_players(hand, (seat.number for seat in seats)),
        presumed=_players(hand, (seat for seat in hand.deal_presumed if hand.seat(seat) not in seats)),
        deal_is_known=len(seats) >= 2 and bool(hand.deal_seen) and (hand.closed or hand.street >= FLOP),
        was_all_in=len(early) >= 2 and hand.game.may_fold and ruling.outcome == "showdown",
        losses=tuple(filter(None, losses)),
    )


@remembered
def survival_so_far(hand: Hand) -> Survival:
    return survival(hand, rule(hand))
