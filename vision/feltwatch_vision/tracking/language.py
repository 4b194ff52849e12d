"""Learns which language's letters the deck has, so that the dealer is asked about a V once at most."""

from collections.abc import Iterable

import numpy as np

from feltwatch_engine.cards import RANKS, Card
from feltwatch_vision.letters import LETTERED_RANKS, evidence_of_naming, language_evidence, ranks_of
from feltwatch_vision.readings import SURE, SeenCard
from feltwatch_vision.types import Array

_CARDS_KEPT = 8  # the latest with a letter, so that a change of deck is followed within a hand or two


class DeckLanguage:
    """`evidence` is a log likelihood for each of LANGUAGES, as `join_cards` takes it."""

    def __init__(self) -> None:
        self._seen: dict[tuple[str | None, str], Array] = {}
        self._named: dict[str, Array] = {}
        self.evidence: tuple[float, ...] = ()

    def _add_up(self) -> None:
        if known := [*self._seen.values(), *self._named.values()]:
            self.evidence = tuple(np.sum(known, axis=0).round(1).tolist())

    def see(self, cards: Iterable[SeenCard]) -> None:
        for card in (card for card in cards if card.sure and RANKS[card.card.rank - 2] in LETTERED_RANKS):
            corner = card.corners[0]
            if corner.letters is not None and corner.letters.max() >= SURE:
                key = (corner.letter, card.card.suit)
                self._seen[key] = self._seen.pop(key, language_evidence(corner.letters))
        self._seen = dict(list(self._seen.items())[-_CARDS_KEPT:])
        self._add_up()

    def learn_name(self, card: SeenCard, name: Card) -> None:
        """Takes the dealer's name for a card. It counts if its letter means different ranks in different decks."""
        letter, rank = card.corners[0].letter, RANKS[name.rank - 2]
        if letter and len(ranks_of(letter)) > 1 and rank in ranks_of(letter):
            self._named[letter] = evidence_of_naming(letter, rank)
            self._add_up()
