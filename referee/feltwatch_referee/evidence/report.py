"""One HTML file that needs nothing else: no script, no server, and its pictures inside it."""

import base64
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from importlib.resources import files

import jinja2

from feltwatch_engine.chips.amounts import Currency
from feltwatch_referee.evidence.steps import Evidence, Step, hand_steps
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.album import StoredPicture
from feltwatch_referee.storage.store import Json
from feltwatch_referee.views.hand import hand_view
from feltwatch_vision.drawing.jpegs import shrink_jpeg

_SUMMARY_BYTES = 40_000


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["local"] = lambda seconds, shape: datetime.fromtimestamp(seconds).strftime(shape)
    environment.filters["money"] = lambda amount, currency: Currency(**currency).write(amount)
    return environment.from_string(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))


def _told(steps: list[Step], views: list[Json]) -> list[Json]:
    """Each step, with the ruling whenever that changed."""
    told, ruling = [], ""
    for step, view in zip(steps, views, strict=True):
        now = view["headline"] or " ".join(problem["text"] for problem in view["problems"])
        told.append(vars(step) | {"ruling": now if now != ruling else ""})
        ruling = now
    return told


def _hand(referee: Referee, evidence: Evidence, in_full: bool) -> Json:
    steps = hand_steps(evidence)
    views = [hand_view(step.hand, for_dealer=True) for step in steps]
    view = views[-1]
    in_full |= evidence.flagged or evidence.corrected or view["status"] == "needs-review"
    kept = [picture for picture in evidence.pictures if not picture.pruned]
    last_frame = [picture for picture in kept if picture.kind == "frame"][-1:]

    def embedded(picture: StoredPicture) -> str:
        jpeg = referee.archive.picture(picture.id) or b""
        return base64.b64encode(jpeg if in_full else shrink_jpeg(jpeg, _SUMMARY_BYTES)).decode()

    pictures = {picture.id: embedded(picture) for picture in (kept if in_full else last_frame)}
    return {"evidence": evidence, "view": view, "steps": _told(steps, views), "pictures": pictures}


def _render(referee: Referee, hands: Sequence[int], **about: object) -> str:
    shown = (_hand(referee, referee.archive.evidence(hand), in_full=len(hands) == 1) for hand in hands)
    return _template().render(hands=shown, count=len(hands), simulated=referee.simulated, **about)


def hand_report(referee: Referee, hand: int) -> str:
    row = referee.archive.evidence(hand).row
    return _render(referee, [hand], title=f"Hand {row.number}", began=row.opened)


def session_report(referee: Referee, session: int | None = None, film: str | None = None) -> str:
    """With `film`, the name of a recording, times are places in it."""
    ledger = referee.snapshots.ledger(session)
    began = next(known["started"] for known in ledger["sessions"] if known["id"] == ledger["session"])
    hands = [record["id"] for record in referee.archive.finished_hands(session)]
    return _render(referee, hands, title=film or "The night's hands", began=began, ledger=ledger, film=film)
