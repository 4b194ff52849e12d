"""Finds what Undo would take back, and says it in a few words."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine import session as table
from feltwatch_engine.chips.bank import BANK, MoneyChanged, MoneyEntered
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import standing
from feltwatch_engine.people import PeopleEvent
from feltwatch_engine.session import SessionEvent, TableEntry, TableUndone, undone_requests
from feltwatch_referee.table.actions import party_name
from feltwatch_referee.table.journal import Journal, StoredHand

_OF_A_HAND = {
    ev.CardNamed: "the correction",
    ev.CardRemoved: "removing a card",
    ev.CardSwapped: "the swap",
    ev.HandMoved: "moving a hand",
    ev.SeatChanged: "who was dealt in",
    ev.ButtonMoved: "moving the button",
    ev.GameChanged: "the change of game",
    ev.RulesChanged: "the house rule",
    ev.FaultFlagged: "the fault",
    ev.ProblemAccepted: "the answer",
    ev.ExplanationChosen: "the answer",
    ev.BoardsChanged: "the change of boards",
    ev.ChipsSet: "the stack",
    ev.PostsChanged: "the forced bets",
    ev.BettingDropped: "dropping the bets",
    ev.PotsEntered: "the split",
    ev.HandAwarded: "the award",
    ev.HandVoided: "the voiding",
    ev.HandClosed: "the booking",
}
_OF_THE_TABLE = {
    table.GameChosen: "the change of game",
    table.RotationChosen: "the rotation",
    table.HouseGamesSet: "the house game",
    table.RulesChosen: "the house rule",
    table.ButtonSet: "moving the button",
    table.StakesChosen: "the stakes",
    table.BankerChosen: "the banker",
    table.RoundingChosen: "the rounding",
    table.ColoursValued: "the chips' values",
    MoneyChanged: "the changed entry",
}


@dataclass(frozen=True)
class Undoable:
    """A request that can be taken back. With no `hand`, it changed the table or the bank."""

    request: str
    what: str
    hand: int | None


def _words_for_a_hand(stored: StoredHand, events: Sequence[ev.HandEvent]) -> str:
    match event := next((e for e in events if isinstance(e, ev.BoardsChanged | ev.Acted)), events[-1]):
        case ev.CardPlaced(card=card):
            what = f"the {card}"
        case ev.Acted() if (
            len(around := [e.action for e in events if isinstance(e, ev.Acted) and e.action != "fold"]) > 1
        ):
            what = f"the {around[0]}-around"
        case ev.Acted(seat, action):
            what = f"{stored.hand.seat(seat).name}'s {'bet' if action == 'raise' else action}"
        case ev.SeatMarked(seat):
            what = f"marking {stored.hand.seat(seat).name}"
        case _:
            what = _OF_A_HAND[type(event)]
    return f"{what} in hand {stored.row.number}" if stored.hand.closed else what


def _words_for_the_table(journal: Journal, events: Sequence[SessionEvent]) -> str | None:
    """None for a change to a person or to an amendment, which has its own way back."""
    if any(isinstance(event, PeopleEvent) for event in events):
        return None
    match events:
        case [MoneyEntered(kind, player), *more]:
            whose = "the" if more or player == BANK else f"{party_name(journal, player)}'s"
            return f"{whose} {kind.replace('missed-', 'missed ')}{'s' * bool(more)}"
        case [table.PlayerSeated(player)]:
            return f"seating {party_name(journal, player)}"
        case [table.PlayerLeft(player)]:
            return f"{party_name(journal, player)}'s leaving"
        case [table.PlayerSatOut(player, out)]:
            return f"sitting {party_name(journal, player)} {'out' if out else 'in'}"
        case [event]:
            return _OF_THE_TABLE.get(type(event))
        case [table.GameChosen() | table.HouseGamesSet() as event, _]:
            return _OF_THE_TABLE[type(event)]
    return "the change of seats"


def _in_hand(journal: Journal, stored: StoredHand) -> Undoable | None:
    if (last := journal.undoable(stored)) is None:
        return None
    own = (entry.event for entry in stored.entries if entry.request == last.request and entry.author == "dealer")
    events = [event for event in own if not isinstance(event, ev.HandOpened)]
    return Undoable(last.request, _words_for_a_hand(stored, events), stored.row.id)


def _since_the_last_hand(journal: Journal, in_hand: Undoable | None) -> list[TableEntry]:
    """The dealer's standing changes to the table that are later than the last hand, and than any change to it."""
    if journal.last:
        ending = next(entry for entry in standing(journal.last.entries) if isinstance(entry.event, ev.ENDINGS))
        requests = [ending.request, *([in_hand.request] if in_hand else [])]
        entries = journal.store.table_entries(
            journal.session_id, journal.store.last_seq_of(journal.last.row.id, requests)
        )
    else:  # what first laid the table is not undone
        entries = journal.store.table_entries(journal.session_id)
        entries = [entry for entry in entries if entry.request != entries[0].request]
    # What came before the camera seated someone cannot be taken from under them.
    entries = entries[max((n for n, entry in enumerate(entries) if entry.author == "camera"), default=0) :]
    undone = undone_requests(entries)
    own = (entry for entry in entries if entry.author == "dealer" and not isinstance(entry.event, TableUndone))
    return [entry for entry in own if entry.request not in undone]


def next_undo(journal: Journal, hand: int | None = None) -> Undoable | None:
    """In the hand named or being played. Between hands, it is the latest change to the last one or to the table."""
    if stored := journal.load(hand) if hand else journal.live:
        return _in_hand(journal, stored)
    in_hand = _in_hand(journal, journal.last) if journal.last else None
    if not (later := _since_the_last_hand(journal, in_hand)):
        return in_hand
    request = later[-1].request
    what = _words_for_the_table(journal, [entry.event for entry in later if entry.request == request])
    return Undoable(request, what, None) if what else None
