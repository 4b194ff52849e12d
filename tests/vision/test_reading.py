from dataclasses import replace

import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import DECK, parse_card, parse_cards
from feltwatch_vision.detection.body import WithBodies
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.detection.reader import Reader
from feltwatch_vision.readings import Index
from feltwatch_vision.simulation.faces import draw_back
from tests.support import photo, reader, row, without_indices


def read(picture):
    return sorted(str(card.card) + "?" * (not card.sure) for card in join_cards(reader().read(picture)))


@pytest.mark.parametrize("four_corners", [False, True])
def test_a_whole_deck_at_all_angles_is_read_once_each(four_corners):
    placed = [(card, (100 + 190 * (n % 9), 100 + 190 * (n // 9)), n * 47) for n, card in enumerate(DECK)]
    assert read(photo(placed, size=(1750, 1160), four_corners=four_corners)) == sorted(map(str, DECK))


@pytest.mark.parametrize("width", [70, 200, 600])
def test_size_does_not_matter_and_a_six_is_not_a_nine(width):
    six, nine = parse_cards("6h 9s")
    placed = [(six, (width, width), 180), (nine, (2.4 * width, width), 170)]
    assert read(photo(placed, width, (round(3.5 * width), 2 * width))) == ["6h", "9s"]


@pytest.mark.parametrize("four_corners", [False, True])
def test_two_cards_of_one_name_side_by_side_are_two(four_corners):
    ace = parse_card("Ad")
    assert read(photo([(ace, (300, 250), 0), (ace, (425, 250), 2)], four_corners=four_corners)) == ["Ad", "Ad"]


def test_a_card_is_placed_at_its_middle():
    (card,) = join_cards(reader().read(photo([(parse_card("Qc"), (300, 200), 25)])))
    assert card.centre == pytest.approx((300, 200), abs=4)


def test_a_misread_corner_of_a_four_corner_card_is_not_another_card():
    def corners(left, names):
        spots = [[(0, 0), (0, 20)], [(110, 160), (110, 140)], [(110, 0), (110, 20)], [(0, 160), (0, 140)]]
        for name, points in zip(names.split(), spots, strict=False):
            probabilities = np.where([str(card) == name for card in DECK], 0.97, 0.03 / 51)
            yield Index(np.array(points, float) + np.array([left, 0]), 1.0, probabilities)

    cards = join_cards([*corners(0, "9c 9c 9c 9c"), *corners(300, "5d 5d 3d")])
    assert sorted((str(card.card), len(card.corners)) for card in cards) == [("5d", 3), ("9c", 4)]


def test_corners_that_disagree_make_a_doubt():
    def corners(left, top_name, bottom_name):
        for name, points in ((top_name, [(0, 0), (0, 20)]), (bottom_name, [(110, 160), (110, 140)])):
            probabilities = np.full(52, 1e-5)
            probabilities[DECK.index(parse_card(name))] = 0.999
            yield Index(np.add(points, (left, 0.0)), 1.0, probabilities)

    whole, torn = join_cards([*corners(0, "Kd", "Kd"), *corners(400, "6s", "6c")])
    assert (whole.sure, torn.sure, set(torn.guesses[:2])) == (True, False, set(parse_cards("6s 6c")))


def test_a_doubt_is_settled_when_its_other_name_lies_elsewhere():
    def corner(left, **chances):
        probabilities = np.array([chances.get(str(card), 0) for card in DECK])
        return Index(np.array([(left, 0.0), (left, 20.0)]), 1.0, probabilities)

    assert not join_cards([corner(0, Qs=0.75, Qc=0.25)])[0].sure
    assert [card.sure for card in join_cards([corner(0, Qs=0.75, Qc=0.25), corner(600, Qc=1)])] == [True, True]
    assert not all(card.sure for card in join_cards([corner(0, Qs=0.25, Qc=0.75), corner(600, Qc=1)]))


def test_a_four_corner_card_seen_steeply_is_still_one_card():
    cards = parse_cards("5d 6c 2h 9s")
    flat = photo(
        [(card, (200 + 330 * n, 250), 3 * n - 4) for n, card in enumerate(cards)],
        250,
        (1400, 500),
        four_corners=True,
        rank_size=(0.08, 0.11),
        suit_size=(0.075, 0.085),
        gap=0.015,
    )
    assert read(cv2.resize(flat, None, None, 1, 0.55, cv2.INTER_AREA)) == sorted(map(str, cards))


@pytest.mark.parametrize("card", ["7d", "3s", "Ah", "Qc"])
def test_a_face_up_card_with_no_legible_index_is_a_doubt_and_not_a_silence(card):
    (seen,) = join_cards(reader().read(photo([(parse_card(card), (300, 200), 25)], retouch=without_indices)))
    assert (seen.sure, np.allclose(seen.centre, (300, 200), atol=8)) == (False, True)
    assert seen.report(900, 500).card in (card, None)
    assert card[0] == "Q" or parse_card(card) in seen.guesses[:2]


@pytest.mark.parametrize(
    "sprite", [draw_back(165, (60, 45, 150)), draw_back(165, (150, 60, 30), 5), np.full((231, 165, 3), 240, np.uint8)]
)
def test_a_back_or_a_blank_is_no_card(sprite):
    assert read(photo([(DECK[0], (300, 200), 25)], retouch=lambda _: sprite)) == []


@pytest.mark.parametrize(("torn_between", "expected"), [("6s 8s", ["6s"]), ("8s 9s", ["8s?"])])
def test_the_pips_settle_a_doubt_only_when_they_agree(torn_between, expected):
    class Torn:
        def read(self, *arguments):
            probabilities = np.array([{0: 0.6, 3: 0.4}.get(torn_between.find(str(card)), 0) for card in DECK])
            return [replace(index, probabilities=probabilities) for index in Reader().read(*arguments)]

    seen = join_cards(WithBodies(Torn()).read(photo([(parse_card("6s"), (300, 200), 10)])))
    assert [str(card.card) + "?" * (not card.sure) for card in seen] == expected


def test_bare_felt_and_plain_edges_are_not_searched():
    class Measuring:
        is_for_ordinary_decks, pixels = True, 0

        def read(self, picture, *arguments):
            self.pixels += picture.shape[0] * picture.shape[1]
            return reader().read(picture, *arguments)

    picture, measuring = photo([(parse_card("9d"), (1500, 300), 0)], size=(1920, 1080)), Measuring()
    picture[900:] = (30, 45, 70)
    assert [str(card.card) for card in read_photo(measuring, picture).cards] == ["9d"]
    assert measuring.pixels < 0.03 * 1920 * 1080


def test_a_round_chip_with_a_pip_and_a_weak_find_on_the_felt_are_no_cards():
    class Imagining:
        def read(self, *_):
            return [Index(np.array([(700.0, 100.0), (700.0, 120.0)]), 0.7, np.full(52, 1 / 52))]

    picture = photo([(parse_card("Ad"), (300, 200), 0)], 200)
    disc = cv2.ellipse(np.zeros(picture.shape[:2], np.uint8), (300, 200), (70, 90), 0, 0, 360, 1, -1)
    picture[disc == 0] = picture[0, 0]
    assert WithBodies(Imagining()).read(picture) == []


@pytest.mark.parametrize("width", [52, 76, 100, 220])
def test_a_large_picture_is_read_whole_whatever_the_size_of_its_cards(width):
    cards = parse_cards("Ks 9h 7d 4c 2s 6h")
    picture = photo([(card, (200 + 300 * n, 500), 50 * n) for n, card in enumerate(cards)], width, (1920, 1080))
    assert read(picture) == sorted(map(str, cards))


def test_a_picture_too_large_for_one_run_is_read_across_the_cuts(monkeypatch):
    cards = parse_cards("As Kd 7h 2c Qs 9d")
    picture = photo(row(cards, (450, 150), 130, 0), 110, (900, 300))
    monkeypatch.setattr("feltwatch_vision.detection.tiles._MOST_PIXELS", 30_000)
    assert sorted(card.card for card in join_cards(reader().read(picture)) if card.sure) == sorted(cards)


@pytest.mark.parametrize("step", [45, 84])
def test_a_fan_of_four_corner_cards_is_parted_and_each_lies_where_it_does(step):
    placed = row(parse_cards("8d 8c Kd 6d"), (450, 250), step, 0)
    cards = join_cards(reader().read(photo(placed, four_corners=True)))
    found = {str(card.card): card.centre[0] for card in cards if card.sure}
    assert found == pytest.approx({str(card): centre[0] for card, centre, _ in placed}, abs=12)
