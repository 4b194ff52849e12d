"""Takes every amount out of what a stream is sent."""

from dataclasses import replace

from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_referee.wire.hand import BettingView, HandView, SeatChips
from feltwatch_referee.wire.show import OverlayState
from feltwatch_referee.wire.state import Standing


def _deeds_only(chips: SeatChips) -> SeatChips:
    return SeatChips(None, 0, all_in=chips.all_in, to_act=chips.to_act, last_action=chips.last_action)


def _hand(hand: HandView) -> HandView:
    return replace(
        hand,
        seats=[replace(seat, chips=_deeds_only(seat.chips)) for seat in hand.seats],
        stakes=Stakes(hand.stakes.depth),
        posts=Posts(),
        betting=BettingView("", hand.betting.limit, 0, [], []) if hand.betting else None,
        split=[],
    )


def without_money(state: OverlayState) -> OverlayState:
    """The standings go by points, or their order would say who is losing."""
    rows = [Standing(row.player, row.name, row.points, row.hands) for row in state.ledger]
    return replace(
        state,
        hand=_hand(state.hand) if state.hand else None,
        rerun=list(map(_hand, state.rerun)),
        ledger=sorted(rows, key=lambda row: (-row.points, row.player)),
        stakes=Stakes(state.stakes.depth),
        has_money=False,
    )
