import io

import pytest
import segno

from feltwatch_dashboard import addresses
from feltwatch_dashboard.access import COOKIE, PHONE_COOKIE
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.keys import Keys, Role
from tests.dashboard.servers import link_in, routes
from tests.seat_phones import confirmed_key
from tests.support import Clock, Night

HOST, PHONE = "192.0.2.10", "192.0.2.77"  # only ever handed to the test client
AWARD = {"request": "1", "action": {"do": "award", "seats": [1]}}
OPEN = {"GET /", "GET /join", "GET /static/icon.svg", "POST /api/join", "GET /api/time"}
WATCHING = {"GET /tv", "GET /ledger", "GET /api/public-state", "GET /api/public-ledger", "GET /api/art/1.webp"}
WATCHING |= {"GET /seat", "GET /api/last-hand/text"}
STREAMING = {"GET /overlay", "GET /api/overlay", "GET /overlay/clean.jpg", "GET /overlay/clean.mjpg"}
STREAMING |= {"GET /overlay/art/1.webp", "GET /overlay/worker.js"}


@pytest.fixture
def app(night, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST])
    return create_app(night.referee, lan=True)


def keys(app):
    return app.extensions["feltwatch"].keys


class Device:
    def __init__(self, app, host=HOST, address=PHONE, key=None, scheme="http", **headers):
        self.client, self.app, self.key = app.test_client(), app, key
        self.root, self.address, self.headers = f"{scheme}://{host}", address, headers

    def open(self, method, path, body=None):
        headers = ({"Origin": self.root} if method == "POST" else {}) | self.headers
        answer = self.client.open(
            path, self.root, method=method, json=body, environ_overrides={"REMOTE_ADDR": self.address},
            query_string={"key": self.key} if self.key else None,
            headers={name.replace("_", "-"): value for name, value in headers.items() if value},
        )  # fmt: skip
        if not path.endswith(".mjpg"):
            answer.get_data()
        answer.close()
        return answer

    def join(self, code):
        return self.open("POST", "/api/join", {"code": code})

    def may(self):
        walk = [(method, path) for method in ("GET", "POST") for path in routes(self.app, method)]
        return {f"{m} {path}" for m, path in walk if self.open(m, path, {} if m == "POST" else None).status_code != 403}


def joined(app, code):
    device = Device(app)
    assert device.join(code).status_code == 200
    return device


ONLY_ON_THE_LAPTOP = ("/data/", "/api/data", "/api/films")


def confirmed(app, name="Ann", deals=False, scheme="https"):
    """A phone that sends its own key, over TLS or as no browser would."""
    key = confirmed_key(app.extensions["feltwatch"], name, deals)
    device = Device(app, scheme=scheme, Cookie=f"{PHONE_COOKIE}={key}", Referer=f"{scheme}://{HOST}/tv")
    device.client = app.test_client(use_cookies=False)
    return device


def everything(app):
    """All but a player's own routes."""
    return {f"{method} {path}" for method in ("GET", "POST") for path in routes(app, method)} - players_own(app)


def players_own(app):
    return {f"{method} {path}" for method in ("GET", "POST") for path in routes(app, method) if "/seat/" in path}


def for_a_dealers_phone(app):
    return {route for route in everything(app) if not any(part in route for part in ONLY_ON_THE_LAPTOP)}


def test_what_each_kind_of_device_may_do(app):
    assert Device(app).may() == Device(app, scheme="https").may() == OPEN
    assert joined(app, keys(app).code.lower()).may() == OPEN | WATCHING
    assert joined(app, keys(app).key(Role.VIEWER)).may() == OPEN | WATCHING
    assert Device(app, key=keys(app).key(Role.STREAM)).may() == OPEN | STREAMING
    assert confirmed(app).may() == OPEN | WATCHING | players_own(app)
    assert confirmed(app, deals=True).may() == for_a_dealers_phone(app) | players_own(app)
    assert confirmed(app, deals=True).open("POST", "/api/demo", {"start": True}).status_code == 403
    assert Device(app, "localhost", "127.0.0.1").may() == everything(app)
    assert {rule.methods - {"GET", "HEAD", "POST", "OPTIONS"} == set() for rule in app.url_map.iter_rules()} == {True}


