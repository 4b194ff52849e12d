"""The port that phone cameras use: who is let in, what is refused, and its certificate."""

import http.client
import json
import socket
import ssl
import stat
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import timedelta
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.x509.oid import ExtendedKeyUsageOID
from werkzeug.test import Client

from feltwatch_dashboard import addresses, connections
from feltwatch_dashboard.access import COOKIE, PHONE_COOKIE
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.keys import KEYED
from feltwatch_dashboard.phone_port import port as phone_port
from feltwatch_dashboard.phone_port.certificate import certificate_file
from feltwatch_dashboard.phone_routes.app import beside_the_dashboard
from feltwatch_dashboard.ports import listen
from feltwatch_vision.capture.phone import LARGEST_PICTURE, MOST_A_SECOND, Uplink
from tests.dashboard.servers import routes
from tests.seat_phones import confirmed_key
from tests.support import Clock, Night, wait_until

OWN, FIRST, SECOND = {"Origin": "http://localhost"}, "aaaaaaaa", "bbbbbbbb"
PICTURE = np.random.default_rng(1).integers(0, 255, (120, 160, 3), np.uint8)
JPEG = cv2.imencode(".jpg", PICTURE)[1].tobytes()


class Rig:
    """Feltwatch with a phone chosen in Set-up, on a machine whose only address is loopback."""

    def __init__(self, folder, port=0, lan=False):
        self.night = Night(folder)
        self.camera = self.night.referee.camera
        self.app = create_app(self.night.referee, lan=lan, phone_port=port)
        self.services = self.app.extensions["feltwatch"]
        self.port, self.host = self.services.phone_port, self.app.test_client()
        self.phone = Client(beside_the_dashboard(self.app, self.services))
        self.post("source", source="phone")

    def post(self, route, **body):
        assert self.host.post(f"/api/setup/{route}", json=body, headers=OWN).status_code == 200

    @property
    def view(self):
        return self.host.get("/api/setup/phone").json

    @property
    def key(self):
        return urlsplit(self.view["links"][0]).fragment

    def send(self, jpeg=JPEG, key=None, sender=FIRST, **stamp):
        query, headers = {"taken": 1} | stamp, {"Phone-Key": self.key if key is None else key, "Phone-Sender": sender}
        return self.phone.post("/picture", data=jpeg, query_string=query, headers=headers)

    def connect(self):
        trusting = ssl.create_default_context(cafile=self.night.referee.venue.folder / "certificate.pem")
        trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return closing(http.client.HTTPSConnection("127.0.0.1", self.port.number, context=trusting, timeout=30))

    def close(self):
        self.port.close()
        self.camera.close()
        self.night.referee.venue.close()


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])


@pytest.fixture
def rig(tmp_path):
    with closing(Rig(tmp_path)) as made:
        yield made


def test_a_picture_sent_over_tls_reaches_the_table_and_the_answer_tells_nothing(rig):
    rig.post("controls", controls={"size": "1080p"})
    with rig.connect() as connection:

        def send():
            connection.request("POST", "/picture?taken=1", JPEG, {"Phone-Key": rig.key, "Phone-Sender": FIRST})
            return json.load(connection.getresponse())

        assert send() == {"longest": 1920}
        wait_until(lambda: send() and rig.camera.latest)
    assert rig.camera.latest.picture.shape == PICTURE.shape
    assert (rig.view["paired"], rig.view["traffic"]["slow"]) == (True, False)


def served(rig, key):
    """What the port gives to a phone that sends this key in every way that it can."""
    root, cookies = "https://127.0.0.1", f"{COOKIE}={key}; {PHONE_COOKIE}={key}"
    headers = {"Phone-Key": key, "Authorization": f"Bearer {key}", "Origin": root, "Cookie": cookies}
    sent = {"headers": headers, "query_string": {"key": key}, "json": {"code": key}}
    walk = [(method, path) for method in ("GET", "POST") for path in routes(rig.app, method)]
    walk += [("GET", "/camera"), ("GET", "/static/js/pages/dealer.js"), ("GET", "/static/../keys.py")]
    client = Client(rig.phone.application, use_cookies=False)
    answered = [(path, client.open(path, root, method=method, **sent)) for method, path in walk]
    for _, answer in answered:
        answer.close()  # or a picture stream keeps its place
    return {path for path, answer in answered if answer.status_code not in (403, 404)}


