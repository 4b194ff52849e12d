"""Who may use each route, and the checks that keep other sites' pages out."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, redirect, request
from flask.typing import ResponseReturnValue

from feltwatch_dashboard.addresses import LOOPBACK, is_own_name
from feltwatch_dashboard.connections import CONNECTION
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import services
from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import UNKNOWN_KEY
from feltwatch_referee.venue.phones import KnownPhone

View = TypeVar("View", bound=Callable[..., object])
COOKIE = "feltwatch"  # holds the viewers' key, which only lets a device watch
# Holds a phone's own key. With this prefix, a browser neither sends it nor lets it be set except over TLS.
PHONE_COOKIE = "__Host-feltwatch-phone"
_IN_ANY_QUERY = ("key", "since", "drawn")  # "drawn" only makes a browser fetch a picture again
_POLICY = "default-src 'self'; img-src 'self' blob:; media-src 'self' blob:; base-uri 'none'"
# OBS puts a source's Custom CSS into the page, with any fonts and pictures that it names.
_OVERLAY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline' https:; font-src 'self' data: https:;"
    " img-src 'self' blob: data: https:; base-uri 'none'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NEEDS = {
    Role.VIEWER: "scan the host's code first",
    Role.STREAM: "from another machine this address needs its key: copy it from the Stream page",
    Role.DEALER: "only the host's laptop, or a phone that the host has let deal, may do that",
}
_STALE_STREAM = "this overlay's key is out of date: get its file or its address again from the Stream page"
_CODE_CHANGED = "The host has changed the code. Join again with the new one."
_ANOTHER_GAME = "This phone joined a game that is no longer running here. Join again."
_LINKED_PAGES = ("clips.page", "seat.page")  # those outside the blueprint of pages


def allow(role: Role, *query: str) -> Callable[[View], View]:
    """Declares who may use a route, and the keys that its query may have.

    The dealer may use every route. A route for `Role.STRANGER` is open to everyone.
    """

    def declare(view: View) -> View:
        view.__dict__.update(role=role, query=(*query, *_IN_ANY_QUERY))
        return view

    return declare


def declared_role(app: Flask, endpoint: str) -> Role | None:
    return Role.STRANGER if endpoint == "static" else getattr(app.view_functions[endpoint], "role", None)


def role() -> Role:
    found: Role = g.get("role", Role.STRANGER)
    return found


def phone_key() -> str:
    """The key of the phone that is asking. Over plain HTTP it is never read, whoever sends it."""
    return request.cookies.get(PHONE_COOKIE, "") if request.is_secure else ""


def known_phone() -> KnownPhone | None:
    """The phone that is asking, if the host has confirmed it."""
    found: KnownPhone | None = g.get("phone")
    return found


def host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def is_host_machine() -> bool:
    """Whether the request is the host's own.

    A tunnel or proxy on this machine also connects by loopback, for someone else. The phones' port is never
    the host's.
    """
    relayed = "Forwarded" in request.headers or "X-Forwarded-For" in request.headers
    by_loopback = request.remote_addr in LOOPBACK and host_name(request.headers.get("Host", "")) in LOOPBACK
    return by_loopback and not relayed and not request.is_secure


def is_private() -> bool:
    """Whether nobody on the network can read the answer."""
    return request.is_secure or is_host_machine()


def _is_from_another_site() -> bool:
    headers, own = request.headers, f"{request.scheme}://{request.headers['Host']}"
    reading = request.method in ("GET", "HEAD")
    if headers.get("Origin", own if reading else None) != own:
        return True
    # Over plain HTTP to another machine browsers send no Sec-Fetch headers, which leaves the Referer.
    foreign = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    foreign |= not f"{headers.get('Referer', own)}/".startswith(f"{own}/")
    is_page = request.blueprint == "pages" or request.endpoint in _LINKED_PAGES
    is_link = reading and is_page and headers.get("Sec-Fetch-Dest", "document") == "document"
    return foreign and not is_link


def why_shut_out() -> str | None:
    """What to tell a device whose key no longer lets it in."""
    if role() is not Role.STRANGER or not (key := request.cookies.get(COOKIE)):
        return None
    return _CODE_CHANGED if services().keys.former_role(key) is Role.VIEWER else _ANOTHER_GAME


def _role_of_another_device() -> Role:
    g.phone = phone = services().phones.with_key(key) if (key := phone_key()) else None
    if phone:
        return Role.DEALER if phone.deals else Role.VIEWER
    return services().keys.role_of(request.cookies.get(COOKIE, ""), Role.VIEWER) or Role.STRANGER


def _send_a_camera_to_its_page() -> ResponseReturnValue | None:
    """The phones' port opens on the camera's page, unless the phone deals or came by one of Feltwatch's own links."""
    is_opened = request.is_secure and request.endpoint == "pages.dealer" and not request.referrer
    return redirect("/camera") if is_opened and _role_of_another_device() is not Role.DEALER else None


