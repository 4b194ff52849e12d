"""`feltwatch verify`, `prune` and `restore`."""

import sqlite3
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from feltwatch.commands.options import DataFolder, data_folder
from feltwatch.commands.output import JsonFlag, print_json
from feltwatch_engine.errors import InputError


def verify(data: DataFolder = None, as_json: JsonFlag = False) -> int:
    """Replay every stored hand, and check the pictures and the ledger. Exits 1 if anything differs."""
    from feltwatch_referee.storage import database
    from feltwatch_referee.storage.store import Store
    from feltwatch_referee.upkeep import verify as checks

    found = 0
    with database.reading(data_folder(data)) as connection:
        store = Store(connection)
        try:
            for difference in checks.verify(store):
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
    from feltwatch_referee.upkeep import folder as upkeep

    pictures, size = upkeep.prune(data_folder(data), older_than)
    print(f"Pictures deleted: {pictures:,} ({size / 1e6:,.1f} MB). Every result is as it was.")


def restore(
    backup: Annotated[Path | None, typer.Argument(metavar="[BACKUP]", help="By default, the newest.")] = None,
    data: DataFolder = None,
) -> None:
    """Bring back a backup. The database in use is set aside, not deleted."""
    from feltwatch_referee.upkeep import folder as upkeep

    used, aside, pictures = upkeep.restore(data_folder(data), backup)
    print(f"Restored {used}.\nThe database that it replaces is in {aside}; pictures saved from it: {pictures:,}.")
