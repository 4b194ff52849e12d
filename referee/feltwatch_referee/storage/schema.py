"""The tables, as numbered migrations. See docs/storage.md."""

# What each row's checksum covers. Times go in as whole milliseconds, since SQLite's versions print a float differently.
_CHECKED_IN_3 = {
    "players": ("id", "name"),
    "sessions": ("id", "simulated", "CAST(started * 1000 AS INTEGER)", "CAST(closed * 1000 AS INTEGER)"),
    "hands": ("id", "session", "number", "booking", "flagged"),
    "events": ("seq", "session", "hand", "kind", "body", "author", "request", "CAST(wall_time * 1000 AS INTEGER)"),
    "bookings": ("id", "hand", "seq", "status", "record"),
    "ledger": ("booking", "player", "unit", "amount"),
    "summaries": ("hand", "booking", "pot", "body"),
    "settings": ("name", "value"),
}
_CHECKED_IN_4 = _CHECKED_IN_3 | {
    "players": (*_CHECKED_IN_3["players"], "unnamed"),
    "hands": (*_CHECKED_IN_3["hands"], "table_number"),
    "session_sums": ("session", "body"),
}
_CHECKED_IN_5 = _CHECKED_IN_4 | {"sessions": (*_CHECKED_IN_4["sessions"], "day", "day_is_chosen")}
CHECKED = {3: _CHECKED_IN_3, 4: _CHECKED_IN_4, 5: _CHECKED_IN_5}  # by format; the first two had no checksums
FORMAT = 5


def checksum(table: str, version: int = FORMAT) -> str:
    """The SQL for what a row's checksum should be."""
    row = " || ',' || ".join(f"quote({value})" for value in CHECKED[version][table])
    return f"crc32(CAST({row} AS BLOB))"


