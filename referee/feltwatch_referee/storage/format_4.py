"""Converts what formats 1 to 3 stored, where SQL alone cannot. It works on JSON, so no later engine can change it."""

import json
import re
from collections import defaultdict
from itertools import product
from sqlite3 import Connection

from feltwatch_referee.storage.old_events import Json, rewrite, stored_events, undone_events
from feltwatch_vision.capture.sources import SourceChoice

RETIRED_KINDS = ("question-raised/1",)
_UNNAMED = re.compile(r"(Seat \d+)(, guest \d+)?")  # how an unnamed occupant used to be told from a player


def _append(db: Connection, after: int, kind: str, body: Json) -> None:
    """Adds an event to the session and the hand of an earlier one."""
    db.execute(
        """INSERT INTO events (session, hand, kind, body, author, wall_time, request)
           SELECT session, hand, ?, ?, 'referee', wall_time, 'format-4' FROM events WHERE seq = ?""",
        (kind, json.dumps(body), after),
    )


def _occupants(db: Connection) -> None:
    """Naming an occupant was a renaming or a merge."""
    unnamed = {
        id: seat[1] for id, name in db.execute("SELECT id, name FROM players") if (seat := _UNNAMED.fullmatch(name))
    }
    db.executemany("UPDATE players SET unnamed = 1, name = ? WHERE id = ?", [item[::-1] for item in unnamed.items()])
    for seq, _, _, change in stored_events(db, "'player-renamed/1', 'player-merged/1'"):
        player = change["player"]
        if player in unnamed or _UNNAMED.fullmatch(change.get("was", "")):
            rewrite(db, seq, {"occupant": player, "player": change.get("into") or player}, "occupant-named/1")
    for seq, _, _, event in stored_events(db, "'hand-opened/1', 'seat-changed/1'", """body GLOB '*"name":"Seat *'"""):
        for seat in event.get("seats") or [event["seat"]]:
            seat["unnamed"] = bool(seat["player"] and _UNNAMED.fullmatch(seat["name"]))
        rewrite(db, seq, event)


def _answers(question: Json, seats: list[int]) -> list[Json]:
    """The explanations that answer a question, the first of which leaves the hand as it is."""
    cards = [{"card": card, "guesses": [], "sightings": [0], "street": 5} for card in question["cards"]]
    if question["topic"] == "extra-board":
        return [{"cards": {}}, {"cards": {"board:2": cards}, "shared": max(0, 5 - len(cards))}]
    if question["topic"] == "stray-hand":
        return [{"cards": {}}, *({"cards": {f"seat:{seat}": cards}} for seat in seats)]
    seat = question["seat"]
    return [{"cards": {f"seat:{seat}": cards}}, {"cards": {}, "folds": [{"seat": seat, "street": None}]}]


def _questions(db: Connection, undone: set[int]) -> None:
    """A question becomes an offer of explanations. A last offer holds what is still to be answered, if anything."""
    asked = defaultdict[int, list[tuple[int, Json]]](list)
    for seq, _, hand, question in stored_events(db, "'question-raised/1'"):
        asked[hand].append((seq, question))
    for hand, questions in asked.items():
        kinds = "'hand-opened/1', 'card-placed/1', 'problem-accepted/1', 'hand-moved/1'"
        log = [event for seq, _, _, event in stored_events(db, kinds, f"hand = {hand}") if seq not in undone]
        dealt_in = [seat["number"] for event in log for seat in event.get("seats", ()) if seat["dealt_in"]]
        empty = [seat for seat in dealt_in if all(event.get("place") != f"seat:{seat}" for event in log)]
        answered = [event.get("key") or event["seat"] for event in log if "key" in event or "to" in event]
        booking = "SELECT status, record FROM hands h JOIN bookings b ON b.id = h.booking WHERE h.id = ?"
        status, record = db.execute(booking, (hand,)).fetchone() or ("needs-review", "")
        still_open = []
        for seq, question in questions:
            answers, key = _answers(question, empty), f"{question['topic']}:{' '.join(question['cards'])}"
            rewrite(db, seq, {"explanations": answers}, "explanations-offered/1")
            if status == "needs-review" and key not in answered and question["seat"] not in answered:
                still_open.append(answers)
            if any(f'"{card}"' not in record for card in question["cards"]):  # so reports leave those frames out
                later = "hand = ? AND seq >= ? AND kind IN ('frame', 'showdown')"
                db.execute(f"UPDATE pictures SET kind = 'exposed' WHERE {later}", (hand, seq))
        offer = [
            {
                "cards": {place: cards for answer in answers for place, cards in answer["cards"].items()},
                "folds": [fold for answer in answers for fold in answer.get("folds", ())],
                "shared": next((answer["shared"] for answer in answers if "shared" in answer), None),
            }
            for answers in product(*still_open)
        ]
        _append(db, questions[-1][0], "explanations-offered/1", {"explanations": offer if still_open else []})


