"""Every route, in every role, at every moment of random hands: no hole card comes out before its hand is over.

A card may leak by its name, or by what depends on it, such as odds. So each answer is searched, and is then asked for
again with other hole cards in their place, and must not differ.

Outside TLS and loopback no hole card comes out even then, and no phone's key is ever sent or accepted.
"""

import io
import logging
import re
import sqlite3
import zipfile
from contextlib import closing
from random import Random

import pytest
from flask import request

from feltwatch_dashboard import access, addresses
from feltwatch_dashboard.access import COOKIE, PHONE_COOKIE
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes import phones, seat, stream
from feltwatch_engine.cards import DECK, card_names, parse_cards
from feltwatch_referee.storage.folder import FILE_NAME
from tests.dashboard.servers import routes
from tests.seat_phones import Studio, confirmed_key
from tests.support import ChipNight

HOST, AFAR = "192.0.2.10", {"REMOTE_ADDR": "192.0.2.77"}  # only ever handed to the test client
CARDS = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA][cdhs])+(?![A-Za-z0-9])")
AS_NAMES = str.maketrans("♣♦♥♠", "cdhs")
OUTS = re.compile(r'outs":\[[^]]*]')  # which are any unseen cards, whoever holds them
REVISION = re.compile(r'"revision":"?\d+')


def rows_in(database):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(database)
        return str(
            connection.execute("SELECT body FROM events UNION ALL SELECT value FROM settings").fetchall()
        ).encode()


def text_of(answer):
    data = b"" if answer.mimetype.startswith("multipart") else answer.get_data()
    answer.close()
    if answer.mimetype == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = archive.read("case.json") if "case.json" in archive.namelist() else rows_in(archive.read(FILE_NAME))
    return REVISION.sub("", data.decode(errors="replace"))


def cards_in(text):
    runs = CARDS.findall(OUTS.sub("", text).translate(AS_NAMES).replace(">10", ">T"))
    return {run[n : n + 2] for run in runs for n in range(0, len(run), 2)}


def from_afar(scheme, cookie="", key=""):
    headers = {"Origin": f"{scheme}://{HOST}", "Referer": f"{scheme}://{HOST}/tv", "Cookie": cookie}
    sent = {"base_url": f"{scheme}://{HOST}", "environ_overrides": AFAR, "headers": headers}
    return sent | {"query_string": {"key": key, "cards": "all", "hold": 60}}


class Walker:
    """Asks for everything as the host, a dealer's phone, a viewer, a stream, a stranger and each player's phone."""

    def __init__(self, studio):
        self.studio, keys, self.refused = studio, studio.services.keys, set()
        self.dealers_key = confirmed_key(studio.services, None, deals=True)
        self.askers = {
            "host": {"base_url": "http://localhost", "headers": {"Origin": "http://localhost"}},
            Role.DEALER: from_afar("https", f"{PHONE_COOKIE}={self.dealers_key}"),
            Role.VIEWER: from_afar("http", f"{COOKIE}={keys.key(Role.VIEWER)}"),
            Role.STREAM: from_afar("https", key=keys.key(Role.STREAM)),
            Role.STRANGER: from_afar("http"),
        }
        self.askers |= {n: from_afar("https", phone.headers["Cookie"]) for n, phone in studio.phones.items()}

    def send(self, sent, method, path, body=None):
        app = self.studio.app
        if query := sent.get("query_string"):  # each route gets the keys that it takes, or it would only refuse
            takes = getattr(app.view_functions[app.url_map.bind("").match(path, method)[0]], "query", query)
            sent = sent | {"query_string": {name: value for name, value in query.items() if name in takes}}
        body = body or {} if method == "POST" else None
        return app.test_client(use_cookies=False).open(path, method=method, json=body, **sent)

    def ask(self, who, method, path):
        answer = self.send(self.askers[who], method, path)
        assert answer.status_code < 500, (who, path)
        if answer.status_code == 403:
            self.refused.add((who, method, path))
        return text_of(answer)

    def walk(self, skipping=()):
        """A hand's routes are asked for the latest one. Outside /seat, one player's phone stands for them all."""
        latest = str(self.studio.night.referee.table.hands_begun or 1)
        asked = [(who, m, path) for who in self.askers for m in ("GET", "POST") for path in routes(self.studio.app, m)]
        return {
            (who, method, path): self.ask(
                who, method, re.sub(r"(?<=hands/)1|(?<=history/)1|(?<=clips/)1", latest, path)
            )
            for who, method, path in asked
            if (who, method, path) not in skipping and (who not in (2, 3) or path.startswith("/seat"))
        }


