"""A night whose players have their own phones, reached through the routes with no network."""

import socket
import uuid

from feltwatch_dashboard.access import PHONE_COOKIE
from feltwatch_dashboard.app import create_app
from feltwatch_referee.broadcast.broadcast import Broadcast
from tests.support import Clock, as_sent

ENCRYPTED = f"https://{socket.gethostname().lower()}"


def confirmed_key(services, name, deals=False):
    """The key of a phone that has asked, and that the host has confirmed."""
    key = services.phones.ask(name, deals, "")
    services.phones.answer(services.phones.request_of(key).id, confirm=True)
    return key


class Phone:
    def __init__(self, app, key):
        self.client, self.key = app.test_client(use_cookies=False), key
        self.headers = {"Cookie": f"{PHONE_COOKIE}={key}", "Origin": ENCRYPTED}

    def get(self, route):
        return self.client.get(f"/seat/{route}", ENCRYPTED, headers=self.headers).json

    @property
    def state(self):
        return self.get("state")

    def post(self, route, **body):
        return self.client.post(f"/seat/{route}", ENCRYPTED, json=body, headers=self.headers)

    def hand_in(self, cards):
        return self.post("cards", deal=self.state["deal"], cards=cards)

    def bet(self, action, to="", **otherwise):
        state = self.state
        sent = {"request": uuid.uuid4().hex, "number": state["number"], "turn": state["actions"]} | otherwise
        return self.post("bet", action=action, to=to, **sent)


class Studio:
    """Its `phones` are by player, and its stream runs on `clock`."""

    def __init__(self, night, delay=60):
        self.night, self.clock = night, Clock()
        night.referee.broadcast = Broadcast(night.referee.snapshots, night.referee.camera.feed, self.clock)
        self.app = create_app(night.referee, lan=True)
        self.services = self.app.extensions["feltwatch"]
        self.broadcast = self.services.referee(1).broadcast
        self.broadcast.change(delay=delay)
        seats = night.referee.table.next_opening().seats
        self.phones = {seat.player: self.pair(seat.player) for seat in seats if seat.player}

    def pair(self, player):
        return Phone(self.app, confirmed_key(self.services, self.services.venue.books.people.name(player)))

    def hand_in(self, hands):
        for player, cards in hands.items():
            assert self.phones[player].hand_in(cards).status_code == 200

    def on_air(self, now):
        self.clock.now = now
        return as_sent(self.broadcast.state(8))["hand"]

    def cards_on_air(self, now):
        seats = self.on_air(now)["seats"]
        return {seat["number"]: " ".join(entry["card"] for entry in seat["cards"]) for seat in seats if seat["cards"]}