def _chips_pushed(db: Connection, session: int, player: int) -> dict[int, int]:
    query = """SELECT h.id, amount FROM hands h JOIN ledger USING (booking)
               WHERE session = ? AND player = ? AND unit = 'chips'"""
    pushed = {hand: int(amount) for hand, amount in db.execute(query, (session, player))}
    stayed = {
        e["hand"]: e["pushed"]
        for *_, e in stored_events(db, "'chips-stayed/1'", f"hand IS NULL AND session = {session}")
    }
    return pushed | {hand: chips.get(str(player), 0) for hand, chips in stayed.items() if chips is not None}


def _counts(db: Connection, undone: set[int]) -> None:
    """A count or a cash-out held the chips won by then, and not the last hand that it covers.

    A hand that was amended after a player's last one still changed their money. One more entry now does that.
    """
    banks = defaultdict[int, list[Json]](list)
    for seq, session, _, event in stored_events(db, "'money-entered/1', 'money-changed/1'", "hand IS NULL"):
        if "kind" in event:
            banks[session].append(event | {"seq": seq, "struck": seq in undone, "as_stored": event})
        elif seq not in undone and event["entry"] < len(banks[session]):
            banks[session][event["entry"]] |= event
    for session, line in ((session, line) for session, bank in banks.items() for line in bank):
        if line["kind"] not in ("count", "cash-out") or line.get("after_hand") is not None:
            continue
        entry, player, seq = line["as_stored"], line["player"], line["seq"]
        won, unbooked = entry.pop("won", 0), entry.pop("unsettled", [])
        booked = "SELECT max(hand) FROM bookings b JOIN hands h ON h.id = hand WHERE session = ? AND seq < ?"
        entry["after_hand"] = last_hand = max([db.execute(booked, (session, seq)).fetchone()[0] or 0, *unbooked])
        rewrite(db, seq, entry)
        pushed = _chips_pushed(db, session, player).items()
        amended_by = sum(chips for hand, chips in pushed if hand <= last_hand and hand not in unbooked) - won
        later = [e for e in banks[session] if e["seq"] > seq and e["player"] == player and not e["struck"]]
        if amended_by and not line["struck"] and all(e["kind"] not in ("count", "cash-out") for e in later):
            chips = [e["amount"] for e in (line, *later) if e["kind"] in ("count", "buy-in")]
            added = {"kind": "count" if chips else "adjustment", "amount": sum(chips) + amended_by, "paid": False}
            _append(db, seq, "money-entered/1", entry | added)


def _settings(db: Connection) -> None:
    """A drawn layout becomes a seating, and a film that was chosen gains its fingerprint."""
    wanted = "name IN ('layout', 'seating:1', 'source:1') AND json_valid(value)"
    saved = {name: json.loads(value) for name, value in db.execute(f"SELECT name, value FROM settings WHERE {wanted}")}
    if (layout := saved.get("layout")) and not saved.get("seating:1"):
        places = {number: {"zone": seat["zone"]} for number, seat in enumerate(layout["seats"], 1)}
        seating = {"places": places, "board": layout["board"], "labels": [seat["name"] for seat in layout["seats"]]}
        db.execute("REPLACE INTO settings (name, value) VALUES ('seating:1', ?)", (json.dumps(seating),))
    db.execute("DELETE FROM settings WHERE name = 'layout'")
    if (source := saved.get("source:1")) and source["choice"]["kind"] == "file" and not source.get("film"):
        source["film"] = SourceChoice(**source["choice"]).fingerprint()
        db.execute("UPDATE settings SET value = ? WHERE name = 'source:1'", (json.dumps(source),))


def convert(db: Connection) -> None:
    undone = undone_events(db)
    _occupants(db)
    _questions(db, undone)
    _counts(db, undone)
    _settings(db)
