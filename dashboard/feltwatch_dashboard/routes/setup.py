"""The API for set-up: the source, its picture, advice on it, and the deck."""

from dataclasses import asdict
from typing import Literal

from flask import Blueprint, Response, abort, jsonify, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.setup_shapes import Advice, DecksView, DeviceView, WebcamView
from feltwatch_dashboard.services import camera, referee, services, venue
from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.folder import command_for
from feltwatch_vision.capture.devices import Controls, backends, has_levels
from feltwatch_vision.capture.sources import choose_source, list_cameras
from feltwatch_vision.detection.decks import Decks
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.drawing.flat_view import framing, marked_flat_view
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.quality import backs_finding, measure
from feltwatch_vision.readings import CardReport
from feltwatch_vision.tracking.tracker import Scan
from feltwatch_vision.types import Array

blueprint = Blueprint("setup", __name__, url_prefix="/api/setup")


def _refuse_in_demo() -> None:
    if venue().simulated:
        raise InputError(f"the demo keeps its simulated table: run {command_for('serve')} to use your own")


@blueprint.get("/cameras")
@allow(Role.DEALER)
@typed
def cameras() -> list[WebcamView]:
    chosen, listed = camera().choice, list_cameras(camera().controls)
    return [WebcamView(webcam.address, webcam.label, webcam == chosen) for webcam in listed]


@blueprint.get("/device")
@allow(Role.DEALER)
@typed
def device() -> DeviceView:
    driver, choice = camera().driver, camera().choice
    return DeviceView(
        kind=choice.kind if choice else None,
        has_levels=has_levels(),
        rate=driver.rate if driver and not driver.ended else None,
        ignored=driver.ignored if driver else [],
        backends=list(backends()),
        controls=camera().controls,
    )


@blueprint.post("/controls")
@allow(Role.DEALER)
@typed
def set_controls(*, controls: Controls) -> None:
    _refuse_in_demo()
    if controls.backend and controls.backend not in backends():
        raise InputError(f"the backends here are {', '.join(backends())}")
    if any(isinstance(level, int) and abs(level) > 100_000 for level in (controls.focus, controls.exposure)):
        raise InputError("focus and exposure lie within 100,000 of zero")
    camera().set_controls(controls)


@blueprint.post("/open")
@allow(Role.DEALER)
@typed
def still_open(*, open: Literal[True]) -> None:
    """Says that Tonight or the Camera page is on screen, so the cards in the picture may be a test."""
    if not venue().simulated:
        referee().intake.set_up_is_open()


@blueprint.post("/source")
@allow(Role.DEALER)
@typed
def set_source(*, source: str | None) -> None:
    """`source` is a camera's number, a stream's URL, a file's path, "phone", or None for no camera."""
    _refuse_in_demo()
    camera().use(None if source is None else choose_source(source, camera().controls), in_set_up=True)
    services().phone_port.follow_pairings()


@blueprint.get("/picture.jpg")
@allow(Role.DEALER, "small")
def picture() -> Response:
    latest = camera().latest
    if latest is None:
        return Response(status=204)
    return Response(
        camera().small_jpeg(latest) if "small" in request.args else frame_jpeg(latest.picture, 1280),
        mimetype="image/jpeg",
    )


@blueprint.get("/flat.jpg")
@allow(Role.DEALER)
def flat_picture() -> Response:
    latest = camera().latest
    if latest is None:
        return Response(status=204)
    flat = marked_flat_view(latest.picture, latest.scan, _zones(latest.scan))
    return Response(frame_jpeg(flat, 1280), mimetype="image/jpeg")


@blueprint.get("/cards")
@allow(Role.DEALER)
@typed
def cards() -> list[CardReport]:
    latest = camera().latest
    return [card.report(*latest.scan.size) for card in latest.scan.cards] if latest else []


def _zones(scan: Scan) -> dict[int, Array]:
    return referee().table.seating.zones(scan.size)


def _named_zones(scan: Scan) -> dict[str, Array]:
    names = {BOARD_ZONE: "the board"} | {seat.number: seat.name for seat in referee().table.next_opening().seats}
    return {names[number]: zone for number, zone in _zones(scan).items() if number in names}


@blueprint.get("/advice")
@allow(Role.DEALER)
@typed
def advice() -> Advice:
    latest = camera().latest
    findings = measure(latest.picture, latest.scan.cards, _named_zones(latest.scan)) if latest else []
    if latest and findings:
        findings.append(backs_finding(latest.scan))
    slanted = bool(latest and framing(latest.scan, {}) is not OVERHEAD)
    return Advice(findings, slanted, camera().looks_mirrored(), camera().flipped)


@blueprint.post("/flip")
@allow(Role.DEALER)
@typed
def flip(*, flipped: bool) -> None:
    _refuse_in_demo()
    camera().flip(flipped)


@blueprint.get("/decks")
@allow(Role.DEALER)
@typed
def decks() -> DecksView:
    folder = venue().folder
    return DecksView(Decks(folder).names() if folder else [], camera().model)


@blueprint.post("/deck")
@allow(Role.DEALER)
@typed
def choose_deck(*, deck: str | None) -> None:
    """`deck` is a taught deck's name, or None for the shipped model."""
    camera().set_model(ModelChoice(deck=deck))


@blueprint.get("/layout.json")
@allow(Role.DEALER)
def download_layout() -> Response:
    layout = referee().table.seating.as_layout() or abort(404, "the seats and the board have not been seen yet")
    response = jsonify(asdict(layout))
    response.headers["Content-Disposition"] = "attachment; filename=layout.json"
    return response


@blueprint.post("/done")
@allow(Role.DEALER)
@typed
def finish_set_up(*, trial: bool) -> None:
    """With `trial`, the cards now on the table were a test and open no hand."""
    if trial and (latest := camera().latest):
        referee().intake.disregard([card.card for card in latest.scan.cards])
    camera().finish_set_up()
    referee().table.status.report_trouble("moved", None)
