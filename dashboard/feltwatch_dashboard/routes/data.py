"""Downloading all that Feltwatch keeps, and opening such a download."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from flask import Blueprint, Response, abort, current_app, render_template, request
from flask.blueprints import BlueprintSetupState
from pydantic import Field

from feltwatch_dashboard.access import allow, is_host_machine
from feltwatch_dashboard.connections import CONNECTION
from feltwatch_dashboard.exchange import typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import services, venue
from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.contents import Contents, contents_of
from feltwatch_referee.storage.download import write_download
from feltwatch_referee.storage.replacing import Arrival, Replaced, Replacing, cause_of
from feltwatch_referee.storage.unpacking import LARGEST_DOWNLOAD
from feltwatch_referee.venue.venue import Venue

blueprint = Blueprint("data", __name__)
_LARGEST_CHUNK = 16_000_000  # bytes: twice what the page sends at a time
_PATIENCE = 600.0  # seconds for which a browser may leave a download unread, as it asks where to save it


@dataclass(frozen=True)
class DataView:
    """What is `here`, any download that is being opened, and what earlier ones `replaced`.

    While it `is_reopening`, all this is about to change.
    """

    here: Contents
    arrival: Arrival | None
    arrival_has_all_here: bool
    replaced: list[Replaced]
    is_reopening: bool


def _try_opening(folder: Path) -> None:
    Venue(folder).close()


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    served: Venue = state.app.extensions["feltwatch"].venue
    if served.folder:
        replacing = served.until_closed.enter_context(closing(Replacing(served.folder, _try_opening)))
        state.app.extensions["feltwatch.replacing"] = replacing


@blueprint.before_request
def _only_for_the_host() -> None:
    if request.endpoint != "data.page" and not is_host_machine():
        abort(403, "only the laptop that runs Feltwatch may download its data, or replace it")


def _folder() -> Path:
    if (folder := venue().folder) is None:
        raise InputError("this Feltwatch keeps no data")
    return folder


def _replacing() -> Replacing:
    if venue().folder is None or (request.method == "POST" and venue().simulated):
        raise InputError("the demo keeps no data: start Feltwatch itself")
    if request.method == "POST" and services().reopen.is_set():
        raise InputError("other data is being put in place: wait a moment")
    found: Replacing = current_app.extensions["feltwatch.replacing"]
    return found


@blueprint.get("/data")
@allow(Role.DEALER)
def page() -> str:
    limit = LARGEST_DOWNLOAD // 10**9
    return render_template("data.html", is_host=is_host_machine(), venue=venue(), gigabytes=limit)


@blueprint.get("/data/everything.zip")
@allow(Role.DEALER)
def everything() -> Response:
    """It is not under /api, so that a browser that follows the link shows a refusal as a page."""
    venue().changes.keep_in_place()
    pieces = write_download(_folder())
    try:
        first = next(pieces)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"The download could not be made: {cause_of(error)}.") from None
    if connection := request.environ.get(CONNECTION):
        connection.patience = _PATIENCE
    response = Response(chain([first], pieces), mimetype="application/zip")
    response.headers["Content-Disposition"] = f"attachment; filename=feltwatch-everything-{date.today()}.zip"
    response.call_on_close(pieces.close)
    return response


@blueprint.get("/api/data")
@allow(Role.DEALER)
@typed
def overview() -> DataView:
    replacing = _replacing()
    held = contents_of(_folder()), replacing.arrival, replacing.has_all_that_is_here(), replacing.replaced()
    return DataView(*held, services().reopen.is_set())


@blueprint.post("/api/data/arrivals")
@allow(Role.DEALER)
@typed
def begin_arrival(*, name: Annotated[str, Field(max_length=300)], size: int) -> Arrival:
    """Announces a file of `size` bytes, which is then sent in chunks."""
    return _replacing().begin(name, size)


@blueprint.post("/api/data/arrivals/<arrival>")
@allow(Role.DEALER, "start")
@typed
def add_to_arrival(arrival: str) -> Arrival:
    request.max_content_length = _LARGEST_CHUNK
    return _replacing().add(arrival, request.args.get("start", -1, type=int), request.get_data())


@blueprint.get("/api/data/arrival")
@allow(Role.DEALER)
@typed
def arrival_so_far() -> Arrival:
    return _replacing().arrival or abort(404, "that file is no longer being opened: choose it again")


@blueprint.post("/api/data/arrivals/<arrival>/decide")
@allow(Role.DEALER)
@typed
def decide_on_arrival(arrival: str, *, do: Literal["use", "drop"]) -> None:
    if do == "drop":
        _replacing().drop(arrival)
    else:
        _replacing().accept(arrival)
        services().reopen.set()


@blueprint.post("/api/data/replaced")
@allow(Role.DEALER)
@typed
def decide_on_replaced(*, replaced: Annotated[int, Field(ge=0, lt=2**53)], do: Literal["bring-back", "delete"]) -> None:
    if do == "delete":
        _replacing().delete(replaced)
    else:
        _replacing().bring_back(replaced)
        services().reopen.set()
