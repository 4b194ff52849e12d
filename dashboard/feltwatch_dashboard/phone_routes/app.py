"""What the phones' port serves: the camera's own app, and the dashboard, which refuses while phones are off."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, jsonify, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from feltwatch_dashboard.connections import LARGEST_REQUEST
from feltwatch_dashboard.phone_routes import camera
from feltwatch_dashboard.services import Services
from feltwatch_engine.errors import InputError
from feltwatch_referee.venue.pairings import PostTaken, Unpaired
from feltwatch_vision.capture.phone import TooFrequent

_SCRIPTS = ("pages/camera", *(f"lib/{name}" for name in ("dom", "lens", "paired")))
_FILES = ("icon.svg", "css/base.css", "css/camera.css", *(f"js/{name}.js" for name in _SCRIPTS))
_CAMERAS_OWN = ("/camera", "/picture", *(f"/static/{file}" for file in _FILES))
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
    app.after_request(_add_headers)
    app.register_error_handler(InputError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    return app


def beside_the_dashboard(dashboard: Flask, services: Services) -> WSGIApplication:
    cameras = create_phone_app(services)

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (cameras if environ["PATH_INFO"] in _CAMERAS_OWN else dashboard)(environ, start_response)

    return dispatch
