"""The API for finished hands: searching and replaying them, their pictures, and reports."""

import math
import tempfile

from flask import Blueprint, Response, abort, request, send_file

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, download, query_number, typed, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee
from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence.case import CaseView, write_case
from feltwatch_referee.evidence.reels import reel_frames
from feltwatch_referee.evidence.report import hand_report, session_report
from feltwatch_referee.evidence.steps import ReplayView, replay_view
from feltwatch_referee.storage.store import Search
from feltwatch_referee.views.history import HistoryView

blueprint = Blueprint("history", __name__, url_prefix="/api")


def _all_cards() -> bool:
    if request.args.get("cards", "all") != "all":
        raise InputError("cards: must be 'all', or be left out")
    return "cards" in request.args


def _report(report: str, name: str) -> Response:
    """A report with folded cards says so in its file name, so that it is not shared by mistake."""
    return download(report, f"{name}{'-with-folded-cards' * _all_cards()}.html", "text/html")


@blueprint.get("/history")
@allow(Role.DEALER, "session", "player", "game", "flagged", "corrected", "sort", "skip")
@typed
def history() -> HistoryView | None:
    asked, every_session = request.args, request.args.get("session") == "all"
    search = Search(
        session=None if every_session else query_number("session"),
        player=query_number("player"),
        game=asked.get("game"),
        flagged="flagged" in asked,
        corrected="corrected" in asked,
        by_pot=asked.get("sort") == "pot",
        skip=query_number("skip") or 0,
    )
    return unless_unchanged(lambda: referee().snapshots.history(search, every_session))


@blueprint.get(f"/hands/<{ID}:hand>/replay")
@allow(Role.DEALER)
@typed
def replay(hand: int) -> ReplayView:
    return replay_view(referee().archive.evidence(hand), referee().archive.clip(hand) is not None)


@blueprint.get(f"/pictures/<{ID}:picture>.jpg")
@allow(Role.DEALER)
def picture(picture: int) -> Response:
    return Response(referee().archive.picture(picture) or abort(404, "there is no such picture"), mimetype="image/jpeg")


@blueprint.get(f"/hands/<{ID}:hand>/report.html")
@allow(Role.DEALER, "cards")
def report_of_hand(hand: int) -> Response:
    return _report(hand_report(referee().archive, hand, _all_cards()), f"hand-{hand}")


@blueprint.get(f"/hands/<{ID}:hand>/case")
@allow(Role.DEALER)
@typed
def case_contents(hand: int) -> CaseView:
    case, reel = referee().archive.case(hand)
    seconds = math.ceil((int(reel[-1].stem) - int(reel[0].stem)) / 1000) if reel else 0
    sightings = len(case.sightings.pictured.seen) if case.sightings else 0
    return CaseView(seconds, sightings, case.camera != case.correction)


@blueprint.get(f"/hands/<{ID}:hand>/case.zip")
@allow(Role.DEALER)
def case_of_hand(hand: int) -> Response:
    case, reel = referee().archive.case(hand)
    write_case(case, reel_frames(reel), file := tempfile.TemporaryFile())  # noqa: SIM115 (the response closes it)
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name=f"feltwatch-case-{hand}.zip")


@blueprint.get(f"/sessions/<{ID}:session>/report.html")
@allow(Role.DEALER, "cards")
def report_of_session(session: int) -> Response:
    report = session_report(referee().archive, referee().snapshots.ledger(session), all_cards=_all_cards())
    return _report(report, f"night-{session}")
