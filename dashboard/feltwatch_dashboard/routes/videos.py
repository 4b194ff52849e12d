"""The API for auditing an uploaded video. Nothing of it is stored."""

from typing import Annotated, Literal

from flask import Blueprint, Response, abort, request
from pydantic import Field

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import download, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import camera, referee, services, venue
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.upload import VideoJob, VideoView

blueprint = Blueprint("videos", __name__, url_prefix="/api/videos")
_LARGEST_CHUNK = 16_000_000  # bytes: twice what the page sends at a time


@blueprint.post("")
@allow(Role.DEALER)
@typed
def begin_video(*, name: Annotated[str, Field(max_length=300)], size: int, game: str, rules: HouseRules) -> VideoView:
    """Announces a video of `size` bytes, which is then sent in chunks."""
    job = VideoJob(name, size, referee().table.find_game(game), rules, camera().model, venue().folder)
    return services().video_audit.begin(job)


@blueprint.post("/<video>")
@allow(Role.DEALER, "start")
@typed
def add_chunk(video: str) -> VideoView:
    request.max_content_length = _LARGEST_CHUNK
    with services().video_audit.opened(video) as upload:
        upload.add(request.args.get("start", -1, type=int), request.get_data())
        return upload.view


@blueprint.get("/<video>")
@allow(Role.DEALER)
@typed
def progress(video: str) -> VideoView:
    with services().video_audit.opened(video) as upload:
        return upload.view


@blueprint.post("/<video>/stop")
@allow(Role.DEALER)
@typed
def stop_video(video: str, *, stop: Literal[True]) -> None:
    with services().video_audit.opened(video):
        services().video_audit.close()


@blueprint.get("/<video>/report.html")
@allow(Role.DEALER)
def report(video: str) -> Response:
    with services().video_audit.opened(video) as upload:
        return download(upload.report or abort(404, "that video has no report"), "audit.html", "text/html")
