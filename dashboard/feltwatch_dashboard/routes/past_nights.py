"""The API for bringing in past nights, from files or by hand, and for taking them out again."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint, abort, request
from pydantic import Field

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import venue
from feltwatch_referee.exchange.results.by_hand import TypedNight
from feltwatch_referee.exchange.results.importing import LARGEST_IMPORT, Import, Preview, bring_in
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id
from feltwatch_referee.views.past_nights import PastNightsView, PastNightView, past_night_view, past_nights_view

blueprint = Blueprint("past_nights", __name__, url_prefix="/api/past-nights")
RequestId = Annotated[str, Field(min_length=1, max_length=500)]


@dataclass(frozen=True)
class Doubts:
    """With any, the night has not been entered."""

    doubts: list[str]


@blueprint.before_request
def _make_room_for_the_files() -> None:
    if request.endpoint == "past_nights.import_files":
        request.max_content_length = largest = 3 * LARGEST_IMPORT // 2  # in Base64, with their names
        if (request.content_length or 0) > largest:
            abort(413, f"the files together are over the limit of {LARGEST_IMPORT // 10**6} MB")


@blueprint.get("")
@allow(Role.DEALER)
@typed
def past_nights() -> PastNightsView:
    with venue().changes.lock:
        return past_nights_view(venue())


@blueprint.get(f"/<{ID}:session>")
@allow(Role.DEALER)
@typed
def past_night(session: int) -> PastNightView:
    with venue().changes.lock:
        return past_night_view(venue().books, session)


@blueprint.post("/import")
@allow(Role.DEALER)
@typed
def import_files(body: Import) -> Preview:
    return bring_in(venue(), body)


@blueprint.post("/enter")
@allow(Role.DEALER)
@typed
def enter_past_night(*, request: RequestId, night: TypedNight, anyway: bool = False) -> Doubts:
    with venue().changes.transaction():
        if venue().store.past_sessions_of(request):
            return Doubts([])
        if not anyway and (doubts := night.doubts(venue().books)):
            return Doubts(doubts)
        night.enter(venue().books, Origin("dealer", request))
        return Doubts([])


@blueprint.post("/remove")
@allow(Role.DEALER)
@typed
def remove_past_night(*, session: Id) -> None:
    with venue().changes.transaction():
        venue().books.enter_past_nights([(session, None)], Origin.fresh("dealer"))


@blueprint.post("/undo")
@allow(Role.DEALER)
@typed
def undo_past_nights(*, request: RequestId) -> None:
    with venue().changes.transaction():
        venue().books.undo_past_nights(request, Origin.fresh("dealer"))
