"""How commands print. Users' text is never read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from feltwatch_engine.text import isolated

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
_ENCODER = json.JSONEncoder(default=float)  # amounts have at most 15 digits, so a Decimal prints exactly as a float


def print_json(value: object) -> None:
    print(_ENCODER.encode(value), flush=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box, console, table, text  # not at the top: --json needs none of it

    drawn = table.Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        drawn.add_row(*(text.Text(isolated(cell)) for cell in row))
    out = console.Console()
    out.width = out.width if out.is_terminal else 200
    out.print(drawn)


def print_lines(*lines: str) -> None:
    """Prints sentences that may hold names, and a blank line after them."""
    print(*map(isolated, filter(None, lines)), "", sep="\n", flush=True)


def complain(message: str) -> None:
    print(f"feltwatch: {isolated(' '.join(message.splitlines()))}", file=sys.stderr)