# Migration N takes user_version from N - 1 to N. Never change what a released one leaves in the file.
MIGRATIONS = (
    """
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE sessions (id INTEGER PRIMARY KEY, started REAL NOT NULL, closed REAL);
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions, number INTEGER NOT NULL,
        opened REAL NOT NULL, booking INTEGER REFERENCES bookings, UNIQUE (session, number)
    );
    CREATE TABLE events (
        seq INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions, hand INTEGER REFERENCES hands,
        kind TEXT NOT NULL, body TEXT NOT NULL, author TEXT NOT NULL,
        wall_time REAL NOT NULL, frame_time REAL, request TEXT NOT NULL
    );
    CREATE INDEX events_by_hand ON events (hand, session);
    CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE bookings (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        status TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE TABLE ledger (
        booking INTEGER NOT NULL REFERENCES bookings, player INTEGER NOT NULL REFERENCES players,
        unit TEXT NOT NULL, amount TEXT NOT NULL
    );
    CREATE INDEX ledger_by_booking ON ledger (booking);
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        slot INTEGER, caption TEXT NOT NULL, sha256 TEXT NOT NULL, jpeg BLOB NOT NULL
    );
    CREATE INDEX pictures_by_hand ON pictures (hand);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    ALTER TABLE events ADD COLUMN device TEXT;

    ALTER TABLE hands ADD COLUMN flagged INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE hands ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE hands ADD COLUMN amended INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE hands ADD COLUMN players TEXT NOT NULL DEFAULT '[]';
    CREATE INDEX bookings_by_hand ON bookings (hand);
    CREATE INDEX bookings_by_status ON bookings (status);
    CREATE INDEX amended_hands ON hands (session) WHERE amended;
    UPDATE hands SET
        amended = (SELECT count(*) > 1 FROM bookings WHERE hand = hands.id),
        corrected = EXISTS (
            SELECT 1 FROM events WHERE hand = hands.id AND author = 'dealer'
            AND kind IN ('card-named/1', 'card-removed/1', 'hand-moved/1', 'seat-changed/1', 'undone/1')
        ),
        players = (
            SELECT json_group_array(json_extract(value, '$.player')) FROM events, json_each(body, '$.seats')
            WHERE hand = hands.id AND kind = 'hand-opened/1' AND json_extract(value, '$.dealt_in')
        );

    ALTER TABLE pictures RENAME TO pictures_1;
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        kind TEXT NOT NULL, slot INTEGER, caption TEXT NOT NULL, confidence REAL,
        wall_time REAL NOT NULL, frame_time REAL, size INTEGER NOT NULL, sha256 TEXT NOT NULL, pruned INTEGER NOT NULL
    );
    CREATE TABLE picture_data (picture INTEGER PRIMARY KEY REFERENCES pictures, jpeg BLOB NOT NULL);
    INSERT INTO pictures
        SELECT id, p.hand, seq, CASE WHEN slot IS NULL THEN 'frame' ELSE 'card' END, slot, caption, NULL,
               wall_time, frame_time, length(jpeg), sha256, 0
        FROM pictures_1 p JOIN events USING (seq);
    INSERT INTO picture_data SELECT id, jpeg FROM pictures_1;
    DROP TABLE pictures_1;
    CREATE INDEX pictures_by_hand ON pictures (hand);
    """,
    """
    ALTER TABLE events ADD COLUMN page TEXT;
    UPDATE events SET author = 'referee', request = substr(request, 1, length(request) - length('+table'))
        WHERE kind = 'chips-set/1' AND request LIKE '%+table' AND request NOT IN requests;
    UPDATE events SET author = 'referee', request = substr(request, 1, length(request) - length('+'))
        WHERE kind = 'hand-closed/1' AND request LIKE '%+' AND request NOT IN requests;
    UPDATE settings SET name = 'table_colours' WHERE name = 'table_look';

    -- Filled when the file is next opened for play, since that takes the rules.
    CREATE TABLE summaries (
        hand INTEGER PRIMARY KEY, booking INTEGER NOT NULL, pot INTEGER NOT NULL, body TEXT NOT NULL
    );

    -- The demo's folder had a flag. One in which a source was chosen has been in real use since.
    ALTER TABLE sessions ADD COLUMN simulated INTEGER NOT NULL DEFAULT 0;
    UPDATE sessions SET simulated = (
        SELECT total(name = 'demo') AND NOT total(name = 'source') FROM settings
    );
    DELETE FROM settings WHERE name = 'demo';

    -- A hand that was not shown used to be taken as mucked. Results that were booked so stand.
    INSERT INTO events (session, hand, kind, body, author, wall_time, request)
        SELECT h.session, h.id, 'problem-accepted/1',
               json_object('key', 'unshown:' || json_extract(seat.value, '$.number')),
               'referee', e.wall_time, 'format-3'
        FROM hands h JOIN bookings b ON b.id = h.booking JOIN events e ON e.seq = b.seq
        JOIN events opening ON opening.hand = h.id AND opening.kind = 'hand-opened/1',
        json_each(opening.body, '$.seats') seat, json_each(b.record, '$.notes') note
        WHERE b.status != 'needs-review'
        AND note.value = json_extract(seat.value, '$.label') || ' did not show, and so mucked.';
    """
    + "".join(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER;" for table in _CHECKED_IN_3),
    """
    ALTER TABLE hands ADD COLUMN table_number INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE players ADD COLUMN unnamed INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE session_sums (session INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER);
    UPDATE settings SET name = name || ':1'
        WHERE name IN ('seating', 'model', 'controls', 'flipped', 'table_colours', 'source');
    UPDATE events SET author = iif(author = 'dealer', 'phone', author), device = NULL WHERE device = 'seat phone';
    UPDATE events SET body = json_set(
        json_remove(body, '$.stakes.depth'),
        '$.stakes.played_for', iif(json_extract(body, '$.stakes.depth') = 'points', 'points', 'cash'),
        '$.stakes.entered', iif(
            json_extract(body, '$.stakes.depth') IN ('pots', 'actions'), json_extract(body, '$.stakes.depth'), 'nothing'
        )
    ) WHERE CASE WHEN kind IN ('hand-opened/1', 'chips-set/1', 'stakes-chosen/1') AND json_valid(body)
                 THEN json_extract(body, '$.stakes.depth') NOT NULL END;
    """,
    """
    ALTER TABLE sessions ADD COLUMN day TEXT;
    ALTER TABLE sessions ADD COLUMN day_is_chosen INTEGER NOT NULL DEFAULT 0;
    UPDATE players SET name = name || ' (player)' WHERE lower(name) = 'the bank';

    -- Any pot can be split in a game of buy-ins, so that is no longer a way to play of its own.
    UPDATE events SET body = json_set(body, '$.stakes.entered', 'nothing')
        WHERE CASE WHEN json_valid(body) THEN json_extract(body, '$.stakes.entered') = 'pots' END;
    UPDATE bookings SET record = json_set(record, '$.depth', 'buy-ins')
        WHERE CASE WHEN json_valid(record) THEN json_extract(record, '$.depth') = 'pots' END;

    -- They are made again, with everyone who tied for the high hand.
    DELETE FROM summaries WHERE hand IN (SELECT id FROM hands WHERE session = (SELECT max(id) FROM sessions));
    """,
)
