import json
from dataclasses import asdict
from itertools import combinations

import cv2
import pytest

from feltwatch.text_files import load_layout
from feltwatch_engine.errors import InputError
from feltwatch_vision.layout.zones import parse_layout
from feltwatch_vision.simulation.layouts import even_layout

GOOD = asdict(even_layout(2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_layout_file_round_trips(tmp_path, encoding):
    (tmp_path / "layout.json").write_text(json.dumps(GOOD, indent=1), encoding, newline="\r\n")
    assert load_layout(tmp_path / "layout.json") == even_layout(2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": [[0, 0], [1, 1]]}, "three or more"),
        ({"board": [[0, 0], [640, 0], [640, 480]]}, "fractions"),
        ({"board": [[0, 0], [float("nan"), 0], [1, 1]]}, "fractions"),
        ({"board": [[0, 0], [1, 1], [1, 0], [0, 1]]}, "no area"),
        ({"seats": GOOD["seats"][:1]}, "2 to 10 seats"),
        ({"seats": GOOD["seats"][:1] * 2}, "two seats are named"),
        ({"seats": [GOOD["seats"][0], {"name": "Bob"}]}, "seats, item 2, zone: is missing"),
        ({"board": [[0, 0], [True, 0], ["1", 1]]}, "board, item 2, item 1: .* number"),
        ({"seats": [1, 2]}, "seats, item 1: "),
    ],
)
def test_a_bad_layout_names_its_fault(change, cause):
    with pytest.raises(InputError, match=cause):
        parse_layout(GOOD | change)


@pytest.mark.parametrize("seats", range(2, 10))
def test_even_zones_do_not_overlap(seats):
    zones = even_layout(seats).in_pixels(1920, 1080)
    assert len(zones) == seats + 1
    assert all(cv2.intersectConvexConvex(a, b)[0] < 1 for a, b in combinations(zones, 2))


@pytest.mark.parametrize("name", ["Seat\u00a01", "\U0001f469\u200d\U0001f680"])
def test_a_seat_may_have_any_visible_name(name):
    data = asdict(even_layout(2))
    data["seats"][0]["name"] = name
    assert parse_layout(data).seats[0].name == name
