"""Gives each table its own addresses: the first has the plain ones, and table 2 has them all under /tables/2."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from feltwatch_dashboard.services import TABLE
from feltwatch_engine.session import FIRST_TABLE

_UNDER_A_TABLE = re.compile(r"(/tables/([1-9]\d?))(/.*|)")


def table_root(table: int) -> str:
    return "" if table == FIRST_TABLE else f"/tables/{table}"


def with_table_addresses(app: WSGIApplication) -> WSGIApplication:
    """The prefix becomes the app's root, so routes know nothing of it, and the addresses that they make keep it."""

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if found := _UNDER_A_TABLE.fullmatch(environ["PATH_INFO"]):
            environ.update({"SCRIPT_NAME": found[1], TABLE: int(found[2]), "PATH_INFO": found[3]})
        return app(environ, start_response)

    return dispatch
