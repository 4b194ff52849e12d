"""`feltwatch audit`: audits each file in turn, and checks that the options apply to its kind."""

import math
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feltwatch.commands.audit_chips import ChipOptions, read_chip_options
from feltwatch.commands.audit_files import WHAT_IS_READ, files_in, is_picture, kind_of
from feltwatch.commands.options import DataFolder, DeckName, GameName, LayoutFile, ModelFile, data_folder
from feltwatch.commands.output import JsonFlag, complain, print_json
from feltwatch.commands.progress import Progress
from feltwatch.commands.totals import Totals
from feltwatch.text_files import load_game, load_layout
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES, Game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.text import listing
from feltwatch_referee.exchange.history_files import Format

if TYPE_CHECKING:
    from feltwatch.commands.audit_history import HistoryAuditor
    from feltwatch.commands.audit_pictures import Job
    from feltwatch_vision.detection.reader import IndexReader

_FOR_PHOTOS = ("--board", "--annotate")
_FOR_VIDEOS = ("--from", "--to", "--report", "--all-cards")
_FOR_THE_TABLE = ("--layout", "--turn-swap", "--river-swap")


def _seconds(text: str | None, flag: str, default: float) -> float:
    if text is None:
        return default
    if not re.fullmatch(r"([0-9]{1,4}:){0,2}[0-9]{1,6}(\.[0-9]+)?", text.strip()):
        raise InputError(f"{flag} takes a time such as 90, 1:30 or 1:02:30, not {text!r}")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(text.split(":"))))


@dataclass(frozen=True)
class _Options:
    """The command's options."""

    game: Game | None
    layout: Path | None
    rules: HouseRules
    chips: ChipOptions | None
    board: str | None
    annotate: Path | None
    start: str | None
    end: str | None
    report: Path | None
    all_cards: bool
    progress: bool
    deck: str | None
    model: str | None
    data: Path | None
    as_json: bool

    def refuse(self, kind: str, *flags: str) -> None:
        given = {f"--{name.replace('_', '-')}": value for name, value in (vars(self) | vars(self.rules)).items()}
        given |= {"--from": self.start, "--to": self.end}
        if unused := [flag for flag in flags if given[flag]]:
            raise InputError(f"{unused[0]} does not apply to {kind}: leave it out")


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


