"""The API for auditing an uploaded photo. Nothing of it is stored."""

import io
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import download, typed, uploaded_picture
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import camera, referee, venue
from feltwatch_referee.audit.corrections import Correction
from feltwatch_referee.audit.photo import PhotoAudit, PhotoView
from feltwatch_vision.capture.photos import decode_photo
from feltwatch_vision.drawing.jpegs import card_jpeg, frame_jpeg

blueprint = Blueprint("photos", __name__, url_prefix="/api/photos")
_MOST_PHOTOS = 3  # photos kept in memory, each up to 50 MB
_open: OrderedDict[str, PhotoAudit] = OrderedDict()
photo_lock = threading.Lock()  # also keeps two huge photos from being decoded at once


@contextmanager
def _opened(photo: str) -> Iterator[PhotoAudit]:
    with photo_lock:
        yield _open.get(photo) or abort(404, "that photo is no longer open: choose it again")


@blueprint.post("")
@allow(Role.DEALER, "game", "name")
@typed
def upload() -> PhotoView:
    game, (name, content) = referee().table.find_game(request.args.get("game", "")), uploaded_picture()
    with venue().changes.lock:
        games = venue().books.session().games
    with photo_lock:
        picture, photo = decode_photo(io.BytesIO(content), name), secrets.token_hex(8)
        _open[photo] = PhotoAudit(picture, camera().model.load(venue().folder), game)
        _open[photo].house_games = games
        if len(_open) > _MOST_PHOTOS:
            _open.popitem(last=False)
        return _open[photo].view(photo)


@blueprint.post("/<photo>")
@allow(Role.DEALER)
@typed
def correct(photo: str, body: Correction) -> PhotoView:
    with _opened(photo) as audit:
        body.apply(audit)
        return audit.view(photo)


@blueprint.get("/<photo>/picture.jpg")
@allow(Role.DEALER)
def picture(photo: str) -> Response:
    with _opened(photo) as audit:
        return Response(frame_jpeg(audit.picture, 2000, 85), mimetype="image/jpeg")


@blueprint.get("/<photo>/annotated.jpg")
@allow(Role.DEALER)
def annotated(photo: str) -> Response:
    with _opened(photo) as audit:
        return download(frame_jpeg(audit.annotated(), 2400, 88), "audit.jpg", "image/jpeg")


@blueprint.get("/<photo>/cards/<int:index>.jpg")
@allow(Role.DEALER)
def card(photo: str, index: int) -> Response:
    with _opened(photo) as audit:
        seen = audit.card(index).seen or abort(404, "that card was typed in")
        return Response(card_jpeg(audit.picture, seen), mimetype="image/jpeg")
