"""`feltwatch score`."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, cast

import typer

from feltwatch import scoring
from feltwatch.commands.options import GameName, by_name
from feltwatch.commands.output import JsonFlag, complain, print_json, print_lines, print_table
from feltwatch.scoring import BoardScore, Five, Score
from feltwatch.text_files import lines_of, load_game
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.games import MOST_BOARDS
from feltwatch_engine.text import listing
from feltwatch_engine.validation import UNKNOWN_KEY, parsing_fault, unique_keys

_FIRST_LINES = 100  # lines that are searched for a JSON object, before the file is refused as not a batch
_NEEDED = ("game", "board", "hands")
_OPTIONAL = ("paid", "second_board", "third_board", "dead", "chip")
_COPIED = ("id", "note", "expect")  # keys that are copied to the result, so that the caller can identify or check it


def _five(five: Five | None) -> str:
    return f"{five['name']} ({' '.join(five['cards'])})" if five else ""


def _show_hands(result: BoardScore, payouts: dict[str, int | Decimal]) -> None:
    rows = []
    for name in {**payouts, **result["plays"]}:
        plays = result["plays"].get(name)
        high, low = (_five(plays["high"]), _five(plays["low"])) if plays else ("folded", "")
        rows.append([name, high, low, result["shares"].get(name, ""), str(payouts.get(name, ""))])
    titles = ("Player", "High", "Low", "Share", "Paid out")
    used = [n for n in range(len(titles)) if any(row[n] for row in rows)]
    print_table([titles[n] for n in used], ([row[n] for n in used] for row in rows))
    print(result["why"], end="\n\n")


def _show(result: Score, as_json: bool) -> None:
    if as_json:
        print_json(result)
        return
    payouts = result.get("payouts", {})
    for title, board in zip(BOARD_NAMES, result.get("boards", []), strict=False):
        print(title)
        _show_hands(board, {})
    if "boards" not in result:
        _show_hands(result, payouts)
    for pot in result.get("pots", []):
        print_lines(pot["title"], *(f"  {step}" for step in pot["steps"]))
    if "boards" in result:
        shares = result["shares"]
        rows = [[name, shares.get(name, ""), str(payouts.get(name, ""))] for name in payouts or shares]
        print_table(("Player", "Share of all", "Paid out" * bool(payouts)), rows)


def _score_line(line: str) -> Score:
    try:
        line.encode()
        case = json.loads(line, object_pairs_hook=unique_keys)
    except InputError:
        raise
    except UnicodeError:
        raise InputError("not UTF-8 text") from None
    except ValueError as error:
        raise InputError(f"not JSON ({parsing_fault(error)})") from None
    if not isinstance(case, dict) or not case.keys() >= {*_NEEDED}:
        raise InputError('expected an object with "game", "board" and "hands"')
    if unknown := [key for key in case if key not in (*_NEEDED, *_OPTIONAL, *_COPIED)]:
        raise InputError(f"{unknown[0]!r} {UNKNOWN_KEY}: a line may also have {listing(_OPTIONAL + _COPIED)}")
    given = {key: case[key] for key in _OPTIONAL if case.get(key) is not None}
    own = {key: case[key] for key in _COPIED if key in case}
    return cast(Score, {**own, **scoring.score(case["game"], case["board"], case["hands"], **given)})


def _numbered(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A file that is clearly no batch gets one error, not many."""
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    opening = []
    for number, line in islice(filled, _FIRST_LINES):
        opening.append((number, line))
        if re.fullmatch(r"\s*\{.*\}\s*", line):
            break
    else:
        if len(opening) != 1:
            raise InputError("not a batch, which has a whole JSON object on each line" if opening else "empty")
    return chain(opening, filled)


def _score_batch(path: Path, lines: Iterator[str], as_json: bool) -> int:
    status = 0
    for number, line in _numbered(lines):
        try:
            _show(_score_line(line), as_json)
        except (InputError, RecursionError) as error:
            status, cause = 2, "nested too deeply" if isinstance(error, RecursionError) else str(error)
            complain(f"{path} line {number}: {cause}")
            if as_json:
                print_json({"error": cause, "line": number})
    return status


def score(
    game: GameName = None,
    board: Annotated[list[str] | None, typer.Option(metavar="CARDS", help="Five cards; once for each board.")] = None,
    hand: Annotated[list[str] | None, typer.Option(metavar="NAME=CARDS", help="From the left of the button.")] = None,
    paid: Annotated[list[str] | None, typer.Option(metavar="NAME=N", help="Chips put in, to split the pots.")] = None,
    dead: Annotated[str | None, typer.Option(metavar="N", help="Dead money, which goes to the main pot.")] = None,
    chip: Annotated[str | None, typer.Option(metavar="N", help="The smallest chip on the table.")] = None,
    batch: Annotated[Path | None, typer.Option(metavar="FILE", help="A JSON showdown a line; - reads input.")] = None,
    as_json: JsonFlag = False,
) -> int:
    """Rule a showdown from its cards."""
    if batch:
        if game or board or hand or paid or dead or chip:
            raise InputError("--batch takes everything from its file: leave out the other options")
        with lines_of(batch, megabytes=200, dash_is_input=True, errors="surrogateescape") as lines:
            return _score_batch(batch, lines, as_json)
    if not (game and board and hand):
        raise InputError("score needs --game, --board and at least one --hand, or else --batch")
    if len(board) > MOST_BOARDS:
        raise InputError(f"a hand has one, two or three boards, not {len(board)}: give each --board all five cards")
    hands, amounts = by_name(hand, "--hand", "Ann=AsKd7h7c"), by_name(paid or [], "--paid", "Ann=40")
    later = dict(zip(("second_board", "third_board"), board[1:], strict=False))
    _show(scoring.score(load_game(game), board[0], hands, amounts, **later, dead=dead or 0, chip=chip), as_json)
    return 0
