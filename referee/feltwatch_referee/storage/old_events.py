"""Reads and rewrites stored events as plain JSON, for the migrations."""

import json
from sqlite3 import Connection
from typing import Any

Json = dict[str, Any]


def stored_events(db: Connection, kinds: str, condition: str = "TRUE") -> list[tuple[int, int, int, Json]]:
    query = f"SELECT seq, session, hand, body FROM events WHERE kind IN ({kinds}) AND json_valid(body) AND {condition}"
    return [(*where, json.loads(body)) for *where, body in db.execute(f"{query} ORDER BY seq")]


def rewrite(db: Connection, seq: int, body: Json, kind: str | None = None) -> None:
    db.execute("UPDATE events SET body = ?, kind = coalesce(?, kind) WHERE seq = ?", (json.dumps(body), kind, seq))


def undone_events(db: Connection) -> set[int]:
    query = """SELECT seq FROM events WHERE author != 'referee' AND request IN (
                   SELECT json_extract(body, '$.request') FROM events
                   WHERE kind IN ('undone/1', 'table-undone/1') AND json_valid(body))"""
    return {seq for (seq,) in db.execute(query)}
