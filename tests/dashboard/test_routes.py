import pytest

from feltwatch_dashboard.app import create_app
from tests.dashboard.servers import routes

OWN = {"Origin": "http://localhost"}
AWARD = {"request": "1", "action": {"do": "award", "seats": [1]}}


@pytest.fixture
def app(night):
    return create_app(night.referee)


def test_reading_changes_nothing(app, night):
    night.showdown()
    before = night.referee.venue.changes.revision
    assert max(app.test_client().head(path, buffered=True).status_code for path in routes(app, "GET")) < 500
    assert night.referee.venue.changes.revision == before


@pytest.mark.parametrize(
    "body", [[], {}, {"request": "1", "action": {"do": "cheat"}}, AWARD | {"hand": 10**30}, {"layout": {}}]
)
def test_bad_requests_get_a_reason(app, body):
    paths = [path for path in routes(app, "POST") if not path.startswith("/seat/")]  # which only a phone may use
    assert paths
    for path in paths:
        answer = app.test_client().post(path, json=body, headers=OWN)
        assert (answer.status_code, bool(answer.json["error"])) == (400, True)


def test_a_request_nested_too_deeply_gets_a_reason(app):
    answer = app.test_client().post("/api/actions", data="[" * 9999, content_type="application/json", headers=OWN)
    assert (answer.status_code, answer.json["error"]) == (400, "the request is nested too deeply")


def test_polling_answers_only_when_something_changed(app):
    client = app.test_client()
    revision = client.get("/api/state").json["revision"]
    assert client.get(f"/api/state?since={revision}").json is None
    client.post("/api/actions", json=AWARD, headers=OWN)
    assert client.get(f"/api/state?since={revision}").json["ledger"][0]["points"] == "1"
    assert [(hand["status"], hand["high"]) for hand in client.get("/api/hands").json] == [("no-showdown", ["Seat 1"])]


def test_the_pot_calculator(app):
    client = app.test_client()
    assert client.get("/api/pot?bet=2&bet=7&bet=&own=1").json["answer"] == "Raise to $23, $22 more"
    assert client.get("/api/pot?middle=12,50").json["answer"] == "Bet $12.50"
    assert "could mean" in client.get("/api/pot?middle=1.200").json["error"]


@pytest.mark.parametrize(
    "path", ["ledger?session=2", f"history?session={10**30}", "sessions/2/hands.json", "hands/1.phh"]
)
def test_what_does_not_exist_gets_a_reason(app, path):
    assert app.test_client().get(f"/api/{path}").json["error"].startswith("there is no")


@pytest.mark.parametrize(
    ("controls", "cause"),
    [({"backend": "Steam"}, "backends here"), ({"focus": "sharp"}, "focus"), ({"exposure": 10**9}, "within")],
)
def test_camera_controls_are_checked(app, controls, cause):
    client = app.test_client()
    assert cause in client.post("/api/setup/controls", json={"controls": controls}, headers=OWN).json["error"]
    client.post("/api/setup/controls", json={"controls": {"focus": "auto", "exposure": -6}}, headers=OWN)
    assert [client.get("/api/setup/device").json["controls"][name] for name in ("focus", "exposure")] == ["auto", -6]
