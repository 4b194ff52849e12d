"""Whatever other devices do with their connections, the dealer is answered."""

import json
import socket
import time
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from flask import Flask, request

from feltwatch_dashboard.connections import LARGEST_REQUEST, MOST_CONNECTIONS, Limits, WebServer
from feltwatch_dashboard.ports import listen
from feltwatch_dashboard.routes.stream import MOST_STREAMS
from tests.dashboard.servers import OWN_NAME, hosting
from tests.support import wait_until


@pytest.fixture
def port(night):
    with hosting(night) as address:
        yield urlsplit(address).port


@pytest.fixture
def connect_to(port):
    with ExitStack() as opened:

        def connect(sent=""):
            connection = opened.enter_context(socket.create_connection(("127.0.0.1", port), timeout=20))
            connection.sendall(sent.encode())
            return connection

        yield connect


def status(dealer, path="/api/state"):
    dealer.request("HEAD", path)
    with dealer.getresponse() as answer:
        answer.read()
        return answer.status


def test_idle_connections_make_room_and_the_dealers_is_kept(port, connect_to):
    dealer = HTTPConnection("127.0.0.1", port, timeout=20)
    assert status(dealer) == 200
    idle = [connect_to() for _ in range(MOST_CONNECTIONS + 85)]
    assert status(HTTPConnection("127.0.0.1", port, timeout=20)) == status(dealer) == 200
    assert idle[0].recv(1) == b""


def test_requests_sent_in_a_heap_and_never_read_hold_no_thread(port, connect_to):
    heap = f"GET /static/js/api.d.ts HTTP/1.1\r\nHost: {OWN_NAME}\r\n\r\n" * 100
    greedy = [connect_to(heap) for _ in range(20)]
    assert status(HTTPConnection("127.0.0.1", port, timeout=20)) == 200
    assert len(b"".join(iter(partial(read_or_end, greedy[0]), b""))) < 100_000


def test_the_server_outlives_connections_that_it_drops_between_requests(night, monkeypatch):
    monkeypatch.setattr("feltwatch_dashboard.server._LIMITS", Limits(threads=1, timeout=1, largest_body=0))
    with hosting(night) as address:
        port = urlsplit(address).port
        with socket.create_connection(("127.0.0.1", port), timeout=20) as silent:
            assert status(idle := HTTPConnection("127.0.0.1", port, timeout=20)) == 200
            assert read_or_end(silent) == read_or_end(idle.sock) == b""
        assert status(HTTPConnection("127.0.0.1", port, timeout=20)) == 200


@pytest.mark.parametrize(
    "unfinished",
    [f"Content-Length: {size}\r\n\r\n{{" for size in (100, LARGEST_REQUEST, LARGEST_REQUEST + 1)]
    + ["Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"],
)
def test_bodies_that_never_finish_hold_no_thread(port, connect_to, unfinished):
    head = f"POST /api/join HTTP/1.1\r\nHost: {OWN_NAME}\r\nOrigin: http://{OWN_NAME}\r\n"
    for _ in range(40):
        connect_to(f"{head}Content-Type: application/json\r\n{unfinished}")
    assert status(HTTPConnection("127.0.0.1", port, timeout=20)) == 200


@pytest.fixture
def one_thread(monkeypatch):
    """A connection to a server with a single thread, whose app sends much or says what it was sent."""
    monkeypatch.setattr("feltwatch_dashboard.connections._STALLED", 600)
    app = Flask(__name__)
    app.get("/much", endpoint="much")(lambda: bytes(20_000_000))
    app.post("/<name>")(lambda name: [name, request.args["q"], request.headers.get("A-B"), len(request.get_data())])
    with closing(WebServer(app, listen(0), Limits(threads=1, timeout=600, largest_body=10**9))) as server:
        yield partial(HTTPConnection, *server.address, timeout=20)


def test_a_large_answer_that_is_not_read_holds_no_thread_and_does_not_delay_stopping(one_thread):
    unread, reader = one_thread(), one_thread()
    unread.request("GET", "/much")
    assert unread.getresponse().status == 200
    reader.request("GET", "/much")
    assert len(reader.getresponse().read()) == 20_000_000