def test_a_phones_key_is_worth_nothing_over_plain_http(app):
    device = confirmed(app, deals=True, scheme="http")
    key = device.headers["Cookie"].split("=")[1]
    device.key, device.headers["Cookie"] = key, f"{PHONE_COOKIE}={key}; {COOKIE}={key}"
    device.headers |= {"X_Forwarded_Proto": "https", "Forwarded": "proto=https"}
    assert (device.may(), device.join(key).status_code) == (OPEN, 403)


def test_a_phone_that_is_waiting_may_only_watch(app):
    device = Device(app, scheme="https")
    device.join(keys(app).code)
    assert device.open("POST", "/seat/introduction", {"name": "Ann", "deals": True}).status_code == 200
    unread = {route for route in players_own(app) if route.startswith("POST") and route != "POST /seat/picture"}
    assert device.may() - unread == OPEN | WATCHING | {"GET /seat/introduction"}
    for route, body in {
        "cards": {"deal": "", "cards": ""},
        "withdraw": {"on_the_stream": False},
        "bet": {"request": "1", "number": 1, "turn": 0, "action": "fold"},
        "game": {"request": "1", "number": 1, "game": "holdem"},
        "split": {"cards": ""},
    }.items():
        assert device.open("POST", f"/seat/{route}", body).status_code == 403
        unread.remove(f"POST /seat/{route}")
    assert unread == {"POST /seat/introduction"}


def test_the_phones_port_is_never_the_host(app, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    assert Device(app, "127.0.0.1", "127.0.0.1", scheme="https").may() == OPEN


def test_a_key_opens_only_its_own_door(app):
    assert Device(app).join(keys(app).key(Role.STREAM)).status_code == 403
    assert Device(app, key=keys(app).key(Role.VIEWER)).may() == Device(app, key="é").may() == OPEN
    device = Device(app)
    device.client.set_cookie(COOKIE, keys(app).code, domain=HOST)
    assert device.may() == OPEN


def test_while_phones_are_off_no_key_lets_another_machine_in(night, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST])
    app = create_app(night.referee)
    device = Device(app, key=keys(app).key(Role.STREAM))
    device.client.set_cookie(COOKIE, keys(app).key(Role.VIEWER), domain=HOST)
    assert device.may() == confirmed(app, deals=True).may() == set()


def test_a_route_that_declares_nothing_is_shut(app):
    app.get("/forgotten")(lambda: "secret")
    assert app.test_client().get("/forgotten").status_code == 403


@pytest.mark.parametrize("address", ["127.0.0.1", PHONE])
@pytest.mark.parametrize("host", ["elsewhere.test", "localhost.elsewhere.test", "192.0.2.11:8052", "["])
def test_a_foreign_host_is_refused_everywhere(app, host, address):
    environ, key = {"HTTP_HOST": host, "REMOTE_ADDR": address}, {"key": keys(app).key(Role.STREAM)}
    answers = [app.test_client().get(path, query_string=key, environ_overrides=environ) for path in routes(app, "GET")]
    assert {answer.status_code for answer in answers} == {403}


def test_a_relayed_request_is_not_the_host(app):
    assert Device(app, "localhost", "127.0.0.1", X_Forwarded_For=PHONE).may() == set()


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"},
        {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"},
    ],
)
def test_other_sites_pages_are_refused_on_loopback_too(app, headers):
    assert Device(app, "localhost", "127.0.0.1", **headers).may() == set()


def test_another_site_may_link_to_a_page_and_no_more(app):
    allowed = Device(app, "localhost", "127.0.0.1", Referer="http://localhost.elsewhere.test/").may()
    assert "GET /tv" in allowed
    assert not [route for route in allowed if "/api/" in route or "jpg" in route]


def test_a_change_needs_an_origin(app, night):
    assert Device(app, "localhost", "127.0.0.1", Origin=None).open("POST", "/api/actions", AWARD).status_code == 403
    assert night.points == {}


