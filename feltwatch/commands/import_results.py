"""`feltwatch import`."""

import base64
import json
import sys
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, closing
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from feltwatch.commands.options import DataFolder, by_name, data_folder
from feltwatch.commands.output import JsonFlag, print_json
from feltwatch_engine.errors import InputError
from feltwatch_engine.text import isolated, listing, mixed_number

if TYPE_CHECKING:
    from feltwatch_referee.exchange.results.choices import Choice
    from feltwatch_referee.exchange.results.importing import Preview, PreviewNight
    from feltwatch_referee.venue.venue import Venue
    from feltwatch_referee.views.past_nights import NamedResults

_ANSWERS_WITHIN = 120  # seconds
_OPTIONS_LISTED = 6
_OUTCOMES = {"add": "both are kept", "replace": "the first takes its place", "skip": "the first is left out"}
_TYPED = {"date": "2025-03-14", "year": "2025", "currency": "SEK"}  # examples, where the options are too many to list


class SameDay(StrEnum):
    REPLACE = "replace"
    ADD = "add"
    SKIP = "skip"


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _read(path: Path) -> str:
    from feltwatch_referee.exchange.results.sheets import LARGEST_FILE

    try:
        with path.open("rb") as file:
            return base64.b64encode(file.read(LARGEST_FILE + 1)).decode()  # enough for it to be refused
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _ask_the_server(folder: Path, route: str, body: object = None) -> bytes:
    """Only one program may write to a folder, so the Feltwatch that has it does the work."""
    from feltwatch_referee.storage.folder import address_served

    in_use = InputError(f"another Feltwatch is using {folder}, and does not answer: try again, or stop it first")
    if not (address := address_served(folder).rstrip("/")):
        raise in_use
    headers = {"Content-Type": "application/json", "Origin": address}
    request = urllib.request.Request(
        f"{address}/api/past-nights{route}", json.dumps(body).encode() if body else None, headers
    )
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=_ANSWERS_WITHIN
        ) as answer:
            return bytes(answer.read())
    except urllib.error.HTTPError as refusal:
        is_ours = refusal.headers.get_content_type() == "application/json"
        raise InputError(json.load(refusal)["error"]) if is_ours else in_use from None
    except OSError:
        raise in_use from None


def _open(folder: Path) -> "Venue | None":
    """None if another Feltwatch has it."""
    from feltwatch_referee.storage.folder import FolderInUse
    from feltwatch_referee.venue.venue import Venue

    try:
        return Venue(folder)
    except FolderInUse:
        return None


def _bring_in(folder: Path, body: dict[str, Any]) -> "Preview":
    """A preview makes no folder."""
    from pydantic import TypeAdapter

    from feltwatch_engine.validation import validated
    from feltwatch_referee.exchange.results.importing import Import, Preview, bring_in
    from feltwatch_referee.venue.venue import Venue

    request = validated(TypeAdapter(Import), body)
    if (venue := _open(folder) if request.confirmed or folder.exists() else Venue(None)) is None:
        return TypeAdapter(Preview).validate_json(_ask_the_server(folder, "/import", body))
    with closing(venue):
        return bring_in(venue, request)


def _undo(folder: Path, yes: bool) -> None:
    from pydantic import TypeAdapter

    from feltwatch_referee.storage.database import require_data
    from feltwatch_referee.storage.store import Origin
    from feltwatch_referee.views.past_nights import PastNightsView

    require_data(folder)
    with ExitStack() as held:
        if venue := _open(folder):
            changes = held.enter_context(closing(venue)).store.past_changes()
        else:
            changes = TypeAdapter(PastNightsView).validate_json(_ask_the_server(folder, "")).changes
        if not (last := next((change for change in changes if change.sources), None)):
            raise InputError("there is no import to undo")
        if yes and venue:
            with venue.changes.transaction():
                venue.books.undo_past_nights(last.request, Origin.fresh("dealer"))
        elif yes:
            _ask_the_server(folder, "/undo", {"request": last.request})
    what = f"the import of {_nights(last.nights)} from {listing(last.sources)}"
    print(isolated(f"Undid {what}." if yes else f"This would undo {what}. To do so, add --yes."))


def _nights(count: int) -> str:
    return f"{count:,} night{'s' * (count != 1)}"


def _files_of(choice: "Choice", files: list[Path]) -> str:
    others = f" and {len(choice.files) - 1} more" * (len(choice.files) > 1)
    return f"{files[choice.files[0]].name}{others}"


def _question(choice: "Choice", files: list[Path]) -> str:
    def flag(value: str, words: str) -> str:
        return f"--{choice.topic} {value} ({words})" if words != value else f'--{choice.topic} "{value}"'

    flags = [flag(*option) for option in choice.options.items()][:_OPTIONS_LISTED]
    remedy = f"--{choice.topic}, such as {_TYPED[choice.topic]}" if choice.topic in _TYPED else " or ".join(flags)
    return f"{_files_of(choice, files)} is ambiguous: {choice.why}. Give {remedy}."


def _written(results: "NamedResults") -> str:
    def amount(own: Fraction) -> str:
        if results.currency:
            return "+" * (own > 0) + results.currency.write(int(own))
        return "-" * (own < 0) + mixed_number(abs(own))

    return ", ".join(f"{name} {amount(own)}" for name, own in results.amounts.items())