def moments(studio, rng, deck):
    """Plays one hand, and yields after each step the cards that are in players' hands, by player."""
    night = studio.night
    size = night.hand["game"]["dealt"]
    held = {player: [deck.pop() for _ in range(size)] for player in studio.phones}
    studio.hand_in({player: " ".join(cards) for player, cards in held.items()})
    yield held
    number, slipped = night.hand["number"], False
    while night.hand["number"] == number:
        hand = night.hand
        turn, board = hand["betting"]["turn"], len(hand["boards"][0])
        hidden = [seat["number"] for seat in hand["seats"] if seat["playing"] and not seat["cards"]]
        if hand["id"] and not slipped and rng.random() < 0.25:  # the host ends it by a slip, and takes that back
            night.do(rng.choice(["void", "book"]))
            night.do("undo")
            slipped = True
        elif turn and (hand["street"] == turn["street"]):
            if board and rng.random() < 0.6:
                night.do("around", action="call")
            else:
                action = rng.choice(["call", "call", "call", "fold", "raise"])
                assert studio.phones[turn["seat"]].bet(action, str(turn["least"] // 100)).status_code == 200
        elif board < 5:
            night.tap_in("board", " ".join(deck.pop() for _ in range(1 if board else 3)))
        elif hidden:
            night.tap_in(hidden[0], " ".join(held.pop(hidden[0])))
        else:
            night.do("book")
        if night.hand["number"] == number:
            yield held


@pytest.mark.thorough
@pytest.mark.parametrize(("seed", "game"), [(1, "holdem"), (2, "omaha")])
def test_no_route_gives_a_hole_card_early(seed, game, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST])
    caplog.set_level(logging.DEBUG)
    rng, night = Random(seed), ChipNight(game, folder=tmp_path)
    with closing(night.referee.venue):
        night.referee.venue.books.now = lambda: 0.0  # so that the time is the same when it is asked for again
        studio, deck = Studio(night, delay=0), card_names(rng.sample(DECK, len(DECK)))
        walker, hole_cards = Walker(studio), studio.broadcast.hole_cards
        anyway = {asked: cards_in(text) for asked, text in walker.walk().items()}  # such as a field's example
        for delay in (2, 500):
            studio.broadcast.change(delay=delay)
            for held in moments(studio, rng, deck):
                studio.clock.now += rng.uniform(0.5, 3)
                secret, answers = {card for cards in held.values() for card in cards}, walker.walk()
                assert [asked for asked, text in answers.items() if secret & (cards_in(text) - anyway[asked])] == []
                assert not secret & cards_in(caplog.text)
                for player, cards in held.items():
                    hole_cards.hand_in(hole_cards.deal, player, rng.sample(DECK, len(cards)))
                again = walker.walk(skipping=walker.refused)
                assert [asked for asked, text in again.items() if text != answers[asked]] == []
                for player, cards in held.items():
                    hole_cards.hand_in(hole_cards.deal, player, parse_cards(" ".join(cards)))
        # The search can find them: once the second hand is over and due, the stream has them, and nothing else does.
        studio.clock.now += 500
        aired = {asked[::2] for asked, text in walker.walk().items() if secret & (cards_in(text) - anyway[asked])}
        assert aired == {(who, "/api/overlay") for who in ("host", Role.DEALER, Role.STREAM)}
        stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
        assert [card for card in secret if f'"{card}"'.encode() in stored] == []


def exposures(seed, game):
    """Plays a random hand, and lets the stream show it. Gives each kind of thing that a listener on the Wi-Fi gets."""
    rng, found = Random(seed), set()
    studio, deck = Studio(ChipNight(game), delay=500), card_names(rng.sample(DECK, len(DECK)))
    walker, keys = Walker(studio), studio.services.keys
    viewers = f"{COOKIE}={keys.key(Role.VIEWER)}"
    own_keys = [walker.dealers_key, *(phone.key for phone in studio.phones.values())]
    every_route = [(method, path) for method in ("GET", "POST") for path in routes(studio.app, method)]

    def overheard(sent, method, path, body=None):
        """An answer's status and text. A key may be only in a cookie that no browser will send over plain HTTP."""
        answer = walker.send(sent, method, path, body)
        text, is_encrypted = text_of(answer), sent["base_url"].startswith("https")
        headers = [value for name, value in answer.headers if not (is_encrypted and "; Secure;" in value)]
        if any(key in said for key in (*own_keys, keys.signing_key) for said in (text, *headers)):
            found.add("a key is sent")
        return answer.status_code, text

    def listen():
        """Every answer over plain HTTP, to a device that has both of the keys that do cross it."""
        sent = from_afar("http", viewers, keys.key(Role.STREAM))
        return {route: overheard(sent, *route) for route in every_route}

    anyway = {route: cards_in(text) for route, (_, text) in listen().items()}
    held = [{card for cards in held.values() for card in cards} for held in moments(studio, rng, deck)]
    for wait, key in ((rng.uniform(0, 499), own_keys[0]), (500, rng.choice(own_keys[1:]))):
        studio.clock.now = wait
        heard = listen()
        if any(held[-1] & (cards_in(text) - anyway[route]) for route, (_, text) in heard.items()):
            found.add("a hole card is sent")
        if {path for (method, path), (status, _) in heard.items() if method == "POST" and status != 403} != {
            "/api/join"
        }:
            found.add("a change is accepted")
        # No browser would send the key like this. If something else does, it must be taken for any other viewer.
        careless = from_afar("http", f"{viewers}; {PHONE_COOKIE}={key}", keys.key(Role.STREAM))
        if any(overheard(careless, *route)[0] != heard[route][0] for route in every_route):
            found.add("a key is accepted")
        if overheard(from_afar("http"), "POST", "/api/join", {"code": key})[0] != 403:
            found.add("a key is accepted")
    for who in (Role.DEALER, rng.choice(list(studio.phones))):
        for route in every_route:
            overheard(walker.askers[who], *route)
    assert set() < held[-1] <= cards_in(overheard(walker.askers[Role.STREAM], "GET", "/api/overlay")[1])
    studio.services.venue.close()
    return found


@pytest.mark.parametrize(
    ("seed", "game"), [(1, "holdem"), *(pytest.param(n, "omaha", marks=pytest.mark.thorough) for n in (2, 3, 4))]
)
def test_no_hole_card_and_no_dealers_key_is_outside_tls_and_loopback(seed, game, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST])
    assert exposures(seed, game) == set()


PLANTED = {
    "a hole card is sent": (stream, "is_private", lambda: True),
    "a key is accepted": (access, "phone_key", lambda: request.cookies.get(PHONE_COOKIE, "")),
    "a key is sent": (seat, "remember_in_the_browser", lambda _, key: phones.remember_in_the_browser(COOKIE, key)),
    "a change is accepted": (access, "is_host_machine", lambda: not request.is_secure),
}


@pytest.mark.thorough
@pytest.mark.parametrize("fault", PLANTED)
def test_that_search_finds_a_fault_that_is_planted(fault, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST])
    monkeypatch.setattr(*PLANTED[fault])
    assert fault in exposures(1, "holdem")
