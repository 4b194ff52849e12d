"""The pages. Each is a frame that its script fills from the API."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from feltwatch_dashboard.access import allow, role
from feltwatch_dashboard.exchange import ID
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.overlay_options import OPTIONS, PARTS, options_in, read_options
from feltwatch_dashboard.services import camera, referee, venue
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import find_game
from feltwatch_referee.broadcast.branding import LONGEST_TITLE
from feltwatch_referee.broadcast.broadcast import LONGEST_DELAY

blueprint = Blueprint("pages", __name__)


def _known(hand: int) -> int:
    try:
        return referee().archive.evidence(hand).row.id
    except InputError as error:
        abort(404, str(error))


@blueprint.get("/")
@allow(Role.STRANGER)
def dealer() -> ResponseReturnValue:
    if role() is not Role.DEALER:
        return redirect(url_for("pages.tv" if role() is Role.VIEWER else "pages.join"))
    if not (referee().table.next_opening().seats or camera().choice):
        return redirect(url_for("pages.setup"))
    return render_template("dealer.html", hand=None)


@blueprint.get(f"/hands/<{ID}:hand>")
@allow(Role.DEALER)
def hand(hand: int) -> ResponseReturnValue:
    return render_template("dealer.html", hand=_known(hand))


@blueprint.get(f"/history/<{ID}:hand>")
@allow(Role.DEALER)
def replay(hand: int) -> ResponseReturnValue:
    return render_template("replay.html", hand=_known(hand))


@blueprint.get("/audit")
@allow(Role.DEALER)
def audit() -> ResponseReturnValue:
    return render_template(
        "audit.html", games=venue().books.session().games, chosen=find_game(referee().table.next_opening().game).key
    )


@blueprint.get("/splits")
@allow(Role.DEALER)
def splits() -> ResponseReturnValue:
    return render_template("splits.html")


@blueprint.get("/tv")
@allow(Role.VIEWER)
def tv() -> ResponseReturnValue:
    return render_template("tv.html")


@blueprint.get("/history")
@allow(Role.DEALER)
def history() -> ResponseReturnValue:
    return render_template("history.html")


@blueprint.get("/ledger")
@allow(Role.VIEWER)
def ledger() -> ResponseReturnValue:
    return render_template("ledger.html")


@blueprint.get("/season")
@allow(Role.DEALER)
def season() -> ResponseReturnValue:
    return render_template("season.html")


@blueprint.get("/setup")
@allow(Role.DEALER)
def setup() -> ResponseReturnValue:
    return render_template("setup.html")


@blueprint.get("/overlay")
@allow(Role.STREAM, *OPTIONS)
def overlay() -> str:
    return render_template("overlay.html", options=read_options(options_in(request.args)).model_dump_json())


@blueprint.get("/stream")
@allow(Role.DEALER)
def stream() -> ResponseReturnValue:
    return render_template("stream.html", parts=PARTS, longest_delay=LONGEST_DELAY, longest_title=LONGEST_TITLE)


@blueprint.get("/phones")
@allow(Role.DEALER)
def phones() -> ResponseReturnValue:
    return render_template("phones.html")


@blueprint.get("/join")
@allow(Role.STRANGER)
def join() -> ResponseReturnValue:
    return render_template("join.html")
