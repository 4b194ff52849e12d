"""Writes finished hands as PokerStars' text, which trackers, solvers and replayers read.

The format has no specification. This follows real histories, and what fpdb and PokerKit read of them.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.stakes import TournamentLevel, big_blind_of, straddlers
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.ranking import Category, High
from feltwatch_engine.evaluation.reasons import describe_low
from feltwatch_engine.evaluation.showdown import MadeHand, make_hand
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, STREETS, street_name
from feltwatch_engine.hand.bets import bettors, replay_betting
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.ruling import HandStatus, known_cards, rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_engine.text import without_overrides
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.exchange.exportable import game_number, seat_numbers, showdown, tabled_hands, why_no_history
from feltwatch_referee.storage.records import FinishedHand

_GAMES = {
    "holdem": "Hold'em",
    "short-deck": "6+ Hold'em",
    "omaha": "Omaha",
    "omaha8": "Omaha Hi/Lo",
    "omaha5": "5 Card Omaha",
    "bigo": "5 Card Omaha Hi/Lo",
    "omaha6": "6 Card Omaha",
    "courchevel": "Courchevel",
}
_LIMITS = {"no": "No Limit", "pot": "Pot Limit", "fixed": "Limit"}
_SYMBOLS = {"USD": "$", "CAD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}  # any other is play money
_MOST_DECIMALS = 2  # that a tracker keeps
_TABLE_SIZES = (2, 6, 9, 10)
_RUNS = ("FIRST ", "SECOND ")
_RANKS = ("", "Ace", "Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King")
_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_PUNCTUATION = re.compile(r'[\s:()\[\]*|,#$"]+')  # by which readers find the parts of a line


def _is_contested(betting: Betting) -> bool:
    return len(betting.live) > 1


def _last_street(betting: Betting) -> int:
    return RIVER if _is_contested(betting) else betting.street


def _runs(hand: Hand, betting: Betting) -> tuple[str, ...]:
    """The places of the boards that count."""
    return hand.board_places if _is_contested(betting) else (BOARD,)


def why_no_pokerstars(hand: Hand, status: HandStatus) -> str | None:
    game = hand.game
    if game.key not in _GAMES or game.trips_beat_straight:
        return f"PokerStars has no {game.name}{' with three of a kind over a straight' * game.trips_beat_straight}"
    if (reason := why_no_history(hand, status)) or (betting := replay_betting(hand)) is None:
        return reason
    if (hand.bet_as or game).button_blind != game.button_blind:
        return "it was bet with another game's blinds"
    if hand.shared is not None and betting.street > hand.shared:
        return "PokerStars text has a second board only once the betting is over"
    if len(_runs(hand, betting)) > len(_RUNS):
        return "PokerStars text has no third board"
    needed = max(_last_street(betting), game.early)
    if any(sum(bool(slot.card) for slot in hand.board(place)[:needed]) < needed for place in _runs(hand, betting)):
        return "some of its board is not known, and can be added by amending the hand"
    return None


def _roman(number: int) -> str:
    written = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        written += numeral * times
    return written


def _rank(rank: int) -> str:
    return _RANKS[rank if rank < len(_RANKS) else 1]


def _high(high: High) -> str:
    first, second = map(_rank, high.ranks[:2])
    firsts, seconds = (f"{name}{'es' if name == 'Six' else 's'}" for name in (first, second))
    run = f"{_rank(high.ranks[-1])} to {first}"
    return {
        Category.HIGH_CARD: f"high card {first}",
        Category.PAIR: f"a pair of {firsts}",
        Category.TWO_PAIR: f"two pair, {firsts} and {seconds}",
        Category.THREE_OF_A_KIND: f"three of a kind, {firsts}",
        Category.STRAIGHT: f"a straight, {run}",
        Category.FLUSH: f"a flush, {first} high",
        Category.FULL_HOUSE: f"a full house, {firsts} full of {seconds}",
        Category.FOUR_OF_A_KIND: f"four of a kind, {firsts}",
        Category.STRAIGHT_FLUSH: "a Royal Flush" if first == "Ace" else f"a straight flush, {run}",
    }[high.category]


def _described(made: MadeHand, has_low: bool) -> str:
    low = f"; LO: {describe_low(made.low).replace('-', ',')}" if made.low else ""
    return f"HI: {_high(made.high)}{low}" if has_low else _high(made.high)


def _cards(cards: Iterable[Card]) -> str:
    return f"[{' '.join(card_names(cards))}]"


def _money(currency: Currency, amount: int) -> str:
    number = amount if currency.digits > _MOST_DECIMALS else currency.number(amount)
    return f"{_SYMBOLS.get(currency.code, '')}{number}"


def _code(currency: Currency) -> str:
    return f" {currency.code}" if currency.code in _SYMBOLS else ""


def _buy_in(tournament: TournamentLevel) -> str:
    currency, parts = tournament.currency, [tournament.entry, *filter(None, [tournament.bounty]), tournament.fee]
    if not any(parts):
        return "Freeroll "
    if currency.code not in _SYMBOLS:  # a buy-in of play money is read only if it is whole
        return "+".join(str(round(currency.number(part))) for part in parts)
    return "+".join(_money(currency, part) for part in parts) + _code(currency)


def _names(hand: Hand) -> list[str]:
    """Each is one word, so that no name can read as a part of a line, and no two are the same."""
    names = list[str]()
    for seat in bettors(hand):
        name = _PUNCTUATION.sub("_", without_overrides(seat.name)).strip("_") or f"Seat_{seat.number}"
        while name.casefold() in map(str.casefold, names):
            name += f"_{seat.number}"
        names.append(name)
    return names


class _Writer:
    """Writes one hand, from top to bottom. Players are numbered as in the betting."""

    def __init__(self, stored: StoredHand, betting: Betting) -> None:
        hand = self._hand = stored.hand
        self._row, self._betting, self._names, self._seats = stored.row, betting, _names(hand), seat_numbers(hand)
        self._players = range(len(self._names))
        self._by_seat = sorted(self._players, key=self._seats.__getitem__)
        self._stacks, self._blinds = list(betting.starting), self._blind_names()
        self._boards = [known_cards(hand, place) for place in _runs(hand, betting)]
        self._run_names = _RUNS if len(self._boards) > 1 else ("",)
        self._shown = dict(showdown(hand, betting)) if _is_contested(betting) else {}
        payout = rule(hand).payout
        self._split = payout.split if payout else []
        self._won = [[0] * len(self._names) for _ in self._boards]

    def _money(self, amount: int) -> str:
        return _money(self._hand.stakes.currency, amount)

    def _blind_names(self) -> dict[int, str]:
        """What each live post is called, in the order posted. A player has only one, which is all that they post."""
        structure, posts, count = self._betting.structure, posts_of(self._hand), len(self._names)
        if self._hand.game.button_blind:
            named = {count - 1: "button blind"}
        else:
            big = big_blind_of(posts, count)
            named = ({1 - big: "small blind"} if big or count == 2 else {}) | {big: "big blind"}
            for n in (*structure.newcomers, *straddlers(posts, count)):
                named.pop(n, None)
                named[n] = "big blind" if n in structure.newcomers else "straddle"
        return {n: name for n, name in named.items() if self._betting.posted[n]}

    def _heading(self) -> Iterator[str]:
        row, stakes, structure = self._row, self._hand.stakes, self._betting.structure
        sizes = (structure.small_bet, structure.big_bet)
        blinds = "/".join(map(self._money, sizes if structure.limit == "fixed" else (stakes.small_blind, sizes[0])))
        if self._hand.game.button_blind:
            blinds = f"Button Blind {self._money(sizes[0])} - Ante {self._money(structure.antes[0])}"
            blinds += " " * (not _code(stakes.currency))  # fpdb looks for the space before a currency's code
        game = f"{_GAMES[self._hand.game.key]} {_LIMITS[structure.limit]}"
        size = next(size for size in _TABLE_SIZES if size >= min(len(self._hand.seats), _TABLE_SIZES[-1]))
        if event := stakes.tournament:
            about = (
                f"Tournament #{int(event.started)}, {_buy_in(event)} {game} - Level {_roman(event.level)} ({blinds})"
            )
            table = f"'{int(event.started)} {row.table}' {size}-max"
        else:
            about = f" {game} ({blinds}{_code(stakes.currency)})"
            table = f"'Feltwatch {row.session}{f'-{row.table}' * (row.table != FIRST_TABLE)}' {size}-max"
            table += " (Play Money)" * (not _code(stakes.currency))
        zones = UTC, ZoneInfo("America/New_York")  # trackers go by the second, whatever stands before it
        utc, eastern = (f"{datetime.fromtimestamp(row.opened, zone):%Y/%m/%d %H:%M:%S}" for zone in zones)
        yield f"PokerStars Hand #{game_number(row)}: {about} - {utc} UTC [{eastern} ET]"
        yield f"Table {table} Seat #{self._seats[-1]} is the button"
        for n in self._by_seat:
            yield f"Seat {self._seats[n]}: {self._names[n]} ({self._money(self._stacks[n])} in chips)"

    def _pays(self, player: int, deed: str, amount: int, shown: int | None = None) -> str:
        """The line for a deed that takes `amount` from a stack. It ends with that amount, or with the one `shown`."""
        self._stacks[player] -= amount
        all_in = " and is all-in" * (not self._stacks[player])
        return f"{self._names[player]}: {deed} {self._money(amount if shown is None else shown)}{all_in}"

    def _posts(self) -> Iterator[str]:
        """A dead blind is written as an ante wherever PokerStars' own forms would be read as another amount."""
        betting, stakes, blinds = self._betting, self._hand.stakes, self._blinds
        dead = {n: amount for n, amount in enumerate(betting.dead_blinds) if amount}
        whole = [n for n, amount in dead.items() if amount == stakes.small_blind]
        both = [n for n in whole if n in betting.structure.newcomers and betting.posted[n] == stakes.big_blind]
        only_dead = [n for n in whole if n not in blinds and "small blind" in blinds.values()]
        for n in self._by_seat:
            if ante := betting.antes[n] + dead.get(n, 0) * (n not in both + only_dead):
                yield self._pays(n, "posts the ante", ante)
        for n, name in blinds.items():
            if n in both:
                yield self._pays(n, "posts small & big blinds", dead[n] + betting.posted[n])
            else:
                yield self._pays(n, f"posts {name}", betting.posted[n])
        yield from (self._pays(n, "posts small blind", dead[n]) for n in only_dead)

    def _round(self, street: int) -> Iterator[str]:
        """Less than a whole raise is legal here if it puts everyone else all in. PokerStars asks for a whole one.

        So that is what is written, and the rest comes back as uncalled.
        """
        structure = self._betting.structure
        in_front = self._betting.posted[:] if street == PRE_FLOP else [0] * len(self._names)
        to_match = max(structure.blinds) if street == PRE_FLOP else 0
        whole_raise = max(structure.small_bet, to_match)
        for _, player, action, total, _ in (move for move in self._betting.moves if move.street == street):
            if action in ("bet", "raise") and structure.limit != "fixed":
                total = min(max(total, to_match + whole_raise), in_front[player] + self._stacks[player])
                whole_raise, to_match = max(whole_raise, total - to_match), total
            if action in ("fold", "check"):
                yield f"{self._names[player]}: {action}s"
            elif action == "raise":
                rise = self._money(total - max(in_front))
                yield self._pays(player, f"raises {rise} to", total - in_front[player], total)
            else:
                yield self._pays(player, f"{action}s", total - in_front[player])
            in_front[player] = total
        called, most = sorted(in_front)[-2:]
        if most > called:
            self._stacks[bettor := in_front.index(most)] += most - called
            yield f"Uncalled bet ({self._money(most - called)}) returned to {self._names[bettor]}"

    def _dealt(self, run: str, board: list[Card], street: int) -> str:
        earlier = 0 if street == FLOP else street - 1
        rows = map(_cards, filter(None, (board[:earlier], board[earlier:street])))
        return f"*** {run}{street_name(street).upper()} *** {' '.join(rows)}"

    def _streets(self) -> Iterator[str]:
        hand, board = self._hand, self._boards[0]
        shared = (hand.shared or 0) if len(self._boards) > 1 else _last_street(self._betting)
        yield "*** HOLE CARDS ***"
        if hand.game.early:
            yield f"*** PRE-FLOP *** {_cards(board[: hand.game.early])}"
        yield from self._round(PRE_FLOP)
        for street in (street for street in STREETS if PRE_FLOP < street <= shared):
            yield self._dealt("", board, street)
            yield from self._round(street)
        for run, board in zip(_RUNS, self._boards, strict=True) if len(self._boards) > 1 else ():
            yield from (self._dealt(run, board, street) for street in STREETS if street > shared)

    def _pot_name(self, number: int) -> str:
        if len(self._split) == 1:
            return "pot"
        return f"side pot{f'-{number}' * (len(self._split) > 2)}" if number else "main pot"

    def _collecting(self, run: int) -> Iterator[str]:
        """Side pots come first. One that was won without comparing cards goes with the first board."""
        for number, (_, portions) in reversed(list(enumerate(self._split))):
            for portion in (portion for portion in portions if (portion.board or 0) == run):
                for name, amount in (share for share in portion.shares.items() if share[1]):
                    self._won[run][winner := self._betting.names.index(name)] += amount
                    yield f"{self._names[winner]} collected {self._money(amount)} from {self._pot_name(number)}"

    def _made(self, player: int, run: int) -> MadeHand:
        return make_hand(self._hand.game, self._shown[player], self._boards[run])

    def _ending(self) -> Iterator[str]:
        has_low = self._hand.game.has_low
        if not _is_contested(self._betting):
            yield from self._collecting(0)
            cards = tabled_hands(self._hand).get(winner := self._betting.live[0])
            yield f"{self._names[winner]}: " + (f"shows {_cards(cards)}" if cards else "doesn't show hand")
            return
        for run, run_name in enumerate(self._run_names):
            yield f"*** {run_name}SHOW DOWN ***"
            made = {n: self._made(n, run) for n, cards in self._shown.items() if cards}
            for n, cards in self._shown.items():
                deed = f"shows {_cards(cards)} ({_described(made[n], has_low)})" if cards else "mucks hand"
                yield f"{self._names[n]}: {deed}"
            yield from self._collecting(run)
            if has_low and made and not any(hand.low for hand in made.values()):
                yield "No low hand qualified"

    def _outcome(self, player: int) -> str:
        betting, won = self._betting, [run[player] for run in self._won]
        if fold := next((move for move in betting.moves if (move.player, move.action) == (player, "fold")), None):
            if fold.street == PRE_FLOP:
                return "folded before Flop" + " (didn't bet)" * (not fold.total)
            return f"folded on the {street_name(fold.street).capitalize()}"
        if not self._shown.get(player):
            return f"collected ({self._money(sum(won))})" if any(won) or betting.live == [player] else "mucked"
        results = [f"won ({self._money(amount)})" if amount else "lost" for amount in won]
        made = (_described(self._made(player, run), self._hand.game.has_low) for run in range(len(won)))
        return f"showed {_cards(self._shown[player])} and {', and '.join(map('{} with {}'.format, results, made))}"

    def _places(self, player: int) -> str:
        """Only the regular blinds are named, and not those posted to join the game."""
        blind, is_regular = self._blinds.get(player), player not in self._betting.structure.newcomers
        places = ["button"] * (player == self._players[-1] and blind != "button blind")
        places += [blind] if blind and blind != "straddle" and is_regular else []
        return "".join(f"({place}) " for place in places)

    def _summary(self) -> Iterator[str]:
        pots = [pot.amount for pot, _ in self._split]
        parts = "".join(f" {self._pot_name(n).capitalize()} {self._money(pot)}." for n, pot in enumerate(pots))
        yield "*** SUMMARY ***"
        yield f"Total pot {self._money(sum(pots))}{parts * (len(pots) > 1)} | Rake {self._money(0)}"
        if len(self._boards) > 1:
            yield "Hand was run twice"
        if dealt := max(_last_street(self._betting), self._hand.game.early):
            for run, board in zip(self._run_names, self._boards, strict=True):
                yield f"{run}Board {_cards(board[:dealt])}"
        for n in self._by_seat:
            yield f"Seat {self._seats[n]}: {self._names[n]} {self._places(n)}{self._outcome(n)}"

    def text(self) -> str:
        lines = (*self._heading(), *self._posts(), *self._streets(), *self._ending(), *self._summary())
        return "\n".join(lines) + "\n\n\n\n"


def hand_pokerstars(stored: StoredHand, record: FinishedHand) -> str:
    if reason := why_no_pokerstars(stored.hand, record["status"]):
        raise InputError(f"hand {stored.row.number} cannot be written as PokerStars text: {reason}")
    betting = replay_betting(stored.hand)
    assert betting
    return _Writer(stored, betting).text()


def session_pokerstars(hands: Iterable[tuple[StoredHand, FinishedHand]]) -> list[str]:
    """The text of each hand that has one. The format has no comments, in which to say that others are left out."""
    reasons = [(why_no_pokerstars(stored.hand, record["status"]), stored, record) for stored, record in hands]
    if written := [hand_pokerstars(stored, record) for reason, stored, record in reasons if not reason]:
        return written
    example = "".join(f". Hand {stored.row.number} cannot, since {reason}" for reason, stored, _ in reasons[:1])
    raise InputError(f"no hand of this night can be written as PokerStars text{example}")
