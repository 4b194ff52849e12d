"""Whatever other devices do with their connections, the dealer is answered."""

import socket
import time
from contextlib import ExitStack
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from feltwatch_dashboard.connections import MOST_CONNECTIONS, FairServer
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


def test_the_server_outlives_a_connection_that_it_drops_between_requests(port, connect_to, monkeypatch):
    idle, rounds = connect_to(), []

    def drop_them(server, now):
        for connection in server._connections():
            connection.handle_close()
        rounds.append(now)

    with monkeypatch.context() as patch:
        patch.setattr(FairServer, "maintenance", drop_them)
        assert read_or_end(idle) == b""
        rounds.clear()
        wait_until(lambda: len(rounds) > 1)
    assert status(HTTPConnection("127.0.0.1", port, timeout=20)) == 200


def read_or_end(connection):
    try:
        return connection.recv(1 << 20)
    except ConnectionError:
        return b""


def test_only_the_dealer_may_send_much(connect_to):
    stranger = connect_to(f"POST /api/photos HTTP/1.1\r\nHost: {OWN_NAME}\r\nContent-Length: 90000000\r\n\r\n")
    with pytest.raises(ConnectionError):
        stranger.sendall(bytes(80_000_000))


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
