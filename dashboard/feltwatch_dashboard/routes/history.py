"""The API for finished hands: searching and replaying them, their pictures, reports, text and added bets."""

import math
import tempfile

from flask import Blueprint, Response, abort, request, send_file

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, download, query_number, typed, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee, venue
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.values import AddedBets
from feltwatch_referee.evidence.case import CaseView, write_case
from feltwatch_referee.evidence.chat_text import ChatText, chat_text
from feltwatch_referee.evidence.reels import reel_frames
from feltwatch_referee.evidence.report import hand_report, session_report
from feltwatch_referee.evidence.steps import ReplayView, replay_view
from feltwatch_referee.exchange.history_upload import LARGEST_UPLOAD, HistoriesView, audit_upload
from feltwatch_referee.exchange.pokerstars_export import hand_pokerstars, session_pokerstars
from feltwatch_referee.storage.store import Search
from feltwatch_referee.table.added_bet_actions import AddBets
from feltwatch_referee.views.added_bets import DraftBets, draft_bets, suggested_bets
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


@blueprint.get(f"/hands/<{ID}:hand>/text")
@allow(Role.DEALER)
@typed
def text_of_hand(hand: int) -> ChatText:
    return chat_text(referee().archive.evidence(hand))


@blueprint.get("/last-hand/text")
@allow(Role.VIEWER)
@typed
def text_of_the_last_hand() -> ChatText:
    """Whoever is watching may copy the hand that has just been played at this table, but no other."""
    with venue().changes.lock:
        if (last := referee().archive.last_finished(referee().table.number)) is None:
            raise InputError("no hand has been finished yet")
        evidence = referee().archive.evidence(last)
    return chat_text(evidence)


@blueprint.get(f"/hands/<{ID}:hand>/pokerstars.txt")
@allow(Role.DEALER)
def pokerstars_of_hand(hand: int) -> Response:
    return download(
        hand_pokerstars(*referee().archive.exported_hand(hand)), f"hand-{hand}-pokerstars.txt", "text/plain"
    )


@blueprint.get(f"/sessions/<{ID}:session>/pokerstars.txt")
@allow(Role.DEALER)
def pokerstars_of_session(session: int) -> Response:
    """If some hands are left out, the file's name says so."""
    written = session_pokerstars(hands := referee().archive.exported_hands(session))
    some = f"-{len(written)}-of-{len(hands)}-hands" * (len(written) < len(hands))
    return download("".join(written), f"night-{session}-pokerstars{some}.txt", "text/plain")


@blueprint.get(f"/hands/<{ID}:hand>/added-bets")
@allow(Role.DEALER)
@typed
def bets_to_add(hand: int) -> AddedBets:
    with venue().changes.lock:
        return suggested_bets(venue(), venue().hands.load(hand))


@blueprint.post(f"/hands/<{ID}:hand>/added-bets")
@allow(Role.DEALER)
@typed
def try_bets(hand: int, body: AddBets) -> DraftBets:
    """Says how the hand would stand with these bets, and stores nothing."""
    with venue().changes.lock:
        stored = venue().hands.load(hand)
        return draft_bets(stored, body.draft(stored, referee().table))


@blueprint.post("/histories")
@allow(Role.DEALER, "name")
@typed
def check_histories() -> HistoriesView:
    name, request.max_content_length = request.args.get("name", "the file")[:200], LARGEST_UPLOAD
    if (request.content_length or 0) > LARGEST_UPLOAD:
        abort(413, f"{name}: over this page's limit of {LARGEST_UPLOAD // 10**6} MB. `feltwatch audit` takes more")
    return audit_upload(name, request.get_data())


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
