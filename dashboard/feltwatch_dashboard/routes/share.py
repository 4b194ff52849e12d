"""The API for Share: what a night's picture and video show, and the making of the video."""

from functools import partial
from typing import Literal

from flask import Blueprint, Response, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, download, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee, services, venue
from feltwatch_referee.sharing.night import SharedNight, public_footage, shared_night
from feltwatch_referee.sharing.video import HighlightsProgress

blueprint = Blueprint("share", __name__, url_prefix="/api")
_LARGEST_DRAWING = 150_000_000  # bytes: several times what a page draws for the longest video


@blueprint.get(f"/sessions/<{ID}:session>/share")
@allow(Role.DEALER)
@typed
def night_to_share(session: int) -> SharedNight:
    return shared_night(venue(), referee().archive, session)


@blueprint.post("/highlights")
@allow(Role.DEALER)
@typed
def begin_highlights() -> HighlightsProgress:
    """The body is a line of JSON that lists the video's shots, followed by their pictures."""
    request.max_content_length = _LARGEST_DRAWING
    return services().highlights.begin(request.get_data(), partial(public_footage, referee().archive))


@blueprint.get("/highlights/<video>")
@allow(Role.DEALER)
@typed
def highlights_progress(video: str) -> HighlightsProgress:
    return services().highlights.progress(video)


@blueprint.get("/highlights/<video>/video.mp4")
@allow(Role.DEALER)
def highlights_file(video: str) -> Response:
    return download(services().highlights.mp4(video), "highlights.mp4", "video/mp4")


@blueprint.post("/highlights/<video>/stop")
@allow(Role.DEALER)
@typed
def stop_highlights(video: str, *, stop: Literal[True]) -> None:
    services().highlights.close(video)
