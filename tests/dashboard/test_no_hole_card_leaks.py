"""Every route, in every role, at every moment of random hands: no hole card comes out before its hand is over.

A card may leak by its name, or by what depends on it, such as odds. So each answer is searched, and is then asked for
again with other hole cards in their place, and must not differ.
"""

import io
import logging
import re
import sqlite3
import zipfile
from contextlib import closing
from random import Random

import pytest

from feltwatch_dashboard import addresses
from feltwatch_dashboard.access import COOKIE
from feltwatch_dashboard.keys import Role
from feltwatch_engine.cards import DECK, card_names, parse_cards
from feltwatch_referee.storage.folder import FILE_NAME
from tests.dashboard.servers import routes
from tests.seat_phones import Studio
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


class Walker:
    """Asks for everything as the host, a dealer's device, a viewer, a stream, a stranger and each player's phone."""

    def __init__(self, studio):
        self.studio, keys, self.askers = studio, studio.services.keys, {}
        self.askers["host"] = (studio.app, {"base_url": "http://localhost", "headers": {"Origin": "http://localhost"}})
        for role in Role:
            key = "" if role is Role.STRANGER else keys.key(role)
            headers = {"Origin": f"http://{HOST}", "Cookie": f"{COOKIE}={key}"}
            sent = {"base_url": f"http://{HOST}", "environ_overrides": AFAR, "headers": headers}
            self.askers[role] = (studio.app, sent | {"query_string": {"key": key, "cards": "all", "hold": 60}})
        self.askers |= {n: (studio.phone_app, {"headers": phone.headers}) for n, phone in studio.phones.items()}
        self.refused = set()

    def ask(self, who, method, path):
        app, sent = self.askers[who]
        if query := sent.get("query_string"):  # each route gets the keys that it takes, or it would only refuse
            takes = getattr(app.view_functions[app.url_map.bind("").match(path, method)[0]], "query", query)
            sent = sent | {"query_string": {name: value for name, value in query.items() if name in takes}}
        answer = app.test_client(use_cookies=False).open(
            path, method=method, json={} if method == "POST" else None, **sent
        )
        assert answer.status_code < 500, (who, path)
        if answer.status_code == 403:
            self.refused.add((who, method, path))
        return text_of(answer)

    def walk(self, skipping=()):
        """A hand's routes are asked for the latest one."""
        latest = str(self.studio.night.referee.table.hands_begun or 1)
        asked = [
            (who, m, path) for who, (app, _) in self.askers.items() for m in ("GET", "POST") for path in routes(app, m)
        ]
        return {
            (who, method, path): self.ask(
                who, method, re.sub(r"(?<=hands/)1|(?<=history/)1|(?<=clips/)1", latest, path)
            )
            for who, method, path in asked
            if (who, method, path) not in skipping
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


@pytest.mark.parametrize(("seed", "game"), [(1, "holdem"), pytest.param(2, "omaha", marks=pytest.mark.thorough)])
def test_no_route_gives_a_hole_card_early(seed, game, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(addresses, "_addresses", lambda _: [HOST])
    caplog.set_level(logging.DEBUG)
    rng, night = Random(seed), ChipNight(game, folder=tmp_path)
    with closing(night.referee.venue):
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
