"""`feltwatch audit` on a photo, a video or a saved case."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cv2

from feltwatch.commands.audit_chips import ChipOptions
from feltwatch.commands.output import print_json, print_lines, print_table
from feltwatch.commands.progress import Progress
from feltwatch.commands.totals import Totals
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.text import minutes_and_seconds
from feltwatch_referee.audit.case import audit_case
from feltwatch_referee.audit.photo import PhotoAudit
from feltwatch_referee.audit.video import FilmedHand, Gaps, KnockedOff, audit_frames, auditor, how_it_ends
from feltwatch_referee.evidence.report import session_report
from feltwatch_referee.storage.records import Verdict, board_rows, halves_won
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.capture.photos import load_photo
from feltwatch_vision.capture.video import VideoFile, read_ahead
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.layout.zones import Layout

_PICTURES = (".jpg", ".jpeg", ".png", ".webp")  # what --annotate can write
_REPORTS = (".html", ".htm")  # what --report can write


@dataclass(frozen=True)
class Job:
    """What `audit` was asked to look at, and how. `among_others` if it is not the only file."""

    file: Path
    reader: IndexReader
    as_json: bool
    totals: Totals
    among_others: bool


@dataclass(frozen=True)
class Report:
    """Where to write a video's report, and whether it includes cards that were seen but never tabled."""

    file: Path
    all_cards: bool


def _show(job: Job, title: str, hand: Verdict, notes: Sequence[str] = (), unfinished: bool = False) -> None:
    if job.as_json:
        print_json({"file": str(job.file), **hand} if job.among_others else hand)
        return
    title = f"{job.file}, {title}" if title and job.among_others else title or str(job.file)
    print(f"{title}: {hand['status']}{', unfinished' * unfinished}")
    rows = [(seat, " ".join(cards), " and ".join(halves_won(hand, seat))) for seat, cards in hand["shown"].items()]
    print_table(("Place", "Cards", "Wins"), [*((name, cards, "") for name, cards in board_rows(hand)), *rows])
    print_lines(hand["why"], *hand["problems"], *notes)


def _check_output(job: Job, path: Path | None, suffixes: tuple[str, ...]) -> None:
    """Refuses a file that could not be written, before work that may be long."""
    if path is None:
        return
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no such folder")
    if path.exists() and job.file.exists() and path.samefile(job.file):
        raise InputError(f"{path}: that is the file being audited, so choose another name")


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def audit_photo(job: Job, game: Game, layout: Layout | None, board: str | None, annotated: Path | None) -> None:
    _check_output(job, annotated, _PICTURES)
    audit = PhotoAudit(load_photo(job.file), job.reader, game, layout)
    if board:
        audit.set_board(parse_cards(board))
    record = audit.verdict()
    _show(job, "", record)
    job.totals.count("review" if record["status"] == "needs-review" else "ruled")
    if record["problems"] and not job.as_json:
        print("To answer, name the board with --board, or tap the cards on the Audit page of `feltwatch serve`.")
    if annotated:
        _write(annotated, cv2.imencode(annotated.suffix.lower(), audit.annotated())[1].tobytes())


def replay_case(job: Job) -> None:
    for hand in audit_case(job.file, job.reader):
        verdict = "This agrees with the dealer." if hand["agrees"] else f"The dealer has: {hand['correction']['why']}"
        _show(job, f"From its {hand['replayed']}", hand, [verdict])
        job.totals.count("agrees" if hand["agrees"] else "differs")


def _with_progress(frames: Iterable[Frame], start: float, end: float, progress: Progress) -> Iterator[Frame]:
    for frame in frames:
        where = f"{minutes_and_seconds(frame.time)} of {minutes_and_seconds(end)}"
        progress.show((frame.time - start) / max(end - start, 1e-9), where)
        yield frame


def _pot_line(hand: FilmedHand) -> list[str]:
    if hand.get("pot") is None:
        return ["The bets could not be counted."] * ("pot" in hand)
    paid = ", ".join(f"{seat} {amount}" for seat, amount in hand["paid"].items())
    return [f"Pot: {'' if hand['pot_sure'] else 'about '}{hand['pot']} ({paid})."]


def audit_video(
    job: Job,
    game: Game,
    layout: Layout | None,
    rules: HouseRules,
    span: tuple[float, float],
    report: Report | None,
    forced: bool,
    chips: ChipOptions | None,
) -> None:
    _check_output(job, report.file if report else None, _REPORTS)
    if span[1] <= span[0]:
        raise InputError("--to must come after --from")
    statuses, gaps, ending = [], Gaps(), list[str]()
    with closing(VideoFile(job.file, *span)) as source, closing(read_ahead(source.frames())) as frames:
        if 0 < source.seconds <= span[0]:
            raise InputError(f"{job.file} ends at {minutes_and_seconds(source.seconds)}, before --from")
        progress = Progress(forced)
        watched = _with_progress(frames, span[0], min(span[1], source.seconds), progress)
        values, blinds = (chips.values, chips.blinds) if chips else (None, None)
        with auditor(game, rules, layout, bool(report), values, blinds) as referee:
            try:
                for hand in audit_frames(referee, watched, job.reader, gaps):
                    statuses.append(hand["status"])
                    progress.clear()
                    title = f"Hand {hand['number']} at {minutes_and_seconds(hand['seconds'])}"
                    job.totals.count("review" if hand["status"] == "needs-review" else "ruled")
                    job.totals.status = max(job.totals.status, "mispaid" in hand)
                    _show(job, title, hand, [*hand["notes"], *_pot_line(hand)], hand.get("unfinished", False))
                    ending = how_it_ends(hand)
            except KnockedOff as error:
                raise InputError(f"{error}: audit the rest with --from") from None
            finally:
                progress.clear()
                if report:  # of as much as there was, if the video broke off
                    ledger = referee.snapshots.ledger()
                    page = session_report(referee.archive, ledger, job.file.name, report.all_cards, ending)
                    _write(report.file, page.encode(errors="replace"))
    if not job.as_json:
        print(f"Hands found: {len(statuses)}. Needing review: {statuses.count('needs-review')}.")
    missed = gaps.notes(len(statuses))
    for note in missed:
        print(note, file=sys.stderr)
    if not statuses and not missed:
        print("No card was seen lying face up.", file=sys.stderr)
    job.totals.status = max(job.totals.status, bool(missed))
