"""A dealer's screen: Feltwatch on a folder of its own and a faked clock, reached only through its routes."""

import csv
import io
import tempfile
import time
from datetime import date, datetime
from itertools import count
from pathlib import Path
from unittest.mock import patch

from feltwatch_dashboard.app import create_app
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue
from tests.support import differences

FIRST_EVENING = datetime(2021, 12, 24, 19)  # so that later nights fall in another year


def typed(cents):
    return f"{cents // 100}.{cents % 100:02}"


class Screen:
    """`sent` has every request that changed something."""

    def __init__(self):
        self.now, self.sent, self._requests = FIRST_EVENING.timestamp(), [], count()
        self._folder, self._clock = tempfile.TemporaryDirectory(), patch.object(time, "time", lambda: self.now)
        self._clock.start()
        self.start()

    @property
    def today(self):
        return date.fromtimestamp(self.now)

    def start(self):
        self.referee = Referee(Venue(Path(self._folder.name)))
        self.app = create_app(self.referee)
        self._client = self.app.test_client()

    def stop(self):
        self.referee.venue.close()

    def close(self):
        self._clock.stop()
        self.stop()
        assert differences(Path(self._folder.name)) == []
        self._folder.cleanup()

    def get(self, route):
        answer = self._client.get(f"/api/{route}")
        assert answer.status_code == 200, (route, answer.text)
        return answer.json

    def ledger(self, night):
        return self.get(f"ledger?session={night.id}")

    def sheet(self, night, name):
        text = self._client.get(f"/api/sessions/{night.id}/{name}.csv").data.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def post(self, body):
        return self._client.post("/api/actions", json=body, headers={"Origin": "http://localhost"})

    def new_request(self):
        return f"request {next(self._requests)}"

    def _body(self, action, hand, details):
        state, self.now = self.get("state"), self.now + 1
        seen = {"seq": state["seq"], "page": "laptop", "session": state["session"], "number": state["hand"]["number"]}
        return {"request": self.new_request(), "hand": hand, "seen": seen, "action": {"do": action, **details}}

    def do(self, action, /, hand=None, **details):
        """As a page does it, and twice, as a double tap does. It gives the request's id."""
        body = self._body(action, hand, details)
        for _ in range(2):
            assert (answer := self.post(body)).status_code == 200, (body, answer.json)
        if self.get("state")["seq"] > body["seen"]["seq"]:
            self.sent.append(body)
        return body["request"]

    def is_refused(self, why, action, /, **details):
        body = self._body(action, None, details)
        answer = self.post(body)
        assert (answer.status_code, why in answer.text) == (400, True), (body, answer.json)
        assert self.get("state")["seq"] == body["seen"]["seq"]
