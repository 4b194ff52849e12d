"""The switch that opens the ports, and what the host is asked about each phone."""

import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest
from flask import Flask, g

from feltwatch_dashboard import addresses, connections
from feltwatch_dashboard.access import COOKIE, PHONE_COOKIE
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.connections import Limits, WebServer
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.ports import EVERY_NETWORK, HOST_ONLY, listen
from feltwatch_engine.chips.bank import BANK
from feltwatch_engine.errors import InputError
from tests.seat_phones import ENCRYPTED, Phone, Studio, confirmed_key
from tests.support import ChipNight, Night, differences

OWN = {"Origin": "http://localhost"}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The services and the dashboard's server, started with no flag."""
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST_ONLY])
    app = create_app(Night(tmp_path).referee)
    services, server = app.extensions["feltwatch"], WebServer(app, listen(0), Limits(2, 30, 1000))
    with closing(services.venue), closing(services.phone_port), closing(server):
        services.switch.start(server)
        yield services, server


def status(connection):
    connection.request("GET", "/api/phones")
    with connection.getresponse() as answer:
        answer.read()
        return answer.status


def test_both_ports_are_open_to_the_network_only_while_the_switch_is_on(served):
    services, server = served
    port, kept = server.address[1], HTTPConnection(*server.address, timeout=20)
    assert (status(kept), server.address[0], services.phone_port.number) == (200, HOST_ONLY, None)
    for _ in range(2):
        services.switch.turn(True)
        assert server.address == (EVERY_NETWORK, port)
        socket.create_connection((HOST_ONLY, encrypted := services.phone_port.number)).close()
        services.switch.turn(False)
        assert server.address == (HOST_ONLY, port)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((HOST_ONLY, encrypted))
        assert status(kept) == status(HTTPConnection(HOST_ONLY, port, timeout=20)) == 200


def test_requests_share_nothing_with_the_one_that_opened_their_port():
    app = Flask(__name__)
    app.get("/")(lambda: g.get("role", "stranger"))

    def role():
        with closing(HTTPConnection(HOST_ONLY, server.address[1], timeout=20)) as phone:
            phone.request("GET", "/")
            return phone.getresponse().read()

    with app.test_request_context():
        g.role = "dealer"
        with closing(WebServer(app, listen(0), Limits(2, 30, 1000))) as server:
            assert role() == b"stranger"
            server.open_to_the_network(True)
            assert role() == b"stranger"


def test_turning_phones_off_drops_their_connections(served, monkeypatch):
    services, server = served
    services.switch.turn(True)
    monkeypatch.setattr(connections, "LOOPBACK", ())  # so that this test's connection counts as a phone's
    assert status(phone := HTTPConnection(HOST_ONLY, server.address[1], timeout=20)) == 200
    services.switch.turn(False)
    assert phone.sock.recv(1) == b""


def test_a_port_that_cannot_be_opened_leaves_phones_off_and_the_host_served(served, monkeypatch):
    def only_on_loopback(port, lan):
        if lan:
            raise InputError("port 1 is in use")
        return listen(port)

    services, server = served
    monkeypatch.setattr(connections, "listen", only_on_loopback)
    services.switch.turn(True)
    assert (services.switch.is_on, services.keys.phones_are_on, services.phone_port.number) == (False, False, None)
    assert services.switch.problem == "Phones could not be turned on: port 1 is in use."
    assert status(HTTPConnection(*server.address, timeout=20)) == 200


def test_only_the_laptop_works_the_switch_and_turning_it_off_ends_the_questions(night):
    studio = Studio(night)
    dealer = Phone(studio.app, confirmed_key(studio.services, None, deals=True))
    studio.services.phones.ask("Bob", False, "")
    assert dealer.client.post("/api/phones", ENCRYPTED, json={"on": False}, headers=dealer.headers).status_code == 403
    assert len(night.state["phone_requests"]) == 1
    assert studio.app.test_client().post("/api/phones", json={"on": False}, headers=OWN).status_code == 200
    assert (night.state["phone_requests"], "phones are turned off" in studio.phones[1].state["error"]) == ([], True)


