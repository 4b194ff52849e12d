"""The API for set-up: the source, its picture, advice on it, the deck and the zones."""

from dataclasses import asdict

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import TypeAdapter

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import done, field, validated
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import camera, referee
from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.devices import Controls, backends
from feltwatch_vision.capture.sources import choose_source, list_cameras
from feltwatch_vision.drawing.flat_view import framing, marked_flat_view
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.layout.proposal import propose_layout
from feltwatch_vision.layout.zones import parse_layout
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.quality import measure
from feltwatch_vision.reading.decks import Decks
from feltwatch_vision.reading.models import ModelChoice
from feltwatch_vision.tracking.tracker import Scan
from feltwatch_vision.types import Array

blueprint = Blueprint("setup", __name__, url_prefix="/api/setup")


def _refuse_in_demo() -> None:
    if referee().simulated:
        raise InputError("the demo keeps its simulated table: run `feltwatch serve` to use your own")


@blueprint.get("/cameras")
@allow(Role.DEALER)
def cameras() -> Response:
    chosen, listed = camera().choice, list_cameras(camera().controls)
    return jsonify([{"number": c.address, "name": c.label, "chosen": c == chosen} for c in listed])


@blueprint.get("/device")
@allow(Role.DEALER)
def device() -> Response:
    capture, choice = camera().driver, camera().choice
    return jsonify(
        webcam=bool(choice and choice.kind == "camera"),
        rate=capture.rate if capture and not capture.ended else None,
        ignored=capture.ignored if capture else [],
        backends=list(backends()),
        controls=asdict(camera().controls),
    )


@blueprint.post("/controls")
@allow(Role.DEALER)
def set_controls() -> Response:
    _refuse_in_demo()
    controls = validated(TypeAdapter(Controls), field("controls", dict))
    if controls.backend and controls.backend not in backends():
        raise InputError(f"the backends here are {', '.join(backends())}")
    if any(isinstance(level, int) and abs(level) > 100_000 for level in (controls.focus, controls.exposure)):
        raise InputError("focus and exposure lie within 100,000 of zero")
    camera().set_controls(controls)
    return done()


@blueprint.post("/source")
@allow(Role.DEALER)
def source() -> Response:
    _refuse_in_demo()
    text = field("source", (str, type(None)))
    camera().use(None if text is None else choose_source(text, camera().controls))
    return done()


@blueprint.get("/picture.jpg")
@allow(Role.DEALER)
def picture() -> Response:
    latest = camera().latest
    if latest is None:
        return Response(status=204)
    return Response(frame_jpeg(latest.picture, 480 if "small" in request.args else 1280), mimetype="image/jpeg")


@blueprint.get("/flat.jpg")
@allow(Role.DEALER)
def flat_picture() -> Response:
    latest = camera().latest
    if latest is None:
        return Response(status=204)
    return Response(frame_jpeg(marked_flat_view(latest.picture, latest.scan), 1280), mimetype="image/jpeg")


@blueprint.get("/cards")
@allow(Role.DEALER)
def cards() -> Response:
    latest = camera().latest
    return jsonify([card.to_json(*latest.scan.size) for card in latest.scan.cards] if latest else [])


def _named_zones(scan: Scan) -> dict[str, Array]:
    layout = referee().table.layout
    return (
        dict(zip(["the board", *(seat.name for seat in layout.seats)], scan.polygons, strict=False)) if layout else {}
    )


@blueprint.get("/advice")
@allow(Role.DEALER)
def advice() -> Response:
    latest = camera().latest
    findings = measure(latest.picture, latest.scan.cards, _named_zones(latest.scan)) if latest else []
    slanted = bool(latest and framing(latest.scan) is not OVERHEAD)
    mirror = {"mirrored": camera().looks_mirrored(), "flipped": camera().flipped}
    return jsonify(findings=[asdict(finding) for finding in findings], slanted=slanted, **mirror)


@blueprint.post("/flip")
@allow(Role.DEALER)
def flip() -> Response:
    _refuse_in_demo()
    camera().flip(field("flipped", bool))
    return done()


@blueprint.get("/decks")
@allow(Role.DEALER)
def decks() -> Response:
    folder = referee().folder
    return jsonify(names=Decks(folder).names() if folder else [], **asdict(camera().model))


@blueprint.post("/deck")
@allow(Role.DEALER)
def choose_deck() -> Response:
    camera().set_model(ModelChoice(deck=field("deck", (str, type(None)))))
    return done()


@blueprint.get("/proposal")
@allow(Role.DEALER)
def proposal() -> Response:
    latest = camera().latest
    seen, size = (latest.scan.cards, latest.scan.size) if latest else ([], (1, 1))
    return jsonify(propose_layout(request.args.get("seats", 0, type=int), seen, size).to_json())


@blueprint.get("/layout.json")
@allow(Role.DEALER)
def download_layout() -> Response:
    layout = referee().table.layout or abort(404, "no zones have been saved yet")
    response = jsonify(layout.to_json())
    response.headers["Content-Disposition"] = "attachment; filename=layout.json"
    return response


@blueprint.post("/layout")
@allow(Role.DEALER)
def save_layout() -> Response:
    layout, latest = parse_layout(field("layout", dict)), camera().latest
    if layout != referee().table.layout:
        _refuse_in_demo()
    if field("trial", bool) and latest:
        referee().intake.disregard([card.card for card in latest.scan.cards])
    if layout != referee().table.layout:
        camera().set_layout(layout)
    referee().status.report_trouble("moved", None)
    return done()
