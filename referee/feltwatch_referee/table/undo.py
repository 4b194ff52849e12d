"""Finds what Undo would take back, and says it in a few words."""

from dataclasses import dataclass

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.authority import is_a_person
from feltwatch_engine.hand.replay import standing
from feltwatch_engine.session_events import SessionEntry, SessionUndone, undone_requests
from feltwatch_engine.tournament_events import TournamentEvent, TournamentStepUndone, step_label
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.table.table import Table

LONGEST_LABEL = 24  # characters, which with "Undo" make two lines on a button


@dataclass(frozen=True)
class Undoable:
    """A request that can be taken back. With no `hand`, it changed the table, the bank or the tournament."""

    request: str
    what: str
    hand: int | None
    in_tournament: bool = False


def next_tournament_undo(books: Books) -> Undoable | None:
    """The tournament's latest change, whatever has been done at the tables since."""
    steps = books.session().tournament_steps
    return Undoable(steps[-1].request, step_label(steps[-1], books.people.name), None, True) if steps else None


def _in_hand(table: Table, stored: StoredHand) -> Undoable | None:
    if (last := table.hands.undoable(stored)) is None:
        return None
    events = [entry.event for entry in stored.entries if (entry.request, entry.author) == (last.request, last.author)]
    # A change of boards or a bet may bring other events after it. Otherwise the last event is the request's point.
    main = next((event for event in events if isinstance(event, ev.BoardsChanged | ev.Acted)), last.event)
    what, hand = main.undo_label(stored.hand, events), f"hand {stored.row.number}"
    if stored.hand.closed:
        what = f"{what} {hand}" if isinstance(main, ev.ENDINGS) else f"{what} in {hand}"
    return Undoable(last.request, what if len(what) <= LONGEST_LABEL else f"a change to {hand}", stored.row.id)


def _since_the_last_hand(table: Table, in_hand: Undoable | None) -> list[SessionEntry]:
    """People's standing changes to the session that concern the table, since its last hand and any change to that."""
    store, session = table.changes.store, table.books.session_id
    if table.last:
        ending = next(entry for entry in standing(table.last.entries) if isinstance(entry.event, ev.ENDINGS))
        requests = [ending.request, *([in_hand.request] if in_hand else [])]
        entries = store.session_entries(session, store.last_seq_of(table.last.row.id, requests))
    else:  # the session's first line-up is not undone
        entries = store.session_entries(session)
        entries = [entry for entry in entries if entry.request != entries[0].request]
    undone, now = undone_requests(entries), table.books.session()
    entries = [entry for entry in entries if entry.event.concerns(table.number, now)]
    # Nothing from before the camera seated someone is undone, since their seat may depend on it.
    entries = entries[max((n for n, entry in enumerate(entries) if entry.author == "camera"), default=0) :]
    undone |= {entry.event.request for entry in entries if isinstance(entry.event, TournamentStepUndone)}
    changes = (entry for entry in entries if not isinstance(entry.event, SessionUndone | TournamentStepUndone))
    own = (entry for entry in changes if is_a_person(entry.author))
    return [entry for entry in own if entry.request not in undone]


def next_undo(table: Table, hand: int | None = None) -> Undoable | None:
    """In the hand named or being played. Between hands, it is the latest change to the last one or to the table."""
    if stored := table.hands.load(hand) if hand else table.live:
        return _in_hand(table, stored)
    in_hand = _in_hand(table, table.last) if table.last else None
    if not (later := _since_the_last_hand(table, in_hand)):
        return in_hand
    request = later[-1].request
    if isinstance(later[-1].event, TournamentEvent):
        latest = next_tournament_undo(table.books)
        return latest if latest and latest.request == request else None
    events = [entry.event for entry in later if entry.request == request]
    labels = [event.undo_label(table.books.people.party_name, events) for event in events if event.undo]
    return Undoable(request, labels[0], None) if len(labels) == len(events) else None
