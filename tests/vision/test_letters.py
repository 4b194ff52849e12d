from dataclasses import replace
from functools import cache

import pytest

from feltwatch_engine.cards import parse_card, parse_cards
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.letters import LANGUAGES, UNKNOWN, Language
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.simulation.film import card_sprite
from tests.support import FilmedNight, photo, reader, row

BY_NAME = {language.name: language for language in LANGUAGES}


def read(cards, **style):
    found = read_photo(reader(), photo(row(parse_cards(cards), (450, 250), 130, 4), **style))
    return [card.report(900, 500) for card in sorted(found.cards, key=lambda card: card.pictured[0])]


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
@pytest.mark.parametrize("european", [False, True])
def test_each_languages_courts_and_ace_are_read(language, european):
    cards = "Jc Qh Ks Ad 8c Th"
    found = read(cards, language=language, four_corners=european, wide_courts=european)
    assert [(card.card, card.sure) for card in found] == [(name, True) for name in cards.split()]


@pytest.mark.parametrize(("language", "card"), [("French", "Jh"), ("Dutch", "Qh")])
def test_a_v_is_a_doubt_until_another_card_shows_the_language(language, card):
    alone, numbers, with_king = (read(f"{card} {others}", language=BY_NAME[language]) for others in ("", "9c 4d", "Ks"))
    assert [found[0].sure for found in (alone, numbers, with_king)] == [False, False, True]
    assert with_king[0].card == card


def test_an_unknown_letter_is_reported_but_never_named():
    found = read("Jh Qs 7d", language=Language("Tarot", (UNKNOWN,) * 4, 0))
    assert [(card.card, card.sure) for card in found] == [(None, False), (None, False), ("7d", True)]


def test_a_four_colour_deck_is_read():
    inks = {"s": (25, 25, 25), "h": (40, 35, 200), "d": (200, 90, 25), "c": (40, 140, 25)}
    assert [card.card for card in read("9s 9h 9d 9c", inks=inks) if card.sure] == ["9s", "9h", "9d", "9c"]


class ForeignNight(FilmedNight):
    """A night with such a deck, watched through the whole pipeline, which is what hears the dealer."""

    def __init__(self, language):
        super().__init__("holdem", 2)
        style, self._pipeline = replace(house_style(), language=BY_NAME[language]), Pipeline(self.referee.intake)
        self.film.sprite = cache(
            lambda card, width: draw_face(card, style, width).picture if card else card_sprite(card, width)
        )

    def watch(self, seconds=0.0):
        self.dealer.now += seconds
        for frame in self.film.frames(self._watched, self.dealer.now):
            self._pipeline.pass_on(self._pipeline.read(reader(), frame.picture, frame.time), frame.picture)
            self._watched = frame.time + 0.125

    @property
    def shown_board(self):
        return [entry["card"] for entry in self.hand["boards"][0]]


@pytest.mark.parametrize(("language", "rank"), [("French", "J"), ("Dutch", "Q")])
def test_the_dealer_is_asked_about_a_v_only_once(language, rank):
    night = ForeignNight(language)
    night.deal({1: "2c 3d", 2: "4c 5d"})
    night.board(f"9s {rank}h 7d")
    night.watch(4)
    assert (night.shown_board, len(night.problems)) == (["9s", None, "7d"], 1)
    night.do("name-card", slot=night.hand["boards"][0][1]["slot"], card=f"{rank}h")
    night.board(f"{rank}c")
    night.watch(2)
    assert (night.shown_board, night.problems) == (["9s", f"{rank}h", "7d", f"{rank}c"], [])


def test_a_king_that_has_left_the_table_still_settles_a_v():
    night = ForeignNight("Dutch")
    king = night.dealer.put_down(parse_card("Ks"), night.dealer.middle(1), 0)
    king.gone = 2
    night.watch(4)
    night.deal({1: "2c 3d", 2: "4c 5d"})
    night.board("9s Qh 7d")
    night.watch(3)
    assert (night.shown_board, night.problems) == (["9s", "Qh", "7d"], [])
