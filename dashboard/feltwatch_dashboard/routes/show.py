"""The API for the show's title, colours and pictures."""

import io
from typing import Annotated

from flask import Blueprint, Response, abort, g
from pydantic import Field

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import Done, done, number_asked, typed, uploaded_picture
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import venue
from feltwatch_referee.broadcast.branding import BrandingEditor
from feltwatch_referee.table.actions import Id, Strict

blueprint = Blueprint("show", __name__)
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class BrandingChange(Strict):
    title: str
    accent: Colour
    backdrop: Colour


class PictureRemoval(Strict):
    """The picture to take away: a player's, or with none the logo."""

    player: Id | None


def _art(name: str) -> Response:
    webp = BrandingEditor(venue()).picture(name) or abort(404, "there is no such picture")
    g.never_changes = True
    return Response(webp, mimetype="image/webp")


@blueprint.get("/api/art/<name>.webp")
@allow(Role.VIEWER)
def art(name: str) -> Response:
    return _art(name)


@blueprint.get("/overlay/art/<name>.webp")
@allow(Role.STREAM)
def art_for_a_stream(name: str) -> Response:
    return _art(name)


@blueprint.post("/api/show")
@allow(Role.DEALER)
@typed
def set_branding(body: BrandingChange) -> Done:
    BrandingEditor(venue()).set_words(body.title, body.accent, body.backdrop)
    return done()


@blueprint.post("/api/show/picture")
@allow(Role.DEALER, "name", "player")
@typed
def set_picture() -> Done:
    """A player's, or with none the logo."""
    name, content = uploaded_picture()
    BrandingEditor(venue()).set_picture(number_asked("player"), io.BytesIO(content), name)
    return done()


@blueprint.post("/api/show/no-picture")
@allow(Role.DEALER)
@typed
def remove_picture(body: PictureRemoval) -> Done:
    BrandingEditor(venue()).set_picture(body.player, None)
    return done()
