"""Matches the names in files to people."""

import difflib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import without_overrides
from feltwatch_referee.books.books import Books
from feltwatch_referee.exchange.results.layouts import Line
from feltwatch_referee.exchange.results.nights import FoundNight
from feltwatch_referee.exchange.sheets import text_in
from feltwatch_referee.table.line_up_actions import player_name

MOST_NAMES = 500


@dataclass(frozen=True)
class Match:
    """A name as the files have it, and the `name` of the person it is taken for. With none, it is not a player.

    Someone who `is_new` may well be the other person that they are `like`.
    """

    written: str
    name: str | None
    is_new: bool
    like: str | None
    nights: int


@lru_cache(maxsize=4096)
def name_key(written: str) -> str:
    """The same for a name in any case or width of letters, with any spaces, and with or without a full stop."""
    plain = " ".join(unicodedata.normalize("NFKC", without_overrides(text_in(written))).casefold().split())
    return plain.rstrip(".") or plain


def _account(line: Line) -> str:
    return line.account and f"Poker Now {line.account}"  # a name's key has no capitals, so this is never one


def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))


def _best_spelling(counts: Counter[str]) -> str:
    """Bob before bob, BOB or Bob., and otherwise the commonest."""

    def tidiness(name: str) -> tuple[bool, bool, int, int]:
        return not (name.islower() or name.isupper()), unicodedata.is_normalized("NFKC", name), counts[name], -len(name)

    return max(counts, key=tidiness)


def _like(name: str, others: Mapping[str, str]) -> str | None:
    """Another spelling of it, a longer form or a shorter. `others` are by their unaccented keys."""
    own = _unaccented(name)
    begun = (key for key in others if min(len(key), len(own)) > 2 and (key.startswith(own) or own.startswith(key)))
    return next((others[key] for key in (*begun, *difflib.get_close_matches(own, others, 1, 0.8))), None)


class Names:
    """`answers` gives the name of the person that a written name is, or nothing if it is not a player's.

    Otherwise a name is whoever it was in an earlier import, or else whoever has it or has had it. One Poker Now
    account is one person, who goes by its first nickname.
    """

    def __init__(self, books: Books, nights: Iterable[FoundNight], answers: Mapping[str, str]) -> None:
        self._books, self._accounts, self._aliases = books, dict[str, str](), defaultdict[str, set[str]](set)
        spellings, played, players = (
            defaultdict[str, Counter[str]](Counter),
            defaultdict[str, set[int]](set),
            set[str](),
        )
        self._places: dict[str, str] = {}
        for number, night in enumerate(sorted(nights, key=lambda night: night.day)):
            lines = [line for line, _ in night.results]
            for line in sorted(lines, key=lambda line: (not line.date, line.date)) if night.game else lines:
                key = self._accounts.setdefault(line.account, name_key(line.name)) if line.account else self.key(line)
                spellings[key].update([line.name] * (name_key(line.name) == key))
                played[key].add(number)
                self._aliases[key].add(_account(line))
                self._places.setdefault(key, line.place)
            players.update(self.key(line) for line in lines if line.name not in night.not_players)
        if len(spellings) > MOST_NAMES:
            raise InputError(f"there are {len(spellings):,} different names, and the limit is {MOST_NAMES}")
        said = {name_key(written): name for written, name in answers.items()}
        if unknown := [written for written in answers if name_key(written) not in spellings]:
            raise InputError(f"nobody in the files is called {unknown[0]!r}")
        self._known, self.matches = self._known_names(), dict[str, Match]()
        new, seen = dict[str, str](), {_unaccented(name): name for name in self.people}
        for key, own in sorted(spellings.items(), key=lambda each: -len(played[each[0]])):
            written = text_in(_best_spelling(own))
            name = self._name(key, written, said.get(key, None if key in players or key in self._known else ""))
            is_new = name is not None and books.people.known_as(name) is None
            name = new.setdefault(name_key(name), name) if name and is_new else name
            like = _like(name, seen) if name and is_new and key not in said else None
            seen |= {_unaccented(name): name} if name else {}
            self.matches[key] = Match(written, name, is_new, like, len(played[key]))

    @property
    def people(self) -> list[str]:
        """Everyone that Feltwatch knows by name."""
        people = self._books.people
        return sorted({people.name(p) for p in people.names if not people.is_unnamed(p)}, key=str.casefold)

    def _known_names(self) -> dict[str, int]:
        books, people = self._books, self._books.people
        named = [player for player in people.names if not people.is_unnamed(player)]
        known = {name_key(name): player for player in named for name in people.formerly(player)}
        known |= {name_key(people.name(player)): player for player in named}
        for row in sorted(books.past_nights, key=lambda row: row.id):
            night = books.session(row.id).past
            known |= {alias: result.player for result in (night.results if night else ()) for alias in result.aliases}
        return known

    def _name(self, key: str, written: str, answer: str | None) -> str | None:
        people = self._books.people
        if answer is not None and not answer.strip():
            return None
        remembered = (self._known[alias] for alias in (*sorted(self._aliases[key]), key) if alias in self._known)
        if answer is None and (player := next(remembered, None)):
            return people.name(player)
        try:
            name = player_name(answer or written)
        except InputError as error:
            raise InputError(f"{self._places[key]}: {(answer or written)[:50]!r} cannot be a player: {error}") from None
        return people.name(player) if (player := people.known_as(name)) else name

    def key(self, line: Line) -> str:
        return self._accounts[line.account] if line.account else name_key(line.name)

    def aliases(self, line: Line) -> set[str]:
        """What to remember this line's player by."""
        return {self.key(line), _account(line)} - {""}
