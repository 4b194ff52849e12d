"""How commands print. Users' text is never read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def print_json(value: object) -> None:
    # Amounts have at most 15 digits, so a Decimal prints exactly as a float.
    print(json.dumps(value, default=float), flush=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)


def complain(message: str) -> None:
    print(f"feltwatch: {' '.join(message.splitlines())}", file=sys.stderr)
