"""The program that audits an uploaded video. Each line that it prints is a view, with only the new hands."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import find_game
from feltwatch_engine.hand.problems import find_problems
from feltwatch_referee.audit.upload import JOB, REPORT, VIDEO, VIEW, VideoJob, VideoView
from feltwatch_referee.audit.video import FilmedHand, Gaps, audit_frames, auditor, how_it_ends
from feltwatch_referee.evidence.report import session_report
from feltwatch_referee.referee import Referee
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.capture.video import VideoFile, read_ahead


def _print(view: VideoView) -> None:
    sys.stdout.buffer.write(b"\n" + VIEW.dump_json(view) + b"\n")
    sys.stdout.flush()


def _without_remedies(referee: Referee, record: FilmedHand) -> FilmedHand:
    """Nobody can correct a recording, so its problems say what was found and not what to do."""
    hand = referee.archive.stored_hands(referee.venue.books.session_id)[record["number"] - 1][0].hand
    problems = (problem for closed in (True, False) for problem in find_problems(replace(hand, closed=closed)))
    findings = {problem.text: problem.finding for problem in problems}
    return {**record, "problems": [findings.get(text, text) for text in record["problems"]]}


def audit_upload(folder: Path, job: VideoJob) -> None:
    view, gaps, hands = VideoView("", "reading"), Gaps(), list[FilmedHand]()

    def with_progress(frames: Iterable[Frame]) -> Iterator[Frame]:
        nonlocal view
        for frame in frames:
            if frame.time >= view.reached + 1:
                _print(view := replace(view, reached=frame.time))
            yield frame

    with auditor(find_game(job.game), job.rules, None, keeps_pictures=True) as referee:
        try:
            with closing(VideoFile(folder / VIDEO)) as source, closing(read_ahead(source.frames())) as frames:
                view = replace(view, seconds=source.seconds)
                for hand in audit_frames(referee, with_progress(frames), job.model.load(job.data), gaps):
                    hands.append(_without_remedies(referee, hand) if hand["problems"] else hand)
                    _print(replace(view, hands=hands[-1:]))
        except InputError as error:
            view = replace(view, error=str(error).replace(str(folder / VIDEO), job.name))
        if hands:
            page = session_report(referee.archive, referee.snapshots.ledger(), job.name, ending=how_it_ends(hands[-1]))
            (folder / REPORT).write_bytes(page.encode(errors="replace"))
    _print(replace(view, notes=gaps.notes(len(hands)), has_report=bool(hands)))


if __name__ == "__main__":
    audit_upload(Path(sys.argv[1]), JOB.validate_json(sys.argv[2]))