class Guest:
    """A phone that has scanned the code, and gone past the warning."""

    def __init__(self, app):
        self.client, self.host = app.test_client(), app.test_client()
        viewers_key = app.extensions["feltwatch"].keys.key(Role.VIEWER)
        self.client.set_cookie(COOKIE, viewers_key, domain=ENCRYPTED.removeprefix("https://"))

    def get(self, route):
        return self.client.get(f"/seat/{route}", ENCRYPTED).json

    def ask(self, name, deals=False):
        sent = {"json": {"name": name, "deals": deals}, "headers": {"Origin": ENCRYPTED}}
        return self.client.post("/seat/introduction", ENCRYPTED, **sent)

    def is_answered(self, request, confirm=True):
        sent = {"phone": request["id"], "confirm": confirm}
        return self.host.post("/api/phones/answer", json=sent, headers=OWN).status_code == 200


def test_a_new_name_becomes_a_player_only_once_the_host_confirms_it(tmp_path):
    night = Night(tmp_path)
    guest, people = Guest(create_app(night.referee, lan=True)), lambda: night.referee.venue.books.people
    assert guest.get("introduction")["names"] == ["Ann", "Bob", "Cy"]
    guest.ask("Dean")
    (replaced,) = night.state["phone_requests"]
    cookie = guest.ask("  Dee ").headers["Set-Cookie"]
    assert (cookie.startswith(PHONE_COOKIE), "; Secure; HttpOnly" in cookie) == (True, True)
    (request,) = night.state["phone_requests"]
    assert (request["name"], request["is_new"], people().known_as("Dee")) == ("Dee", True, None)
    assert (guest.is_answered(replaced), guest.is_answered(request), guest.is_answered(request)) == (False, True, False)
    assert guest.get("state") == {"error": "you have no seat just now"}
    night.do("join", name="dee", seat=4)
    assert (guest.get("state")["name"], people().known_as("Dean")) == ("Dee", None)
    assert "already confirmed" in guest.ask("Ann", deals=True).json["error"]
    night.referee.venue.close()
    key = cookie.split(";")[0].split("=")[1].encode()
    assert (differences(tmp_path), any(key in file.read_bytes() for file in tmp_path.glob("*.*"))) == ([], False)


def test_the_host_is_told_of_a_phone_that_would_replace_another_and_refusing_it_changes_nothing(night):
    studio = Studio(night)
    (guest := Guest(studio.app)).ask("ann")
    (request,) = night.state["phone_requests"]
    assert (request["name"], request["is_new"], request["replaces"]) == ("Ann", False, True)
    assert guest.is_answered(request, confirm=False)
    assert ("not confirmed" in guest.get("state")["error"], studio.phones[1].state["name"]) == (True, "Ann")


@pytest.mark.parametrize(("name", "cause"), [(None, "choose your name"), ("x" * 41, "1 to 40"), ("The Bank", "cash")])
def test_a_name_that_no_player_may_have_never_reaches_the_host(night, name, cause):
    assert cause in Guest(create_app(night.referee, lan=True)).ask(name).json["error"]
    assert night.state["phone_requests"] == []


def test_nobody_can_bury_the_dealers_screen_and_no_two_phones_show_one_number(night):
    phones = Studio(night).services.phones

    def is_heard(address):
        try:
            return bool(phones.ask("Ann", False, address))
        except InputError:
            return False

    assert [is_heard("one") for _ in range(4)] == [True] * 3 + [False]
    assert [is_heard(str(n)) for n in range(18)] == [True] * 17 + [False]
    assert len({request["number"] for request in night.state["phone_requests"]}) == 20


def test_a_phone_shows_its_own_players_debts_after_they_have_left_and_on_the_next_night():
    studio = Studio(night := ChipNight(entered="nothing"))
    assert (studio.phones[1].get("money")["bought"], studio.phones[1].get("money")["holds_chips"]) == (10000, True)
    night.do("cash-out", amounts={1: "70", 2: "130", 3: "100"}, paid=False)
    night.do("payment", payer=BANK, payee=3, amount="150")

    def debts(player):
        own = studio.phones[player].get("money")
        return [
            [(line["payer"], line["payee"], line["amount"]) for line in own[way]] for way in ("to_pay", "to_receive")
        ]

    night.do("leave", player=1)
    for _ in range(2):
        assert [debts(player) for player in (1, 2, 3)] == [
            [[], [(3, 1, 5000), (BANK, 1, 2000)]],
            [[], [(BANK, 2, 13000)]],
            [[(3, 1, 5000)], []],
        ]
        night.do("close-session")
