"""What a stream's overlay is sent, with or without the amounts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_referee.broadcast.places import SeatBox
from feltwatch_referee.venue.settings import Branding
from feltwatch_referee.views.betting import SeatChips
from feltwatch_referee.views.hand import HandView
from feltwatch_referee.views.standings import Standing
from feltwatch_referee.views.tournament import PublicTournament, without_prizes


@dataclass(frozen=True)
class OverlayState:
    """The delayed public state, for a stream. With no `hand`, nothing is drawn. A closed night is `final`.

    `look` is what the host has chosen on the Stream page. `places` say where each seat lies in each style of picture.
    """

    revision: str
    hand: HandView | None = None
    sample: bool = False
    simulated: bool = False
    ledger: Sequence[Standing] = ()
    stakes: Stakes = field(default_factory=Stakes)
    has_money: bool = False
    rerun: Sequence[HandView] = ()
    final: bool = False
    show: Branding = field(default_factory=Branding)
    tournament: PublicTournament | None = None  # whose clock runs as late as the stream does
    on_a_break: bool = False
    look: dict[str, str] | None = None
    places: dict[str, dict[int, SeatBox]] = field(default_factory=dict)


def _chips_without_amounts(chips: SeatChips) -> SeatChips:
    return SeatChips(None, 0, all_in=chips.all_in, to_act=chips.to_act, last_action=chips.last_action)


def _hand_without_amounts(hand: HandView) -> HandView:
    if hand.stakes.tournament:  # its chips are not money
        return replace(
            hand, stakes=replace(hand.stakes, tournament=replace(hand.stakes.tournament, entry=0, fee=0, bounty=0))
        )
    return replace(
        hand,
        seats=[replace(seat, chips=_chips_without_amounts(seat.chips)) for seat in hand.seats],
        stakes=Stakes(hand.stakes.played_for, hand.stakes.entered),
        posts=Posts(),
        betting=replace(hand.betting, name="", pot=0, pots=[], actions=[]) if hand.betting else None,
        split=[],
    )


def without_money(state: OverlayState) -> OverlayState:
    """The standings go by points, or their order would say who is losing."""
    rows = [Standing(row.player, row.name, row.points, row.hands) for row in state.ledger]
    return replace(
        state,
        hand=_hand_without_amounts(state.hand) if state.hand else None,
        rerun=list(map(_hand_without_amounts, state.rerun)),
        ledger=sorted(rows, key=lambda row: (-row.points, row.player)),
        stakes=Stakes(state.stakes.played_for, state.stakes.entered),
        has_money=False,
        tournament=without_prizes(state.tournament) if state.tournament else None,
    )