def _clash(night: "PreviewNight") -> str:
    assert night.rival
    where = "Feltwatch kept" if night.rival.kept else f"from {night.rival.source}" if night.rival.source else "typed in"
    other = f"the night {where} on {night.rival.day} has {_written(night.rival.results) or 'no results yet'}"
    return f"{night.day} has {_written(night.results)}, and {other}"


def _account(preview: "Preview", files: list[Path]) -> Iterator[str]:
    """How the files were read, and whatever the host should look at."""
    for choice in preview.choices:
        taken = choice.options.get(choice.taken or "", choice.taken)
        yield f"{_files_of(choice, files)}, --{choice.topic}: {taken}{f' ({choice.why})' * bool(choice.why)}."
    yield from preview.notes
    if new := list(dict.fromkeys(match.name for match in preview.names if match.name and match.is_new)):
        yield f"New players: {'; '.join(new)}."
    for match in preview.names:
        if match.name is None:
            yield f'{match.written} is left out, as not a player. Otherwise give --name "{match.written}=NAME".'
        elif match.like:
            yield f'If {match.written} is {match.like}, give --name "{match.written}={match.like}".'
        elif match.name.casefold() != match.written.casefold():
            yield f"{match.written} is taken to be {match.name}."
    for night in preview.nights:
        currency, excess = night.results.currency, night.results.excess
        if currency and excess and night.action in ("add", "replace"):
            gap = f"{currency.write(abs(excess))} {'over' if excess > 0 else 'short'}"
            yield f"{night.day} does not sum to zero: it is {gap}, and comes in as it is."
        if night.rival:
            yield f"{_clash(night)}: {_OUTCOMES[night.action or '']}."
    if here := sum(night.action == "here" for night in preview.nights):
        yield f"Already here, and not added again: {_nights(here)}."


def _as_json(night: "PreviewNight") -> object:
    currency = night.results.currency
    results = {n: currency.number(int(own)) if currency else own for n, own in night.results.amounts.items()}
    return {"date": night.day, "results": results}


def import_results(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="CSV or xlsx.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Bring the nights in. Without it, they are only shown.")] = False,
    dates: Annotated[str | None, _option("dmy|mdy|ymd", "The order of day, month and year.")] = None,
    year: Annotated[str | None, _option("YEAR", "Of the first night, if the dates have none.")] = None,
    date: Annotated[str | None, _option("2025-03-14", "Of Poker Now's game, or of a file with no date.")] = None,
    unit: Annotated[str | None, _option("whole|cents|points", "What the amounts count.")] = None,
    currency: Annotated[str | None, _option("CODE", "Such as EUR, or chips.")] = None,
    decimal: Annotated[str | None, _option("point|comma", "The mark before the decimals.")] = None,
    result: Annotated[str | None, _option("COLUMNS", 'What makes a result, such as "Out - In".')] = None,
    totals: Annotated[str | None, _option("nightly|running", "Whether the amounts are running totals.")] = None,
    sheet: Annotated[str | None, _option("NAME", "Read only this sheet of a workbook.")] = None,
    encoding: Annotated[str | None, _option("NAME", "Of a CSV file that is not UTF-8.")] = None,
    name: Annotated[list[str] | None, _option("WRITTEN=PLAYER", "Who a name is. WRITTEN= leaves it out.")] = None,
    same_day: Annotated[SameDay | None, typer.Option(help="For a night that differs from one already here.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the latest import back out.")] = False,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> None:
    """Bring in past nights' results, from spreadsheets or from Poker Now's ledgers."""
    if undo == bool(files):
        raise InputError("give the files to bring in, or else --undo")
    if not files:
        return _undo(data_folder(data), yes)
    given = {"dates": dates, "year": year, "date": date, "unit": unit, "decimal": decimal, "result": result}
    code = currency and currency.upper().replace("CHIPS", "chips")
    given |= {"totals": totals, "sheet": sheet, "encoding": encoding, "currency": code}
    answers = {topic: answer for topic, answer in given.items() if answer is not None}
    body = {
        "files": [{"name": path.name, "content": _read(path), "answers": answers} for path in files],
        "names": by_name(name or [], "--name", "Bobby=Bob"),
        "same_day": {"": same_day.value} if same_day else {},
        "confirmed": yes,
    }
    preview = _bring_in(data_folder(data), body)
    if questions := [_question(choice, files) for choice in preview.choices if choice.taken is None]:
        raise InputError(f"{' '.join(questions)} Nothing was brought in.")
    if clashes := [night for night in preview.nights if night.action is None]:
        more = f" ({_nights(len(clashes))} in all are like this)" * (len(clashes) > 1)
        remedy = "Give --same-day replace for the file's results, skip to leave it out, or add if it is another game"
        raise InputError(f"a night may be here already: {_clash(clashes[0])}{more}. {remedy}. Nothing was brought in.")
    coming = [night for night in preview.nights if night.action in ("add", "replace")]
    for night in coming:
        print_json(_as_json(night)) if as_json else print(isolated(f"{night.day}  {_written(night.results)}"))
    ending = f"Brought in {_nights(len(coming))}." if yes else f"To bring in {_nights(len(coming))}, add --yes."
    for line in (*_account(preview, files), ending if coming else "There is nothing new."):
        print(isolated(line), file=sys.stderr if as_json else sys.stdout)
    return None
