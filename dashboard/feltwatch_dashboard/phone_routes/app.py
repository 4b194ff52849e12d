"""The app factory for the phones' port."""

from flask import Flask, Response, abort, jsonify, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from feltwatch_dashboard.connections import LARGEST_REQUEST
from feltwatch_dashboard.phone_routes import camera, seat
from feltwatch_dashboard.services import Services
from feltwatch_engine.errors import InputError
from feltwatch_referee.venue.pairings import PostTaken, Unpaired
from feltwatch_vision.capture.phone import TooFrequent

_STYLES = ("base", "camera", "cards", "seat", "splits")
_SCRIPTS = (
    *(f"pages/{name}" for name in ("camera", "seat")),
    *(f"lib/{name}" for name in ("api", "dom", "lens", "money", "paired", "scanner")),
    *(f"components/{name}" for name in ("cards", "own_cards", "own_turn", "picker", "ranked_split")),
)
_FILES = ("icon.svg", *(f"css/{name}.css" for name in _STYLES), *(f"js/{name}.js" for name in _SCRIPTS))
_STATUSES: dict[type, int] = {Unpaired: 403, PostTaken: 409, TooFrequent: 429}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _refusal(error: InputError | HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        return jsonify(error=f"that is over the limit of {(request.max_content_length or 0) / 10**6:g} MB"), 413
    if isinstance(error, HTTPException):
        return jsonify(error=error.description), error.code or 500
    return jsonify(error=str(error)), _STATUSES.get(type(error), 400)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def create_phone_app(services: Services) -> Flask:
    app = Flask("feltwatch_dashboard", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"], app.extensions["feltwatch"] = LARGEST_REQUEST, services

    @app.get("/static/<path:filename>")
    def static(filename: str) -> Response:
        return send_from_directory("static", filename) if filename in _FILES else abort(404)

    app.register_blueprint(camera.blueprint)
    app.register_blueprint(seat.blueprint)
    app.after_request(_add_headers)
    app.register_error_handler(InputError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    return app
