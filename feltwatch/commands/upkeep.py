"""`feltwatch verify`, `prune` and `restore`."""

import sqlite3
import sys
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feltwatch.commands.options import DataFolder, data_folder
from feltwatch.commands.output import JsonFlag, print_json
from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_referee.storage.restore import Restoration


def verify(data: DataFolder = None, as_json: JsonFlag = False) -> int:
    """Replay every stored hand, and check the pictures and the ledger. Exits 1 if anything differs."""
    from feltwatch_referee.storage import database
    from feltwatch_referee.storage import verify as checks
    from feltwatch_referee.storage.folder import acknowledged
    from feltwatch_referee.storage.store import Store

    found, folder = 0, data_folder(data)
    last_acknowledged = acknowledged(folder)  # first, since Feltwatch may be running
    with database.reading(folder) as connection:
        store = Store(connection, trusting=True)
        try:
            for difference in checks.verify(store, last_acknowledged):
                found += 1
                places = [f"{name} {n}" for name in ("session", "hand") if (n := getattr(difference, name))]
                if as_json:
                    print_json(asdict(difference))
                else:
                    print(f"{', '.join(places).capitalize() or 'The file'}: {difference.text}")
            hands = len(store.hands())
        except sqlite3.Error as error:
            raise InputError(f"the check could not go on: {database.explain(error)}") from None
    if as_json:
        print_json({"hands": hands, "differences": found})
    else:
        print(f"Hands replayed: {hands:,}. Differences: {found:,}.")
    return int(found > 0)


def prune(
    older_than: Annotated[int, typer.Option(min=0, max=100_000, metavar="DAYS", help="Keep newer hands' pictures.")],
    data: DataFolder = None,
) -> None:
    """Delete old hands' pictures. Results, events and flagged hands' pictures stay."""
    from feltwatch_referee.evidence import pruning

    pictures, size = pruning.prune(data_folder(data), older_than)
    print(f"Pictures deleted: {pictures:,} ({size / 1e6:,.1f} MB). Every result is as it was.")


def _hands(hands: list[tuple[int, int]]) -> str:
    sessions = groupby(hands, key=lambda hand: hand[0])
    return "; ".join(f"session {session}: {', '.join(str(n) for _, n in own)}" for session, own in sessions) or "none"


def _describe(plan: "Restoration") -> None:
    print(f"Restoring, since {plan.damage}." if plan.damage else "The database is sound.")
    print(f"Backup: {plan.backup or 'there is no sound one'}.")
    print(f"Later hands carried over: {_hands(plan.carried_hands)}.")
    lost = [_hands(plan.lost_hands)] * bool(plan.lost_hands)
    if plan.unread:
        lost.append("any that were played" + (f" after {_hands([plan.last_hand])}" if plan.last_hand else ""))
    print(f"Hands that go, or lose a later change: {'; and '.join(lost) or 'none'}.")
    if plan.lost_events or not plan.unread:
        print(f"Events that go: {plan.lost_events:,}, of them {plan.lost_money:,} buy-ins, cash-outs or payments.")
    if plan.unread:
        print(f"Events that cannot be read anywhere: {plan.unread:,}. Any may have been money, so check the ledger.")
    if count := plan.hands_without_pictures:
        print(f"Hands left without their pictures: {count:,}. A backup holds only those of flagged hands.")
    print("Every phone and stream will need its key again.")


def restore(
    backup: Annotated[Path | None, typer.Argument(metavar="BACKUP", help="By default, the newest sound one.")] = None,
    roll_back: Annotated[bool, typer.Option("--roll-back", help="Drop all that is later than the backup.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: DataFolder = None,
) -> None:
    """Mend a damaged database from a backup. The one in use is set aside, not deleted."""
    from feltwatch_referee.storage import restore as restoring

    def agrees(plan: "Restoration") -> bool:
        if not (plan.damage or roll_back):
            print("The database is sound, so it was left as it is. To go back to a backup anyway, add --roll-back.")
            return False
        _describe(plan)
        # Mending a database that cannot be opened drops nothing that works, so a script is not asked.
        if not (yes or (not roll_back and not sys.stdin.isatty())):
            print("Go on? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise InputError("nothing was restored. To go on without being asked, add --yes")
        return True

    if done := restoring.restore(data_folder(data), backup, roll_back, agrees):
        print("Restored." + f" The database that it replaces is in {done.set_aside}." * bool(done.set_aside))
