"""A night whose players have their own phones, reached through the routes with no network."""

import uuid

from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.phone_routes.app import create_phone_app
from feltwatch_referee.broadcast.broadcast import Broadcast
from tests.support import Clock, as_sent


class Phone:
    def __init__(self, client, key):
        self.client, self.headers = client, {"Phone-Key": key, "Phone-Sender": uuid.uuid4().hex}

    @property
    def state(self):
        return self.client.get("/seat/state", headers=self.headers).json

    def post(self, route, **body):
        return self.client.post(f"/seat/{route}", json=body, headers=self.headers)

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
        self.phone_app, self.broadcast = create_phone_app(self.services), self.services.referee(1).broadcast
        self.broadcast.change(delay=delay)
        self.phones = {
            seated.player: self.pair(seated.player) for seated in self.services.referee(1).seat_phones.players()
        }

    def pair(self, player):
        self.services.referee(1).seat_phones.invite(player)
        return Phone(self.phone_app.test_client(), self.services.referee(1).seat_phones.key(player))

    def hand_in(self, hands):
        for player, cards in hands.items():
            assert self.phones[player].hand_in(cards).status_code == 200

    def on_air(self, now):
        self.clock.now = now
        return as_sent(self.broadcast.state(8))["hand"]

    def cards_on_air(self, now):
        seats = self.on_air(now)["seats"]
        return {seat["number"]: " ".join(entry["card"] for entry in seat["cards"]) for seat in seats if seat["cards"]}