@pytest.mark.parametrize("size", [0, 10, LARGEST_REQUEST, 3_000_000])
def test_a_request_reaches_the_app_whole_with_a_length_or_in_chunks(one_thread, size):
    sender = one_thread()
    for body in (bytes(size), iter([bytes(size // 2)] * 2)):
        sender.request("POST", "/Zo%C3%AB%20+?q=%C3%A9+%26", body, {"A-B": "hyphen", "A_B": "underscore"})
        assert json.load(sender.getresponse()) == ["Zoë +", "é &", "hyphen", size]


def test_a_file_is_sent_whole_in_part_or_not_at_all_on_one_connection(port):
    script = files("feltwatch_dashboard").joinpath("static/js/api.d.ts").read_bytes()
    dealer = HTTPConnection("127.0.0.1", port, timeout=20)

    def ask(method, **headers):
        dealer.request(method, "/static/js/api.d.ts", headers=headers)
        answer = dealer.getresponse()
        return answer.status, answer.read(), answer.headers

    (*whole, headers), first = ask("GET"), dealer.sock
    assert whole == [200, script]
    assert ask("GET", Range="bytes=10-19")[:2] == (206, script[10:20])
    assert ask("GET", **{"If-None-Match": headers["ETag"]})[:2] == (304, b"")
    assert (ask("HEAD")[2]["Content-Length"], dealer.sock) == (str(len(script)), first)


@pytest.mark.parametrize("header", ["Forwarded: for=192.0.2.7", "X-Forwarded-For: 192.0.2.7"])
def test_a_request_that_was_relayed_to_loopback_is_not_the_hosts(connect_to, header):
    assert connect_to(f"GET /api/state HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n").recv(12) == b"HTTP/1.1 403"


@pytest.mark.parametrize(
    "sent",
    [
        "hello\r\n\r\n",
        "GET / HTTP/1.1\r\n\r\n",
        "GET /王?王 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        f"GET / HTTP/1.1\r\nHost: {'a' * 20_000}\r\n\r\n",
        "POST /api/join HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nxyz\r\n",
    ],
    ids=range(5),
)
def test_a_malformed_request_is_refused_and_prints_nothing(connect_to, caplog, sent):
    assert (connect_to(sent).recv(12)[-3:], caplog.text) == (b"400", "")


def read_or_end(connection):
    try:
        return connection.recv(1 << 20)
    except ConnectionError:
        return b""


def test_only_the_dealer_may_send_much(connect_to):
    stranger = connect_to(f"POST /api/photos HTTP/1.1\r\nHost: {OWN_NAME}\r\nContent-Length: 90000000\r\n\r\n")
    with pytest.raises(ConnectionError):
        stranger.sendall(bytes(80_000_000))


def test_the_dealer_may_send_much_and_is_told_when_it_is_too_much(port):
    dealer = HTTPConnection("127.0.0.1", port, timeout=60)
    for size, cause in [(40_000_000, "picture"), (101_000_000, "over the limit of 100 MB")]:
        dealer.request("POST", "/api/photos?game=omaha", bytes(size), {"Origin": f"http://127.0.0.1:{port}"})
        assert cause in json.load(dealer.getresponse())["error"]


def test_picture_streams_that_are_not_read_give_their_places_back(port, connect_to, monkeypatch):
    monkeypatch.setattr("feltwatch_dashboard.connections._STALLED", 1)
    monkeypatch.setattr("feltwatch_dashboard.routes.stream._REPEAT_AFTER", 0)
    for _ in range(MOST_STREAMS):
        assert connect_to("GET /overlay/clean.mjpg HTTP/1.1\r\nHost: localhost\r\n\r\n").recv(12) == b"HTTP/1.1 200"
    assert wait_until(
        lambda: (
            connect_to("GET /overlay/clean.mjpg HTTP/1.1\r\nHost: localhost\r\n\r\n").recv(12) == b"HTTP/1.1 200"
            or time.sleep(0.2)
        )
    )
