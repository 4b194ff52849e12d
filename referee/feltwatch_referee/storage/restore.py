"""Brings a backup back. It says what would go before anything does, and keeps the database that it replaces."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage import database
from feltwatch_referee.storage.backups import back_up, last_event, list_backups, opened_backup
from feltwatch_referee.storage.database import find_damage
from feltwatch_referee.storage.folder import FILE_NAME, acknowledge, acknowledged, install, new_private_file, sole_use
from feltwatch_referee.storage.integrity import (
    connect,
    first_fault,
    keep_checksums,
    last_seq,
    migrate,
    sqlite_uri,
    version_of,
)
from feltwatch_referee.storage.pictures import PictureStore
from feltwatch_referee.storage.salvage import copy_what_is_intact, merge, shares_history
from feltwatch_referee.storage.schema import FORMAT


@dataclass(frozen=True)
class Restoration:
    """What restoring would do. `damage` is None if the database is sound, and hands are given as (session, number).

    `lost_money` counts the buy-ins, cash-outs and payments known to go. `unread` counts events that nothing holds.
    The last two fields tell how things would stand afterwards.
    """

    backup: Path | None
    damage: str | None
    carried_hands: list[tuple[int, int]]
    lost_hands: list[tuple[int, int]]
    lost_money: int
    lost_events: int
    unread: int
    last_hand: tuple[int, int] | None
    hands_without_pictures: int


@dataclass(frozen=True)
class Restored:
    """Where the database that was replaced now is, if there was one."""

    set_aside: Path | None


def _soundness(backup: Path) -> float | None:
    """The time of a sound backup's last event, or None if it is not sound."""
    with suppress(sqlite3.Error), opened_backup(backup) as connection:
        if version_of(connection) <= FORMAT and not first_fault(connection):
            return last_event(connection)[1]
    return None


def _choose(folder: Path, named: Path | None) -> Path | None:
    """The backup named, or the newest sound one that is not empty."""
    if named and _soundness(named) is None:
        raise InputError(f"{named}: missing, damaged or not a backup")
    return named or next(filter(_soundness, list_backups(folder)), None)


def _damage(source: sqlite3.Connection | None, folder: Path) -> str | None:
    if source is None:
        return "the database is missing. If it was only moved, stop here and put it back"
    try:
        newer = version_of(source) > FORMAT
        return "a newer Feltwatch wrote it" if newer else find_damage(source, acknowledged(folder))
    except sqlite3.Error as error:
        return database.explain(error)


def _hands(connection: sqlite3.Connection, schema: str = "main") -> dict[tuple[int, int], tuple[float, int | None]]:
    rows = connection.execute(
        f"SELECT session, number, opened, booking FROM {schema}.hands WHERE number > 0 ORDER BY id"
    )
    return {(session, number): (opened, booking) for session, number, opened, booking in rows}


def _events(connection: sqlite3.Connection) -> Counter[tuple[float, str]]:
    return Counter((when, kind) for when, kind in connection.execute("SELECT wall_time, kind FROM events"))


def forget_keys(connection: sqlite3.Connection) -> None:
    """For a database that comes back into use: a key that was changed since must not work again."""
    connection.execute("DELETE FROM settings WHERE name IN ('keys', 'pairings')")
    connection.commit()


def _build(
    folder: Path, target: sqlite3.Connection, source: sqlite3.Connection | None, backup: Path | None, roll_back: bool
) -> Restoration:
    damage = _damage(source, folder)
    with closing(connect(migrated := new_private_file(folder / "migrated-backup"))) as copy:
        if backup:
            with opened_backup(backup) as original:
                original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        own_events = last_seq(copy) if backup else 0
        migrate(copy)
    copy_what_is_intact(source, target)
    target.commit()
    target.execute("ATTACH ? AS backup", (sqlite_uri(migrated.resolve()),))
    if not roll_back:  # what a migration adds to an older backup, the database has under later numbers
        target.execute(
            "DELETE FROM backup.events WHERE seq > ? AND seq IN (SELECT seq FROM main.events)", (own_events,)
        )
    hands, events = _hands(target), _events(target)
    if not (roll_back or shares_history(target)):
        raise InputError(f"{backup} is from before a roll-back, or another table's: name another, or add --roll-back")
    if roll_back:
        for (table,) in target.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall():
            target.execute(f"DELETE FROM main.{table}")
    newest = max(acknowledged(folder), last_seq(target))
    query = "SELECT count(*) FROM (SELECT seq FROM main.events UNION SELECT seq FROM backup.events)"
    unread = 0 if roll_back else max(0, newest - target.execute(query).fetchone()[0])
    keep_checksums(target)
    with closing(connect(migrated, read_only=True)) as copy:
        merge(target, [source, copy] if source else [copy])
    forget_keys(target)
    restored, backed_up, gone = _hands(target), _hands(target, "backup"), events - _events(target)
    target.execute("DETACH backup")
    return Restoration(
        backup=backup,
        damage=damage,
        carried_hands=[hand for hand in restored if hand not in backed_up],
        lost_hands=[hand for hand in hands if restored.get(hand) != hands[hand]],
        lost_money=sum(count for (_, kind), count in gone.items() if kind.startswith("money-")),
        lost_events=gone.total(),
        unread=unread,
        last_hand=next(reversed(restored), None),
        hands_without_pictures=len(PictureStore(target).hands_without_pictures()),
    )


def restore(
    folder: Path, named: Path | None, roll_back: bool, agrees: Callable[[Restoration], bool]
) -> Restored | None:
    """Restores, if `agrees` says so.

    All that is later than the backup and can still be read is carried over, unless the host asks to `roll_back`.
    """
    backup, path = _choose(folder, named), folder / FILE_NAME
    if backup is None and (roll_back or not path.is_file()):
        raise InputError(f"{folder} has no sound backup")
    with sole_use(folder):
        incoming = folder / "restoring"
        try:
            with ExitStack() as held:
                source = held.enter_context(closing(connect(path, read_only=True))) if path.is_file() else None
                target = held.enter_context(closing(connect(new_private_file(incoming))))
                restoration, events = _build(folder, target, source, backup, roll_back), last_seq(target)
            if not (backup or events):
                raise InputError(f"{folder} has no sound backup, and nothing in its database can be read")
            if not agrees(restoration):
                return None
            aside = install(folder, incoming)
            acknowledge(folder, events)
            back_up(folder)  # so that the next restore does not pick a backup with the history that was left
            return Restored(aside)
        except OSError as error:
            raise InputError(f"cannot restore into {folder}: {error.strerror}") from None
        except sqlite3.Error as error:
            raise InputError(f"cannot restore into {folder}: {database.explain(error)}") from None
        finally:
            for scratch in (incoming, folder / "migrated-backup"):
                scratch.unlink(missing_ok=True)
