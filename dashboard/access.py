"""Who may use each route, and the checks that keep other sites' pages out."""

from collections.abc import Callable
from enum import Enum
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, request

View = TypeVar("View", bound=Callable[..., object])
_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Role(Enum):
    """The host's own machine is the dealer, and for now nobody else is let in."""

    VIEWER = "viewer"
    DEALER = "dealer"


def allow(role: Role) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.__dict__["role"] = role
        return view

    return declare


def declared_role(app: Flask, endpoint: str) -> Role | None:
    return Role.VIEWER if endpoint == "static" else getattr(app.view_functions[endpoint], "role", None)


def _host_name() -> str | None:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return None


def _check_request() -> None:
    # A foreign Host on a loopback connection is a web page that has rebound its DNS name to this machine.
    if request.remote_addr not in _LOOPBACK_NAMES or _host_name() not in _LOOPBACK_NAMES:
        abort(403, "Feltwatch answers only on this machine, at localhost")
    if request.endpoint and declared_role(current_app, request.endpoint) is None:
        abort(403, "this route does not say who may use it")
    own_origin = f"{request.scheme}://{request.headers['Host']}"
    if request.headers.get("Origin", own_origin if request.method in ("GET", "HEAD") else None) != own_origin:
        abort(403, "requests must come from Feltwatch's own pages")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def guard(app: Flask) -> None:
    app.before_request(_check_request)
    app.after_request(_add_headers)
