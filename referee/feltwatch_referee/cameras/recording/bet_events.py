"""The event that brings a stored hand's betting to the camera's account of it."""

from collections.abc import Sequence

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.following.betting.account import likeliest_bets
from feltwatch_referee.following.betting.evidence import Evidence
from feltwatch_referee.table.table import Table


def bet_events(table: Table, hand: Hand, others: Sequence[ev.HandEvent], evidence: Evidence) -> list[ev.HandEvent]:
    """The `others` are stored with it, and may change who was dealt in or has the button, and so whose turn it was."""
    if changes := [event for event in others if isinstance(event, ev.SeatChanged | ev.ButtonMoved)]:
        hand = hand.copy()
        for event in changes:
            event.apply(hand, "camera")
    bets = likeliest_bets(hand, evidence, table.chip_values, table.estimated_stacks(hand))
    return [ev.BetsSeen(bets)] if bets != hand.seen_bets else []
