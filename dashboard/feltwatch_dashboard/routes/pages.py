"""The pages. Each is a template that its script fills from the API."""

from functools import partial

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from feltwatch_dashboard.access import allow, role
from feltwatch_dashboard.exchange import ID
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.overlay_options import OPTIONS, PARTS, options_in, read_options
from feltwatch_dashboard.services import referee, venue
from feltwatch_dashboard.table_addresses import table_root
from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.branding import LONGEST_TITLE
from feltwatch_referee.broadcast.broadcast import LONGEST_DELAY
from feltwatch_referee.venue.night_start import has_started

blueprint = Blueprint("pages", __name__)
# These pages need no values. Each has one name for its address, its endpoint and its template.
_PLAIN_PAGES = {
    Role.DEALER: ("help", "history", "phones", "season", "splits", "tonight"),
    Role.VIEWER: ("ledger", "tv"),
    Role.STRANGER: ("join",),
}
for needed, names in _PLAIN_PAGES.items():
    for name in names:
        blueprint.add_url_rule(f"/{name}", name, allow(needed)(partial(render_template, f"{name}.html")))


def _at_its_own_table(template: str, hand: int) -> ResponseReturnValue:
    """A hand's page is under its own table's address while that table is open, so that it shows that table's seats."""
    try:
        table = referee().archive.evidence(hand).row.table
    except InputError as error:
        abort(404, str(error))
    if table != referee().table.number and table in referee().snapshots.dealer().tables:
        return redirect(table_root(table) + request.path)
    return render_template(template, hand=hand)


@blueprint.get("/")
@allow(Role.STRANGER)
def dealer() -> ResponseReturnValue:
    if role() is not Role.DEALER:
        return redirect(url_for("pages.tv" if role() is Role.VIEWER else "pages.join"))
    if not has_started(referee().table):
        return redirect(url_for("pages.tonight"))
    return render_template("dealer.html", hand=None)


@blueprint.get(f"/hands/<{ID}:hand>")
@allow(Role.DEALER)
def hand(hand: int) -> ResponseReturnValue:
    return _at_its_own_table("dealer.html", hand)


@blueprint.get(f"/history/<{ID}:hand>")
@allow(Role.DEALER)
def replay(hand: int) -> ResponseReturnValue:
    return _at_its_own_table("replay.html", hand)


@blueprint.get(f"/players/<{ID}:player>")
@allow(Role.DEALER)
def player(player: int) -> ResponseReturnValue:
    if player not in venue().books.people:
        abort(404, "there is no such player")
    return render_template("player.html", player=player)


@blueprint.get("/setup")
@allow(Role.DEALER)
def setup() -> ResponseReturnValue:
    return render_template("setup.html", started=has_started(referee().table))


@blueprint.get("/audit")
@allow(Role.DEALER)
def audit() -> ResponseReturnValue:
    with venue().changes.lock:
        games, chosen = venue().books.session().games, referee().table.next_game.key
    return render_template("audit.html", games=games, chosen=chosen)


@blueprint.get("/overlay")
@allow(Role.STREAM, *OPTIONS)
def overlay() -> str:
    saved = venue().settings.look.get()
    options = read_options(options_in(request.args), saved)
    return render_template("overlay.html", options=options.model_dump_json(), saved=saved if options.look else None)


@blueprint.get("/stream")
@allow(Role.DEALER)
def stream() -> ResponseReturnValue:
    return render_template("stream.html", parts=PARTS, longest_delay=LONGEST_DELAY, longest_title=LONGEST_TITLE)
