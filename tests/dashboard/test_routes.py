import pytest

from dashboard.access import Role, declared_role
from dashboard.app import create_app
from referee.camera import Camera

OWN = {"Origin": "http://localhost"}
AWARD = {"request": "1", "action": {"do": "award", "seats": [1]}}


@pytest.fixture
def app(night):
    return create_app(night.referee, Camera(night.referee))


def routes(app, method):
    values = {"hand": 1, "picture": 1, "filename": "icon.svg", "session": 1, "sheet": "players"}
    rules = [rule for rule in app.url_map.iter_rules() if method in rule.methods]
    return [rule.build({name: values[name] for name in rule.arguments})[1] for rule in rules]


def test_every_route_declares_who_may_use_it(app):
    roles = {rule.endpoint: declared_role(app, rule.endpoint) for rule in app.url_map.iter_rules()}
    assert None not in roles.values()
    assert {name for name, role in roles.items() if role is Role.VIEWER} == {"static", "pages.tv", "table.public_state"}


def test_a_route_that_declares_nothing_is_shut(app):
    app.get("/forgotten")(lambda: "secret")
    assert app.test_client().get("/forgotten").status_code == 403


@pytest.mark.parametrize("host", ["elsewhere.test", "localhost.elsewhere.test", "127.0.0.1.elsewhere.test:8052", "["])
def test_a_foreign_host_is_refused_everywhere(app, host):
    answers = {
        app.test_client().get(path, environ_overrides={"HTTP_HOST": host}).status_code for path in routes(app, "GET")
    }
    assert answers == {403}


def test_another_machine_is_refused(app):
    assert app.test_client().get("/tv", environ_overrides={"REMOTE_ADDR": "192.0.2.1"}).status_code == 403


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://localhost:9"])
def test_changes_need_our_own_origin(app, night, origin):
    headers = {"Origin": origin} if origin else {}
    assert {app.test_client().post(path, json=AWARD, headers=headers).status_code for path in routes(app, "POST")} == {
        403
    }
    assert night.points == {}


def test_reading_changes_nothing(app, night):
    night.showdown()
    before = night.referee.revision
    assert all(app.test_client().get(path).status_code < 500 for path in routes(app, "GET"))
    assert night.referee.revision == before


@pytest.mark.parametrize(
    "body", [[], {}, {"request": "1", "action": {"do": "cheat"}}, AWARD | {"hand": 10**30}, {"layout": {}}]
)
def test_bad_requests_get_a_reason(app, body):
    for path in routes(app, "POST"):
        answer = app.test_client().post(path, json=body, headers=OWN)
        assert (answer.status_code, bool(answer.json["error"])) == (400, True)


def test_polling_answers_only_when_something_changed(app):
    client = app.test_client()
    revision = client.get("/api/state").json["revision"]
    assert client.get(f"/api/state?since={revision}").status_code == 204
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