def test_the_cameras_key_opens_no_other_route(tmp_path):
    with closing(Rig(tmp_path, lan=True)) as rig:
        assert served(rig, rig.key) == {
            "/",
            "/api/time",
            "/camera",
            "/join",
            "/static/icon.svg",
            "/static/js/pages/dealer.js",
        }
        assert "/api/state" in served(rig, confirmed_key(rig.services, None, deals=True))


@pytest.mark.parametrize("lan", [False, True])
def test_the_ports_bare_address_opens_the_cameras_page(tmp_path, lan):
    with closing(Rig(tmp_path, lan=lan)) as rig:
        assert "What this camera sees" in rig.phone.get("/", "https://127.0.0.1", follow_redirects=True).text


def test_while_phones_are_off_the_cameras_port_has_nothing_of_the_dashboard_and_takes_no_other_key(rig):
    dealers = confirmed_key(rig.services, "Ann", deals=True)
    assert served(rig, dealers) == {"/camera", "/static/icon.svg"}
    assert served(rig, rig.key) == {"/", "/camera", "/static/icon.svg"}
    keys = rig.app.extensions["feltwatch"].keys
    assert {rig.send(key=key).status_code for key in ("", "é", dealers, keys.code, *map(keys.key, KEYED))} == {403}
    assert rig.view["paired"] is False


def test_a_second_phone_is_refused_until_the_host_pairs_it_which_shuts_the_first_out(rig):
    old = rig.key
    assert (rig.send().status_code, rig.view["contested"]) == (200, False)
    refused = rig.send(sender=SECOND)
    assert (refused.status_code, "Use another phone" in refused.json["error"]) == (409, True)
    assert (rig.send().status_code, rig.view["contested"]) == (200, True)
    rig.post("phone", pair="another")
    assert [rig.send(key=old).status_code, rig.send(sender=SECOND).status_code] == [403, 200]
    assert rig.view["contested"] is False


def test_the_port_stays_open_so_that_an_unpaired_phone_is_told_to_stop(rig):
    key, port = rig.key, rig.port.number
    rig.post("source", source=None)
    assert rig.send().status_code == 503
    rig.post("source", source="phone")
    assert (rig.key, rig.port.number) == (key, port)
    rig.post("phone", pair="none")
    rig.services.switch.turn(False)
    socket.create_connection(("127.0.0.1", port)).close()
    assert (rig.send(key=key).status_code, rig.view["links"], rig.camera.choice) == (403, [], None)


def test_a_pairing_and_its_certificate_outlast_a_restart(tmp_path):
    with closing(Rig(tmp_path)) as first:
        key, certificate = first.key, (tmp_path / "certificate.pem").read_bytes()
        first.send()
    with closing(Rig(tmp_path)) as second:
        assert [second.send(key=key, sender=name).status_code for name in (SECOND, FIRST)] == [409, 200]
        assert (tmp_path / "certificate.pem").read_bytes() == certificate


def with_size(width, height):
    at = JPEG.index(b"\xff\xc0") + 5
    return JPEG[:at] + height.to_bytes(2, "big") + width.to_bytes(2, "big") + JPEG[at + 4 :]


