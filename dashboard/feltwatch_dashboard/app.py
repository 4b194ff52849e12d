"""The app factory."""

import mimetypes
import sqlite3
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
from feltwatch_dashboard.phone_routes.app import beside_the_dashboard
from feltwatch_dashboard.routes import (
    chips,
    clips,
    data,
    guide,
    history,
    money,
    pages,
    pairing,
    past_nights,
    phones,
    photos,
    players,
    seat,
    setup,
    share,
    show,
    splits,
    stream,
    table,
    tonight,
    tournament,
    videos,
)
from feltwatch_dashboard.services import Services
from feltwatch_dashboard.switch import PhonesSwitch
from feltwatch_dashboard.table_addresses import with_table_addresses
from feltwatch_engine.errors import InputError
from feltwatch_referee.audit.upload import AuditedVideo
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import database
from feltwatch_referee.venue.phones import Phones


def _refusal(error: InputError | HTTPException) -> ResponseReturnValue:
    message, status = (error.description, error.code or 500) if isinstance(error, HTTPException) else (str(error), 400)
    if request.path.startswith(("/api/", "/seat/")):
        wait = getattr(error, "retry_after", None)
        return jsonify(Refusal(message or "")), status, {"Retry-After": str(wait)} if wait else {}
    if status == 403 and request.endpoint == "pages.overlay" and g.get("is_for_a_stream"):
        with suppress(InputError):  # the page says why itself, without covering the scene, and goes on trying
            return pages.overlay(), status
    if g.get("should_join"):
        return render_template("join.html"), status
    return render_template("refusal.html", message=message, root=""), status  # its own table may have been closed


def create_app(*referees: Referee, lan: bool = False, phone_port: int = 0) -> Flask:
    """Serves the venue of these referees. Any other table gets one when it is first asked for."""
    # Windows' registry may call these plain text, and browsers then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = False  # seats are listed from the left of the button
    venue, served = referees[0].venue, dict[int, Referee]()
    keys = Keys(venue.settings.keys)
    port = PhonePort(venue, served, lambda: beside_the_dashboard(app, services), phone_port)
    switch = PhonesSwitch(keys, port, lan)
    services: Services = Services(venue, served, keys, port, AuditedVideo(venue.folder), switch, Phones(venue))
    for referee in referees:
        services.serve(referee)
    app.extensions["feltwatch"] = services
    app.wsgi_app = with_table_addresses(app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.context_processor(lambda: {"root": request.script_root})
    access.guard(app)
    playing = (pages, tonight, table, history, clips, photos, chips, videos, money, players, splits, tournament)
    for area in (*playing, setup, pairing, stream, show, share, phones, seat, data, guide, past_nights):
        app.register_blueprint(area.blueprint)
    app.register_error_handler(InputError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(sqlite3.Error, lambda error: _refusal(InternalServerError(database.explain(error))))
    return app
