"""The API for auditing an uploaded video. Nothing of it is stored."""

from typing import Annotated, Literal

from flask import Blueprint, Response, abort, request
from pydantic import Field

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import Done, done, download, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import camera, referee, services, venue
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.upload import VideoJob, VideoView
from feltwatch_referee.table.actions import Strict

blueprint = Blueprint("videos", __name__, url_prefix="/api/videos")
_LARGEST_PIECE = 16_000_000  # bytes: twice what the page sends at a time


class NewVideo(Strict):
    """A video that is about to be sent, and its size in bytes."""

    name: Annotated[str, Field(max_length=300)]
    size: int
    game: str
    rules: HouseRules


class Stopping(Strict):
    stop: Literal[True]


@blueprint.post("")
@allow(Role.DEALER)
@typed
def begin(body: NewVideo) -> VideoView:
    game = referee().table.find_game(body.game)
    return services().audited.begin(VideoJob(body.name, body.size, game, body.rules, camera().model, venue().folder))


@blueprint.post("/<video>")
@allow(Role.DEALER, "start")
@typed
def add_piece(video: str) -> VideoView:
    request.max_content_length = _LARGEST_PIECE
    with services().audited.opened(video) as upload:
        upload.add(request.args.get("start", -1, type=int), request.get_data())
        return upload.view


@blueprint.get("/<video>")
@allow(Role.DEALER)
@typed
def progress(video: str) -> VideoView:
    with services().audited.opened(video) as upload:
        return upload.view


@blueprint.post("/<video>/stop")
@allow(Role.DEALER)
@typed
def stop(video: str, body: Stopping) -> Done:
    with services().audited.opened(video):
        services().audited.close()
    return done()


@blueprint.get("/<video>/report.html")
@allow(Role.DEALER)
def report(video: str) -> Response:
    with services().audited.opened(video) as upload:
        return download(upload.report or abort(404, "that video has no report"), "audit.html", "text/html")