def test_bad_pictures_are_refused_with_the_cause_and_none_is_read(rig):
    for sent, status, cause in [
        ({"jpeg": b""}, 400, "not a JPEG"),
        ({"jpeg": cv2.imencode(".png", PICTURE)[1].tobytes()}, 400, "not a JPEG"),
        ({"jpeg": JPEG[: len(JPEG) // 2]}, 400, "cut short"),
        ({"jpeg": with_size(8000, 6000)}, 400, "not 8000 × 6000"),
        ({"jpeg": with_size(11_000, 11_000)}, 400, "4096 pixels"),
        ({"jpeg": with_size(65_000, 65_000)}, 400, "4096 pixels"),
        ({"jpeg": with_size(8, 8)}, 400, "not 8 × 8"),
        ({"jpeg": JPEG + bytes(LARGEST_PICTURE)}, 413, "8 MB"),
        ({"taken": "nan"}, 400, "taken"),
        ({"turn": 720}, 400, "turn"),
        ({"sender": "<b>"}, 400, "sender"),
    ]:
        answer = rig.send(**sent)
        assert (answer.status_code, cause in answer.json["error"]) == (status, True), cause
    assert rig.view["traffic"] is None


def test_too_frequent_pictures_are_refused(rig):
    rig.camera.uplink = Uplink(clock := Clock())
    assert [rig.send().status_code for _ in range(MOST_A_SECOND + 2)] == [200] * MOST_A_SECOND + [429] * 2
    clock.now += 1
    assert rig.send().status_code == 200


def test_a_vast_upload_is_refused_before_any_of_it_is_sent(rig):
    with rig.connect() as connection:
        connection.request("POST", "/picture", headers={"Phone-Key": rig.key, "Content-Length": str(10**10)})
        assert connection.getresponse().status == 413


def test_a_connection_that_says_nothing_holds_up_no_phone_and_one_device_gets_only_a_few(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "_is_the_host", lambda *_: False)
    monkeypatch.setattr(phone_port, "_LIMITS", replace(phone_port._LIMITS, timeout=600))
    with closing(Rig(tmp_path)) as rig, ExitStack() as held:

        def silent():
            return held.enter_context(socket.create_connection(("127.0.0.1", rig.port.number), timeout=30))

        silent()
        connection = held.enter_context(rig.connect())
        connection.request("GET", "/camera")
        assert b"What this camera sees" in connection.getresponse().read()
        assert [silent() for _ in range(7)][-1].recv(1) == b""


def test_a_silent_connection_is_closed_before_or_after_its_handshake(tmp_path, monkeypatch):
    monkeypatch.setattr(phone_port, "_LIMITS", replace(phone_port._LIMITS, timeout=1))
    with closing(Rig(tmp_path)) as rig, rig.connect() as after:
        after.connect()
        with socket.create_connection(("127.0.0.1", rig.port.number), timeout=30) as before:
            assert before.recv(1) == after.sock.recv(1) == b""


def test_a_phone_that_is_refused_a_large_picture_is_told_why(rig):
    with rig.connect() as connection:
        for key, size, status in [
            ("ended", 3_000_000, 403),
            (rig.key, LARGEST_PICTURE + 1, 413),
            (rig.key, 10**6, 400),
        ]:
            connection.request("POST", "/picture?taken=1", bytes(size), {"Phone-Key": key, "Phone-Sender": FIRST})
            answer = connection.getresponse()
            assert (answer.status, list(json.load(answer))) == (status, ["error"])


def test_a_browser_that_distrusts_the_certificate_prints_nothing_at_the_hosts_terminal(rig, capfd, caplog):
    with pytest.raises(ssl.SSLCertVerificationError):
        http.client.HTTPSConnection("127.0.0.1", rig.port.number).connect()
    wait_until(lambda: not rig.port._server.connections)
    assert (capfd.readouterr().err, caplog.text) == ("", "")


def test_a_busy_port_is_named_in_set_up(tmp_path):
    with listen(0) as taken, closing(Rig(tmp_path, taken.getsockname()[1])) as rig:
        assert (rig.view["links"], f"port {taken.getsockname()[1]} is in use" in rig.view["problem"]) == ([], True)


def test_the_certificate_is_as_ios_wants_it_and_is_made_again_only_when_it_must_be(tmp_path):
    def made(*on):
        return x509.load_pem_x509_certificate(certificate_file(tmp_path, on).read_bytes())

    first = made("192.0.2.10", "192.0.2.11")
    names = first.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert IPv4Address("192.0.2.11") in names.get_values_for_type(x509.IPAddress)
    assert [*first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value] == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert isinstance(first.signature_hash_algorithm, hashes.SHA256)
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    file = tmp_path / "certificate.pem"
    assert stat.S_IMODE(file.stat().st_mode) & 0o077 == 0
    kept, second = made("192.0.2.11", "192.0.2.12"), made("192.0.2.12")
    assert kept == first != second
    file.write_bytes(file.read_bytes()[:-80])
    assert made("192.0.2.12") != second
