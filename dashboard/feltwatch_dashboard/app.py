"""The app factory."""

import mimetypes
import sqlite3
import time
from contextlib import suppress

from flask import Flask, g, jsonify, render_template, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, InternalServerError

from feltwatch_dashboard import access
from feltwatch_dashboard.connections import LARGEST_REQUEST
from feltwatch_dashboard.exchange import Refusal
from feltwatch_dashboard.keys import Keys
from feltwatch_dashboard.phone_port.port import PhonePort
from feltwatch_dashboard.phone_routes.app import create_phone_app
from feltwatch_dashboard.routes import (
    clips,
    history,
    money,
    pages,
    pairing,
    phones,
    photos,
    setup,
    show,
    splits,
    stream,
    table,
    videos,
)
from feltwatch_dashboard.services import Services
from feltwatch_engine.errors import InputError
from feltwatch_referee.audit.upload import AuditedVideo
from feltwatch_referee.broadcast.broadcast import Broadcast
from feltwatch_referee.broadcast.delay import Clock
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.cameras.seat_phones import SeatPhones
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import database


def _refusal(error: InputError | HTTPException) -> ResponseReturnValue:
    message, status = (error.description, error.code or 500) if isinstance(error, HTTPException) else (str(error), 400)
    if request.path.startswith("/api/"):
        wait = getattr(error, "retry_after", None)
        return jsonify(Refusal(message or "")), status, {"Retry-After": str(wait)} if wait else {}
    if status == 403 and request.endpoint == "pages.overlay" and g.get("is_for_a_stream"):
        with suppress(InputError):  # the page says why itself, without covering the scene, and goes on trying
            return pages.overlay(), status
    return render_template("join.html" if g.get("should_join") else "refusal.html", message=message), status


def create_app(
    referee: Referee, camera: Camera, lan: bool = False, phone_port: int = 0, clock: Clock = time.monotonic
) -> Flask:
    # Windows' registry may call these plain text, and browsers then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = False  # seats are listed from the left of the button
    broadcast, keys = Broadcast(referee, camera.feed, clock), Keys(referee.settings.keys)
    seats = SeatPhones(referee, camera, broadcast.hole_cards)
    port = PhonePort(referee, camera, seats, lambda: create_phone_app(app.extensions["feltwatch"]), phone_port)
    app.extensions["feltwatch"] = Services(
        referee, camera, broadcast, keys, seats, port, AuditedVideo(referee.folder), lan
    )
    access.guard(app)
    for area in (pages, table, history, clips, photos, videos, money, splits, setup, pairing, stream, show, phones):
        app.register_blueprint(area.blueprint)
    app.register_error_handler(InputError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(sqlite3.Error, lambda error: _refusal(InternalServerError(database.explain(error))))
    return app
