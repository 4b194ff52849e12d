"""The API for streaming: the overlay's state, the table picture, and the file for OBS."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np
from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for

from feltwatch_dashboard.access import allow, is_private
from feltwatch_dashboard.exchange import download, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.overlay_options import OPTIONS, options_in, read_options
from feltwatch_dashboard.routes.phones import encrypted_origins, lan_origins
from feltwatch_dashboard.services import camera, referee, services, venue
from feltwatch_referee.broadcast.broadcast import DelayReport
from feltwatch_referee.broadcast.overlay import OverlayState
from feltwatch_referee.broadcast.picture import PictureFeed, PictureStyle
from feltwatch_referee.venue.settings import Branding
from feltwatch_vision.drawing.jpegs import frame_jpeg

blueprint = Blueprint("stream", __name__)
MOST_STREAMS = 4  # at once; each holds one of the server's threads
_streams = threading.BoundedSemaphore(MOST_STREAMS)
_CHECK_EVERY = 0.015  # seconds between checks for a new frame: a quarter of the shortest gap between frames
_REPEAT_AFTER = 1.0  # seconds after which a frame is sent again, to find out whether the player has disconnected


@dataclass(frozen=True)
class StreamView:
    """What the Stream page needs beyond the dealer's state. `phones` is how many players have one."""

    look: dict[str, str]
    branding: Branding
    delay: DelayReport
    phones: int


@blueprint.get("/api/stream")
@allow(Role.DEALER)
@typed
def stream_view() -> StreamView:
    look, branding = venue().settings.look.get(), referee().snapshots.public().show
    players = (phone.player for phone in services().phones.known() if phone.player)
    phones = sum(referee().seat_phones.table_of(player) == referee().table.number for player in players)
    return StreamView(look, branding, referee().broadcast.report(), phones)


@blueprint.post("/api/stream/look")
@allow(Role.DEALER)
@typed
def set_look(*, look: dict[str, str]) -> None:
    """Remembers the overlay options that were last chosen on the Stream page."""
    read_options(look)
    venue().settings.look.set(look)


@blueprint.get("/api/overlay")
@allow(Role.STREAM, *OPTIONS)
@typed
def overlay_state() -> OverlayState | None:
    options = read_options(options_in(request.args))
    state = referee().broadcast.state(options.hold, options.sample, face_down=not is_private())
    return None if request.args.get("since") == state.revision else state


@blueprint.get("/overlay/<any(clean, annotated, flat):style>.jpg")
@allow(Role.STREAM)
def picture(style: PictureStyle) -> Response:
    number, spooled = camera().feed.frame(style) or abort(404, "there is no picture just now")
    if request.args.get("since") == str(number):
        return jsonify(None)
    return Response(spooled.read(), mimetype="image/jpeg", headers={"Frame": str(number)})


def _motion_jpeg(feed: PictureFeed, style: PictureStyle, allowed: Callable[[], bool]) -> Iterator[bytes]:
    """The parts of an MJPEG stream.

    Something is written every second, since only a write shows that the program playing it has gone.
    """
    blank, sent, sent_at = frame_jpeg(np.zeros((1080, 1920, 3), np.uint8), 1920), None, 0.0
    while allowed() and not feed.closed:
        number, spooled = feed.frame(style) or (0, None)
        if number != sent or time.monotonic() - sent_at > _REPEAT_AFTER:
            sent, sent_at, jpeg = number, time.monotonic(), spooled.read() if spooled else blank
            yield b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
        time.sleep(_CHECK_EVERY)


@blueprint.get("/overlay/<any(clean, annotated, flat):style>.mjpg")
@allow(Role.STREAM)
def picture_stream(style: PictureStyle) -> Response:
    if not _streams.acquire(blocking=False):
        abort(503, f"{MOST_STREAMS} programs are already playing the picture: close one")
    keys, key = services().keys, services().keys.key(Role.STREAM)
    frames = _motion_jpeg(camera().feed, style, lambda: keys.key(Role.STREAM) == key)
    answer = Response(frames, mimetype="multipart/x-mixed-replace; boundary=frame")
    answer.call_on_close(_streams.release)
    return answer


@blueprint.get("/api/stream/obs.html")
@allow(Role.DEALER, "root", *OPTIONS)
def file_for_obs() -> Response:
    """It follows the look on the Stream page, but for any option that is given here."""
    read_options(query := {"look": "saved"} | options_in(request.args))
    chosen = request.args.get("root", "")
    origin = chosen if chosen in (*lan_origins(), *encrypted_origins()) else request.host_url.rstrip("/")
    query["key"] = services().keys.key(Role.STREAM)
    address = f"{origin}{url_for('pages.overlay')}?{urlencode(query, safe=',')}"
    name = f"overlay{request.script_root.replace('/tables/', '-table-')}.html"
    return download(render_template("obs.html", address=address), name, "text/html")


@blueprint.get("/overlay/worker.js")
@allow(Role.STREAM)
def overlay_worker() -> Response:
    script = render_template("overlay_worker.js")
    return Response(script, mimetype="text/javascript", headers={"Service-Worker-Allowed": url_for("pages.overlay")})


@blueprint.post("/api/stream/delay")
@allow(Role.DEALER)
@typed
def set_delay(*, delay: float) -> None:
    referee().broadcast.change(delay=delay)


@blueprint.post("/api/stream/hidden")
@allow(Role.DEALER)
@typed
def set_hidden(*, hidden: bool) -> None:
    referee().broadcast.change(hidden=hidden)


@blueprint.post("/api/stream/money")
@allow(Role.DEALER)
@typed
def set_money(*, money: bool) -> None:
    referee().broadcast.change(money=money)
