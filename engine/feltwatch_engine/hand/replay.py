"""Makes a hand's state from its events. It depends on nothing else."""

from collections.abc import Sequence

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.hand.state import Hand

_RESHAPES_BETTING = (ev.SeatChanged, ev.ButtonMoved, ev.ChipsSet, ev.PostsChanged)


def _undone_at(entries: Sequence[Entry]) -> dict[int, int]:
    """Maps the index of each entry that has been undone to the index of its undo."""
    undos = {entry.event.request: n for n, entry in enumerate(entries) if type(entry.event) is ev.Undone}
    return {
        n: undos[entry.request]
        for n, entry in enumerate(entries if undos else ())
        if entry.request in undos and entry.author != "referee"
    }


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries after the opening that have not been undone."""
    undone = _undone_at(entries)
    return [
        entry for n, entry in enumerate(entries) if n and n not in undone and not isinstance(entry.event, ev.Undone)
    ]


def replay_hand(entries: Sequence[Entry], known: tuple[int, Hand] | None = None) -> Hand:
    """The hand that these entries make. It is quicker if the hand that the first so many make is `known`.

    Every event was checked when it was stored. So one may be refused now only if something before it has been undone
    since. Any other refusal goes in `Hand.unexplained`, and stops the ruling.
    """
    if not entries or not isinstance(opening := entries[0].event, ev.HandOpened):
        raise InputError("a hand's opening is missing")
    undone, last_undo = _undone_at(entries), 0
    start, hand = (known[0], known[1].copy()) if known and not undone else (1, opening.new_hand())
    for n, entry in enumerate(entries[start:], start):
        if isinstance(entry.event, ev.CardPlaced):
            hand.next_slot = max(hand.next_slot, entry.event.slot + 1)
        if n in undone:
            last_undo = max(last_undo, undone[n])
            continue
        try:
            entry.event.apply(hand, entry.author)
        except InputError as error:
            if last_undo < n:
                refused = f"Event {n + 1} of this hand, {type(entry.event).__name__}, is refused: {error}"
                hand.unexplained.append(refused)
    return hand


def check_events(entries: Sequence[Entry], added: Sequence[Entry]) -> None:
    """Raises InputError, with the reason, unless `added` can follow `entries`."""
    hand = replay_hand(entries)
    for entry in added:
        entry.event.apply(hand, entry.author)
    if any(isinstance(entry.event, ev.Acted) for entry in added):
        replay_betting(hand, strict=True)
    elif any(isinstance(entry.event, _RESHAPES_BETTING) for entry in added):
        try:
            replay_betting(hand, strict=True)
        except InputError as error:
            raise InputError(f"that does not fit the betting entered, so undo the betting first. {error}") from None
