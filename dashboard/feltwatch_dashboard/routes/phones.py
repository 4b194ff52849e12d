"""The API that lets other devices in: joining, the codes to show, and new ones."""

import io

import segno
from flask import Blueprint, Response, abort, jsonify, request

from feltwatch_dashboard.access import COOKIE, allow
from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.exchange import done, field
from feltwatch_dashboard.keys import KEYED, Role
from feltwatch_dashboard.services import services

blueprint = Blueprint("phones", __name__, url_prefix="/api")
_REMEMBERED_FOR = 90 * 24 * 3600  # seconds


def lan_roots() -> list[str]:
    return [f"http://{address}:{request.environ['SERVER_PORT']}" for address in lan_addresses() if services().lan]


@blueprint.post("/join")
@allow(Role.STRANGER)
def join() -> Response:
    role = services().keys.redeem(field("code", str), request.remote_addr or "")
    answer = jsonify(role=role.value)
    answer.set_cookie(COOKIE, services().keys.key(role), _REMEMBERED_FOR, httponly=True, samesite="Lax")
    return answer


@blueprint.get("/keys")
@allow(Role.DEALER)
def keys() -> Response:
    known = services().keys
    return jsonify(roots=lan_roots(), code=known.code, **{role.value: known.key(role) for role in KEYED})


@blueprint.post("/keys")
@allow(Role.DEALER)
def renew() -> Response:
    named = field("renew", str)
    services().keys.renew(*[role for role in KEYED if role.value == named] or abort(400, "there is no such key"))
    return done()


@blueprint.get("/keys/<any(viewer, dealer):role>.svg")
@allow(Role.DEALER)
def qr_code(role: str) -> Response:
    roots = lan_roots() or abort(404, "no other device can reach Feltwatch: start it with --lan, on a network")
    root = next((root for root in roots if root == request.args.get("root")), roots[0])
    drawn = io.BytesIO()
    # After the #, the key stays out of logs and link previews.
    segno.make_qr(f"{root}/join#{services().keys.key(Role(role))}").save(drawn, "svg", light="#fff", omitsize=True)
    return Response(drawn.getvalue(), mimetype="image/svg+xml")