def test_viewers_get_no_untabled_card_no_key_and_no_other_night(app, night):
    night.do("award", seats=[1])
    night.do("close-session")
    viewer = joined(app, keys(app).code)
    assert viewer.open("GET", "/api/public-ledger").json["session"] == 1
    night.tap_in("board", "Ks 9s 7d")
    night.tap_in(1, "Ad Ah")
    assert viewer.open("GET", "/api/public-ledger").json["session"] == 2
    seen = " ".join(viewer.open(*route.split()).text for route in WATCHING)
    assert '"Ks"' in seen
    assert [secret for secret in ('"Ad"', "sessions", keys(app).key(Role.STREAM)) if secret in seen] == []


def test_wrong_codes_are_limited_for_each_device(app):
    guesser = Device(app)
    assert [guesser.join("AAAA").status_code for _ in range(6)] == [403] * 5 + [429]
    refusal = guesser.join(keys(app).code)
    assert (refusal.status_code, 0 < int(refusal.headers["Retry-After"]) <= 60) == (429, True)
    assert Device(app, address="192.0.2.78").join(keys(app).code).status_code == 200


def test_guessing_from_many_addresses_is_limited_and_shuts_no_qr_code_out(night):
    clock = Clock()
    door = Keys(night.referee.venue.settings.keys, clock)

    def answer(code, device):
        try:
            return door.redeem(code, device)
        except Exception as error:
            return error.code

    assert [answer("AAAA", str(n)) for n in range(31)] == [403] * 30 + [429]
    assert (answer(door.code, "new"), answer(door.key(Role.VIEWER), "new")) == (429, Role.VIEWER)
    clock.now = 601
    assert answer(door.code, "new") is Role.VIEWER


def test_a_new_key_shuts_out_only_those_who_held_the_old(app):
    viewer, dealer = joined(app, keys(app).code), confirmed(app, deals=True)
    signed_videos = keys(app).signing_key
    assert dealer.open("POST", "/api/keys", {"renew": "viewer"}).status_code == 200
    assert keys(app).signing_key != signed_videos
    assert (viewer.may(), dealer.may()) == (OPEN, for_a_dealers_phone(app) | players_own(app))


def test_a_device_that_is_shut_out_is_told_why(app):
    viewer, stranger = joined(app, keys(app).code), Device(app)
    keys(app).renew(Role.VIEWER)
    assert "The host has changed the code" in viewer.open("GET", "/tv").text
    assert 'class="trouble"' not in stranger.open("GET", "/join").text
    stranger.client.set_cookie(COOKIE, "from the demo", domain=HOST)
    assert "no longer running here" in stranger.open("GET", "/join").text


def test_the_viewers_code_does_not_take_a_dealers_rights(app):
    dealer = confirmed(app, deals=True)
    dealer.headers["Cookie"] += f"; {COOKIE}={keys(app).key(Role.VIEWER)}"
    assert dealer.open("GET", "/api/state").status_code == 200


def test_a_changed_stream_key_is_refused_on_the_hosts_machine_too(app):
    own = Device(app, "localhost", "127.0.0.1", key=keys(app).key(Role.STREAM))
    keys(app).renew(Role.STREAM)
    assert everything(app) - own.may() == STREAMING


def test_keys_outlast_a_restart_and_differ_between_tables(tmp_path, night):
    codes = []
    for _ in range(2):
        stored = Night(tmp_path)
        codes.append(Keys(stored.referee.venue.settings.keys).key(Role.VIEWER))
        stored.referee.venue.close()
    assert codes[0] == codes[1] != Keys(night.referee.venue.settings.keys).key(Role.VIEWER)


def test_the_qr_code_scans_as_the_link_to_join(app, monkeypatch):
    made, make = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda link: made.append(make(link)) or made[0])
    assert app.test_client().get("/api/phones/code.svg").mimetype == "image/svg+xml"
    made[0].save(png := io.BytesIO(), "png", scale=6)
    link = link_in(png.getvalue())
    assert link == f"http://{HOST}:80/join#{keys(app).key(Role.VIEWER)}"
