"""A key that is not known is refused by name, in our own words, wherever the format is ours."""

import json
from dataclasses import asdict
from typing import get_args

import pytest
from pydantic_core import ValidationError
from pydantic_core.core_schema import ErrorType

from feltwatch_dashboard.app import create_app
from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import first_error
from feltwatch_referee.table.game_file import game_from_text
from feltwatch_vision.layout.zones import layout_from_text
from feltwatch_vision.simulation.layouts import even_layout
from tests.commands import run_command
from tests.dashboard.servers import routes
from tests.support import IRISH, PHH

SHOWDOWN = {"game": "holdem", "board": "2c 7d 9h Js 3s", "hands": {"Ann": "As Ad", "Bob": "Ks Kd"}}
OWN = {"Origin": "http://localhost"}


@pytest.fixture
def app(night):
    return create_app(night.referee)


def test_a_batch_line_with_an_unknown_key_is_refused_and_the_callers_own_come_back(tmp_path):
    lines = [SHOWDOWN | {"dead_money": 4}, SHOWDOWN | {"id": 7, "expect": {"high": ["Ann"]}}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    done = run_command("score", "--batch", tmp_path / "a.jsonl", "--json")
    refused, scored = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, refused["error"].startswith("'dead_money' is not a key")) == (2, True)
    assert (scored["id"], scored["expect"], scored["high"]) == (7, {"high": ["Ann"]}, ["Ann"])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"board"', '"muck": [], "board"', "muck: is not a key"),
        ('"name"', '"colour": 1, "name"', "seats, item 1, colour: is not a key"),
        ('"board"', '"board": [], "board"', "'board' is given twice"),
        ('"board": [', f'"board": [{"9" * 4400}, ', "a number has too many digits"),
    ],
)
def test_a_layout_drops_nothing(old, new, words):
    with pytest.raises(InputError, match=words):
        layout_from_text(json.dumps(asdict(even_layout(2))).replace(old, new, 1))


@pytest.mark.parametrize("column", ["dealt", "hands", "name", "like", "deck", "early", "discards.turn"])
@pytest.mark.parametrize("number", ["9" * 4400, "0x" + "f" * 4400], ids=["decimal", "hex"])
def test_a_house_game_with_an_endless_number_is_refused_plainly(column, number):
    kept = [line for line in IRISH.splitlines() if not line.startswith(column.partition(".")[0])]
    with pytest.raises(InputError) as refusal:
        game_from_text("\n".join([*kept, f"{column} = {number}"]))
    assert (len(str(refusal.value)) < 200, "sys." in str(refusal.value)) == (True, False)


def test_no_route_of_the_api_drops_a_key_of_its_query(app):
    client = app.test_client()
    for method in ("GET", "POST"):
        of_the_api = [route for route in routes(app, method) if route.startswith(("/api/", "/overlay"))]
        assert of_the_api
        for route in of_the_api:
            answer = client.open(f"{route}?postion=top", method=method, headers=OWN)
            assert (answer.status_code, "postion" in answer.text) == (400, True), route


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("stream/look", {"look": {"odd": "top"}}),
        ("setup/controls", {"controls": {"odd": 1}}),
        ("actions", {"request": "1", "action": {"do": "choose-game", "game": "omaha", "rules": {"odd": True}}}),
    ],
)
def test_no_request_drops_a_key_however_deep(app, route, body):
    assert "odd: is not a key" in app.test_client().post(f"/api/{route}", json=body, headers=OWN).json["error"]


def test_no_kind_of_error_is_given_in_the_validators_words():
    details = dict.fromkeys(("ge", "gt", "le", "lt", "min_length", "max_length", "actual_length", "multiple_of"), 3)
    details |= dict.fromkeys(("expected", "tag", "discriminator", "expected_tags", "field_type", "class_name"), "x")
    tried = 0
    for kind in get_args(ErrorType):
        try:
            error = ValidationError.from_exception_data("", [{"type": kind, "loc": (), "input": 1, "ctx": details}])
        except (TypeError, KeyError):
            continue  # it needs details of its own
        tried += 1
        assert error.errors()[0]["msg"] not in first_error(error)
    assert tried > 50


def test_a_short_payout_is_counted_apart_from_those_that_agree(tmp_path):
    (tmp_path / "right.phh").write_text(PHH)
    (tmp_path / "short.phh").write_text(PHH.replace("118.5", "116.5"))
    told = run_command("audit", tmp_path).stdout
    assert "the file pays 2 short" in told
    assert "Agree with their record: 1. Paid short, which may be a rake: 1." in told
