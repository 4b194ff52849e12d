"""The letters that decks print for their ranks, and which language's letters the deck on the table has."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from feltwatch_engine.cards import RANKS
from feltwatch_vision.types import Array

TE, DE = "\N{CYRILLIC CAPITAL LETTER TE}", "\N{CYRILLIC CAPITAL LETTER DE}"
UNKNOWN = "?"  # any other letter, such as a tarot knight's C
# In the order of the classifier's outputs. "T" is a printed 10, and a Russian jack and king look like B and K.
LETTERS = (*RANKS, "1", "R", "D", "V", "H", "B", "E", "Kn", "W", TE, DE, UNKNOWN)
LETTERED_RANKS = "JQKA"

_STRAY = 0.02  # the weight of a letter that a language does not have, since a card may be from another deck
_UNKNOWN_WEIGHT = 0.3  # it is high, since to take an unknown letter for a known one is to name a card wrongly


@dataclass(frozen=True)
class Language:
    """The letters on a deck's jack, queen, king and ace. `share` is of the decks that hosts are expected to bring."""

    name: str
    letters: tuple[str, str, str, str]
    share: float

    def letter(self, rank: str) -> str:
        return self.letters[LETTERED_RANKS.index(rank)] if rank in LETTERED_RANKS else rank


ENGLISH = Language("English", ("J", "Q", "K", "A"), 0.6)
LANGUAGES = (
    ENGLISH,
    Language("French", ("V", "D", "R", "1"), 0.055),
    Language("French, with A for the ace", ("V", "D", "R", "A"), 0.025),
    Language("Dutch", ("B", "V", "H", "A"), 0.08),
    Language("German", ("B", "D", "K", "A"), 0.08),
    Language("Swedish", ("Kn", "D", "K", "E"), 0.03),
    Language("Norwegian", ("Kn", "D", "K", "A"), 0.02),
    Language("Danish", ("B", "D", "K", "E"), 0.02),
    Language("Polish", ("W", "D", "K", "A"), 0.03),
    Language("Russian", ("B", DE, "K", TE), 0.06),
)

_SHARES = np.array([language.share for language in LANGUAGES])
# Language x letter x rank: 1 where that language prints that letter for that rank.
_PRINTS = np.array(
    [[[language.letter(rank) == letter for rank in RANKS] for letter in LETTERS] for language in LANGUAGES], float
)
_MEANINGS = np.tensordot(_SHARES, _PRINTS, 1)  # letter x rank, with the language unknown
_MEANINGS[LETTERS.index(UNKNOWN), -len(LETTERED_RANKS) :] = 1
_MEANINGS /= _MEANINGS.sum(axis=1, keepdims=True)
_STRAYS = np.array([_UNKNOWN_WEIGHT if letter == UNKNOWN else _STRAY for letter in LETTERS])
_READINGS = np.where(_PRINTS.any(axis=2, keepdims=True), _PRINTS, _MEANINGS * _STRAYS[:, None])


def rank_probabilities(letters: Array) -> Array:
    """From the probability of each letter to that of each rank, for a card seen alone. A V is then half a jack."""
    return np.asarray(letters @ _MEANINGS)


def ranks_of(letter: str) -> set[str]:
    """The ranks that some language prints with this letter."""
    return {rank for language in LANGUAGES for rank in RANKS if language.letter(rank) == letter}


def language_evidence(letters: Array) -> Array:
    """For each card's letter probabilities, the logarithm of its likelihood in each language."""
    return np.asarray(np.log(letters @ _READINGS.sum(axis=2).T))


def evidence_of_naming(letter: str, rank: str) -> Array:
    """As `language_evidence`, for a person's word that a card with this letter has this rank."""
    return np.asarray(np.log(np.maximum(_PRINTS[:, LETTERS.index(letter), RANKS.index(rank)], _STRAY**2)))


def rank_weights(cards: Sequence[Array], earlier: Array | float = 0.0) -> Array:
    """For each card, the factors that take its ranks' probabilities alone to those in the company of the others.

    `cards` are letter probabilities, and `earlier` is the evidence from cards that have left the table.
    """
    letters = np.array(cards)
    evidence = language_evidence(letters)
    from_others = np.log(_SHARES) + earlier + evidence.sum(axis=0) - evidence
    beliefs = np.exp(from_others - from_others.max(axis=1, keepdims=True))
    in_company = (beliefs[..., None] * (letters @ _READINGS).transpose(1, 0, 2)).sum(axis=1)
    in_company /= in_company.sum(axis=1, keepdims=True)
    return np.asarray(in_company / np.maximum(rank_probabilities(letters), 1e-12))
