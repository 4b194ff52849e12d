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

_FOREIGN_LETTER_WEIGHT = 0.02  # the weight of a letter that a language lacks, since a card may be from another deck
_UNKNOWN_WEIGHT = 0.3  # high, since mistaking an unknown letter for a known one misnames a card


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
_IS_PRINTED = np.array(
    [[[language.letter(rank) == letter for rank in RANKS] for letter in LETTERS] for language in LANGUAGES], float
)
_RANK_GIVEN_LETTER = np.tensordot(_SHARES, _IS_PRINTED, 1)  # letter x rank, with the language unknown
_RANK_GIVEN_LETTER[LETTERS.index(UNKNOWN), -len(LETTERED_RANKS) :] = 1
_RANK_GIVEN_LETTER /= _RANK_GIVEN_LETTER.sum(axis=1, keepdims=True)
_WEIGHTS_IF_FOREIGN = np.array([_UNKNOWN_WEIGHT if letter == UNKNOWN else _FOREIGN_LETTER_WEIGHT for letter in LETTERS])
_RANK_IF_FOREIGN = _RANK_GIVEN_LETTER * _WEIGHTS_IF_FOREIGN[:, None]
_RANK_GIVEN_LANGUAGE = np.where(_IS_PRINTED.any(axis=2, keepdims=True), _IS_PRINTED, _RANK_IF_FOREIGN)


def rank_probabilities(letters: Array) -> Array:
    """Turns letters' probabilities into ranks', with the language unknown: a V may be a jack or a queen."""
    return np.asarray(letters @ _RANK_GIVEN_LETTER)


def ranks_of(letter: str) -> set[str]:
    """The ranks that some language prints with this letter."""
    return {rank for language in LANGUAGES for rank in RANKS if language.letter(rank) == letter}


def language_evidence(letters: Array) -> Array:
    """For each card's letter probabilities, the logarithm of its likelihood in each language."""
    return np.asarray(np.log(letters @ _RANK_GIVEN_LANGUAGE.sum(axis=2).T))


def evidence_of_naming(letter: str, rank: str) -> Array:
    """The same log likelihoods, given that a person has said that a card with this letter has this rank."""
    printed = _IS_PRINTED[:, LETTERS.index(letter), RANKS.index(rank)]
    return np.asarray(np.log(np.maximum(printed, _FOREIGN_LETTER_WEIGHT**2)))


def rank_weights(cards: Sequence[Array], earlier: Array | float = 0.0) -> Array:
    """For each card, the factors that correct its ranks' probabilities for the language that the other cards show.

    `cards` are letter probabilities, and `earlier` is the evidence from cards that have left the table.
    """
    letters = np.array(cards)
    evidence = language_evidence(letters)
    from_others = np.log(_SHARES) + earlier + evidence.sum(axis=0) - evidence
    beliefs = np.exp(from_others - from_others.max(axis=1, keepdims=True))
    corrected = (beliefs[..., None] * (letters @ _RANK_GIVEN_LANGUAGE).transpose(1, 0, 2)).sum(axis=1)
    corrected /= corrected.sum(axis=1, keepdims=True)
    return np.asarray(corrected / np.maximum(rank_probabilities(letters), 1e-12))