def _check_request() -> None:
    keys, local = services().keys, is_host_machine()
    if not local and not services().switch.is_on:
        abort(403, "phones are turned off: the host can turn them on under Settings, Phones")
    # A foreign Host is a web page that has rebound its DNS name to this machine.
    if not local and not is_own_name(host_name(request.headers.get("Host", ""))):
        abort(403, "Feltwatch answers only at this machine's own address")
    needed = declared_role(current_app, request.endpoint) if request.endpoint else Role.STRANGER
    if needed is None:
        abort(403, "this route does not say who may use it")
    # The stream's key skips the check for other sites, since OBS's local file is another site to the browser.
    g.is_for_a_stream = needed is Role.STREAM
    key = request.args.get("key", "") if g.is_for_a_stream else ""
    if keys.role_of(key, Role.STREAM):
        g.role = Role.STREAM
        return
    if keys.former_role(key) is Role.STREAM:  # on the host's machine too, so that a new key stops every overlay
        abort(403, _STALE_STREAM)
    if _is_from_another_site():
        abort(403, "requests must come from Feltwatch's own pages")
    g.role = Role.DEALER if local else _role_of_another_device()
    if connection := request.environ.get(CONNECTION):
        connection.is_dealers = role() is Role.DEALER
    if needed not in (Role.STRANGER, role()) and role() is not Role.DEALER:
        g.should_join = role() is Role.STRANGER and needed is not Role.STREAM
        abort(403, _STALE_STREAM if key else _NEEDS[needed])


def _check_query() -> None:
    """A misspelt option is refused, and not dropped. Pages take any query, since chat apps add to links."""
    if request.endpoint and request.path.startswith(("/api/", "/overlay")):
        known = current_app.view_functions[request.endpoint].__dict__["query"]
        if unknown := [name for name in request.args if name not in known]:
            raise InputError(f"{unknown[0]!r} {UNKNOWN_KEY} at this address")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if g.get("never_changes"):
        response.headers["Cache-Control"] = "private, max-age=86400, immutable"
    policy = _OVERLAY_POLICY if request.endpoint == "pages.overlay" else _POLICY
    # The overlay's file for OBS is another site. It must get any answer, even a refusal, to see that Feltwatch runs.
    if role() is Role.STREAM or (g.get("is_for_a_stream") and response.status_code == 403):
        response.headers.update({"Content-Security-Policy": policy, "Cross-Origin-Resource-Policy": "cross-origin"})
    else:
        response.headers["Content-Security-Policy"] = f"{policy}; frame-ancestors 'self'"
    return response


def guard(app: Flask) -> None:
    app.before_request(_send_a_camera_to_its_page)
    app.before_request(_check_request)
    app.before_request(_check_query)
    app.after_request(_add_headers)
    app.context_processor(
        lambda: {
            "role": role().value,
            "shut_out": why_shut_out(),
            "phone": known_phone(),
        }
    )