class _Audit:
    """One run of the command. The files are listed twice, to total their sizes and to read them, so no list is kept."""

    def __init__(self, given: Sequence[Path], options: _Options) -> None:
        self._given, self._options, self._totals = given, options, Totals()
        self._is_one_file = len(given) == 1 and not given[0].is_dir()
        self._progress, self._done = Progress(options.progress), 0
        self._auditor: HistoryAuditor | None = None
        self._to_do = sum(_size(path) for path, wanted in files_in(given, bool(options.game)) if wanted)

    @cached_property
    def _reader(self) -> "IndexReader":
        from feltwatch_vision.detection.models import ModelChoice

        return ModelChoice(self._options.deck, self._options.model).load(data_folder(self._options.data))

    def _job(self, file: Path) -> "Job":
        from feltwatch.commands.audit_pictures import Job

        return Job(file, self._reader, self._options.as_json, self._totals, not self._is_one_file)

    def _advance(self, characters: int) -> None:
        self._done += characters
        if self._progress.is_wanted:
            self._progress.show(self._done / max(self._to_do, 1), f"{self._totals.hands.total():,} hands")

    def _histories(self, file: Path, kind: Format) -> None:
        from feltwatch.commands.audit_history import HistoryAuditor, history_file

        options = self._options
        if self._is_one_file:
            options.refuse(
                "a hand history", *_FOR_THE_TABLE, "--deck", "--model", "--chips", *_FOR_PHOTOS, *_FOR_VIDEOS
            )
        if self._auditor is None:
            self._auditor = HistoryAuditor(
                options.game, options.as_json, self._totals, self._progress.clear, self._refuse
            )
        self._auditor.audit(history_file(file, kind, self._advance))

    def _flush(self) -> None:
        if self._auditor:
            self._auditor.flush()
        self._progress.clear()

    def _case(self, file: Path) -> None:
        from feltwatch.commands.audit_pictures import replay_case

        if self._is_one_file:
            self._options.refuse("a saved case", "--game", "--chips", *_FOR_THE_TABLE, *_FOR_PHOTOS, *_FOR_VIDEOS)
        replay_case(self._job(file))

    def _pictures(self, file: Path) -> None:
        options = self._options
        if (game := options.game) is None:
            if not (file.exists() or is_picture(file)):
                raise InputError(f"{file}: No such file or directory")
            unknown = "" if is_picture(file) else f"not a hand history that Feltwatch reads. {WHAT_IS_READ}, and "
            raise InputError(f"{file}: {unknown}a photo or a video needs --game")

        from feltwatch.commands.audit_pictures import Report, audit_photo, audit_video
        from feltwatch_vision.capture.photos import is_photo

        span = (_seconds(options.start, "--from", 0), _seconds(options.end, "--to", math.inf))
        job, layout = self._job(file), load_layout(options.layout) if options.layout else None
        if is_photo(file):
            options.refuse("a photo", "--chips", *_FOR_VIDEOS)
            options.refuse("a photo with a layout", *["--board"] * bool(layout))
            audit_photo(job, game, layout, options.board, options.annotate)
        else:
            options.refuse("a video", *_FOR_PHOTOS * file.is_file())
            report = Report(options.report, options.all_cards) if options.report else None
            audit_video(job, game, layout, options.rules, span, report, options.progress, options.chips)

    def _audit_file(self, file: Path) -> None:
        if (kind := kind_of(file)) != "case" and kind != "pictures":
            self._histories(file, kind)
            return
        self._flush()
        (self._case if kind == "case" else self._pictures)(file)

    def _refuse(self, file: object, cause: str) -> None:
        self._progress.clear()
        self._totals.refuse_file()
        complain(cause)
        if self._options.as_json and not self._is_one_file:
            print_json({"file": str(file), "error": cause})

    def _audit_all(self) -> None:
        def on_unreadable(error: OSError) -> None:
            self._refuse(error.filename, f"{error.filename}: {error.strerror}")

        for file, wanted in files_in(self._given, bool(self._options.game), on_unreadable):
            self._totals.files += wanted
            self._totals.skipped += not wanted
            if wanted:
                finished = self._done + _size(file)
                try:
                    self._audit_file(file)
                except InputError as error:
                    self._flush()
                    self._refuse(file, str(error))
                if not self._is_one_file:
                    self._advance(finished - self._done)
        self._flush()

    def run(self) -> int:
        try:
            self._audit_all()
        finally:
            if self._auditor:
                self._auditor.close()
        totals = self._totals
        if not (totals.files or totals.refused):
            where = listing(list(map(str, self._given)))
            raise InputError(f"nothing to audit in {where}. {WHAT_IS_READ}. In a folder, pictures need --game")
        if not self._is_one_file or (self._auditor and totals.hands):
            print(totals, file=sys.stderr if self._options.as_json else sys.stdout)
        return totals.status


def audit(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Photos, videos, hand histories (PHH, OHH or Poker Now), saved cases, or folders."
        ),
    ],
    game: GameName = None,
    layout: LayoutFile = None,
    turn_swap: Annotated[bool, typer.Option("--turn-swap", help="The mystery swap on the turn was on.")] = False,
    river_swap: Annotated[bool, typer.Option("--river-swap", help="The mystery swap on the river was on.")] = False,
    chips: Annotated[str | None, typer.Option(metavar="VALUES", help="Count a video's bets: white=1,red=5.")] = None,
    blinds: Annotated[str | None, typer.Option(metavar="SMALL/BIG", help="The blinds, with --chips: 1/2.")] = None,
    board: Annotated[str | None, typer.Option(metavar="CARDS", help="Which of a photo's cards are the board.")] = None,
    annotate: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the photo with its ruling.")] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="Where to begin in a video.")] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="TIME", help="Where to stop in it.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a video's hands as HTML.")] = None,
    all_cards: Annotated[bool, typer.Option("--all-cards", help="Put flashed and folded cards in it too.")] = False,
    progress: Annotated[bool, typer.Option("--progress", help="Show progress even without a terminal.")] = False,
    deck: DeckName = None,
    model: ModelFile = None,
    data: DataFolder = None,
    as_json: JsonFlag = False,
) -> int:
    """Rule photos, videos, hand histories or cases. Exits 1 if a hand needs review or disagrees with its record."""
    chosen, rules = load_game(game) if game else None, HouseRules(turn_swap, river_swap)
    counted = read_chip_options(chips, blinds, chosen)
    for_one_file = (board, annotate, start, end, report, all_cards)
    options = _Options(chosen, layout, rules, counted, *for_one_file, progress, deck, model, data, as_json)
    if len(files) > 1 or files[0].is_dir():
        options.refuse("several files", *_FOR_PHOTOS, *_FOR_VIDEOS)
    if all_cards and not report:
        raise InputError("--all-cards goes with --report")
    if chosen and (turn_swap or river_swap) and not chosen.swaps:
        swapping = listing([key for key, other in GAMES.items() if other.swaps])
        raise InputError(f"{chosen.name} has no mystery swaps: they belong to {swapping}")
    return _Audit(files, options).run()
