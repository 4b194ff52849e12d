"""The pages. Each is a frame that its script fills from the API."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dashboard.access import Role, allow
from dashboard.services import referee
from engine.errors import InputError

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
@allow(Role.DEALER)
def dealer() -> ResponseReturnValue:
    if not referee().table().seats:
        return redirect(url_for("pages.setup"))
    return render_template("dealer.html", hand=None)


@blueprint.get("/hands/<int(max=1000000000):hand>")
@allow(Role.DEALER)
def hand(hand: int) -> ResponseReturnValue:
    try:
        referee().hand_snapshot(hand)
    except InputError as error:
        abort(404, str(error))
    return render_template("dealer.html", hand=hand)


@blueprint.get("/tv")
@allow(Role.VIEWER)
def tv() -> ResponseReturnValue:
    return render_template("tv.html")


@blueprint.get("/history")
@allow(Role.DEALER)
def history() -> ResponseReturnValue:
    return render_template("history.html")


@blueprint.get("/ledger")
@allow(Role.DEALER)
def ledger() -> ResponseReturnValue:
    return render_template("ledger.html")


@blueprint.get("/setup")
@allow(Role.DEALER)
def setup() -> ResponseReturnValue:
    return render_template("setup.html")
