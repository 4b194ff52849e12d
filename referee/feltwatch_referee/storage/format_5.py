"""Converts what format 4 stored about money and keys, where SQL alone cannot. It changes nobody's result or tab."""

import json
from collections import defaultdict
from datetime import date
from sqlite3 import Connection

from feltwatch_referee.storage.old_events import Json, rewrite, stored_events, undone_events

RETIRED_KINDS = ("chips-stayed/1",)
_WITH_CASH = ("buy-in", "missed-buy-in", "cash-out")


def _cash(db: Connection, undone: set[int]) -> dict[int, list[Json]]:
    """An entry was `paid` or not, and its cash followed any correction. Returns each session's standing entries."""
    banks = defaultdict[int, list[Json]](list)
    for seq, session, _, event in stored_events(db, "'money-entered/1', 'money-changed/1'", "hand IS NULL"):
        bank, number = banks[session], event.get("entry")
        if number is None:
            bank.append(line := event | {"struck": seq in undone})
        elif number < len(bank):
            line = bank[number]
            line |= {} if seq in undone else event
        else:
            continue  # its entry is lost, which `verify` reports
        is_cash = event.pop("paid", False) and line["kind"] in _WITH_CASH and not event.get("struck")
        rewrite(db, seq, event | {"cash": event["amount"] if is_cash else 0})
    return {session: [line for line in bank if not line["struck"]] for session, bank in banks.items()}


def _amended_chips(db: Connection) -> None:
    for seq, _, _, event in stored_events(db, "'chips-stayed/1'"):
        pushed = event["pushed"] or {}
        chips = {"hand": event["hand"], "before": pushed, "change": event["owed"], "first": pushed}
        rewrite(db, seq, {"chips": chips | {"moved": event["pushed"] is None}}, "chips-amended/1")


def _days(db: Connection, banks: dict[int, list[Json]]) -> None:
    """A session went by the time at which the one before it was closed."""
    first_hands = "SELECT id, (SELECT min(opened) FROM hands WHERE session = s.id AND number > 0) FROM sessions s"
    for session, first_hand in db.execute(first_hands).fetchall():
        times = [line["time"] for line in banks.get(session, ()) if line["kind"] == "buy-in"]
        if first := min(filter(None, [*times, first_hand]), default=None):
            db.execute("UPDATE sessions SET day = ? WHERE id = ?", (date.fromtimestamp(first).isoformat(), session))


def _carried_banker(db: Connection, banks: dict[int, list[Json]]) -> None:
    """Only in the open session, and until anything is paid there: a payment may have gone to that banker by name."""
    carried = """hand IS NULL AND session IN (SELECT id FROM sessions WHERE closed IS NULL AND id > 1)
                 AND request = (SELECT request FROM events e WHERE hand IS NULL AND e.session = events.session
                                ORDER BY seq)"""
    for seq, session, _, event in stored_events(db, "'banker-chosen/1'", carried):
        if all(line["kind"] != "payment" for line in banks.get(session, ())):
            rewrite(db, seq, event | {"carried": True})


def _retired_keys(db: Connection) -> None:
    """The dealer's key crossed the network unencrypted, and a player's lasted for one night."""
    for setting, retired in (("keys", ("dealer", "ended-dealer")), ("pairings", ("player:",))):
        for (stored,) in db.execute("SELECT value FROM settings WHERE name = ? AND checksum", (setting,)).fetchall():
            kept = {name: key for name, key in json.loads(stored).items() if not name.startswith(retired)}
            db.execute("UPDATE settings SET value = ? WHERE name = ?", (json.dumps(kept), setting))


def convert(db: Connection) -> None:
    banks = _cash(db, undone_events(db))
    _amended_chips(db)
    _days(db, banks)
    _carried_banker(db, banks)
    _retired_keys(db)
