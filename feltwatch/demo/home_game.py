"""A whole simulated home game, from a seed: its table, its customs, its hands, and the truth about each."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import get_args

from feltwatch.demo.betting import Betting
from feltwatch.demo.cash_game import CashGame, HandBets
from feltwatch.demo.chip_set import ChipSet
from feltwatch.demo.hands import ENDINGS, Dealt, Habit, play_hand, shares_of, winners
from feltwatch.demo.home_dealer import Customs, HomeDealer
from feltwatch.demo.room import seat_people
from feltwatch_engine.games import GAMES, RIVER, Game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.furniture import Table
from feltwatch_vision.simulation.layouts import oval_layout

_GAMES = ("holdem", "holdem", "holdem", "omaha", "omaha", "omaha8", "bigo", "2omaha")
_CARD_WIDTH = 84  # pixels
_SPLASHED = (0, 0, 0, 0.15)  # the fraction of a cash game's bets that go straight into the pot


@dataclass(frozen=True)
class PlayedHand:
    """What really happened in one hand, and when."""

    dealt: Dealt
    seats: list[int]
    button: int
    winners: list[int]  # empty for a misdeal
    paid: list[int]  # the seats that got the pot, rightly or not
    began: float  # when the previous hand had been cleared away
    dealt_between: tuple[float, float]
    decided: float  # when the winners were first certain
    swept: tuple[float, float]  # when clearing the table began and ended
    folded_at: dict[int, float]
    tabled_at: dict[int, float]
    how: str  # its ending and its players' habits, for a report
    bets: HandBets | None  # at a night with real bets, unless it was a misdeal

    @property
    def is_mispaid(self) -> bool:
        return bool(self.paid) and set(self.paid).isdisjoint(self.winners)


class HomeGame:
    """One night, acted out on `film`. `places` are where each player's cards are dealt, in card widths.

    With `real_bets` it is a `cash_game`. Otherwise any chips that it has are moved about, and mean nothing.
    """

    def __init__(
        self, seed: int, hands: int, table: Table | None = None, is_tidy: bool = False, real_bets: bool = False
    ) -> None:
        rng = self._rng = Random(seed)
        self._is_tidy = is_tidy
        self.game: Game = GAMES[rng.choice([key for key in _GAMES if GAMES[key].limits or not real_bets])]
        self.rules = HouseRules(rng.random() < 0.5, rng.random() < 0.5)
        players = min(rng.choice((2, 3, 4, 4, 5, 5, 6, 6, 7, 8)), self.game.most_players)
        dealer = rng.choices((0, rng.randint(1, players), players + 1), (0.75, 0.1, 0.15))[0]
        chairs = max(players, dealer)
        length = rng.uniform(15.5, 19) + 0.6 * chairs
        size = round(length * _CARD_WIDTH), round(max(11, length * rng.uniform(0.55, 0.72)) * _CARD_WIDTH)
        film = self.film = Film(size, _CARD_WIDTH, (70, 110, 30), seed)
        seat_people(film, layout := oval_layout(chairs, rng), table or film.table, seed, margin=(0, 0))
        customs = Customs.any(rng, chairs, dealer)
        self.dealer = HomeDealer(film, layout, rng, customs.made_tidy() if is_tidy else customs)
        middles = {seat: self.dealer.middle(seat) for seat in range(1, players + 1)}
        self.places = {seat: complex(*film.in_the_room((at.x, at.y))) for seat, at in middles.items()}
        pot_at = rng.choice((4.4, 3.8 + 1j, 2.2j, -2.2j, 1.5 - 2j))
        has_chips = not real_bets and bool(self.game.limits) and rng.random() < (0.6 if is_tidy else 0.75)
        splashes = (0, 1) if is_tidy else (0, 0, 0.3)
        self.betting = Betting(self.dealer, pot_at, rng.choice(splashes), players + 1) if has_chips else None
        self.cash_game = (
            CashGame(self.dealer, ChipSet.any(rng), self.places, rng.choice(_SPLASHED)) if real_bets else None
        )
        self._has_puck, self._push_chance = bool(dealer) or rng.random() < 0.5, rng.choice((0, 0.3, 1))
        self._sweeps_to_dealer, self._button = rng.random() < 0.6, rng.randint(1, players)
        self.hands: list[PlayedHand] = []
        while sum(bool(hand.winners) for hand in self.hands) < hands:
            self.hands.append(self._play())

    def _line_up(self) -> list[int]:
        """Now and then someone sits a hand out, or has yet to arrive."""
        if self.hands and not self.hands[-1].winners:
            return self.hands[-1].seats
        seats, rng = [*self.places], self._rng
        if len(seats) > 2 and rng.random() < 0.15:
            seats.remove(rng.choice([seat for seat in seats if seat != self.dealer.customs.dealer]))
        self._button = next((seat for seat in seats if seat > self._button), seats[0])
        return seats

    def _pay(self, cash_game: CashGame, dealt: Dealt, paid: list[int]) -> HandBets:
        """A loser who is `paid` by mistake gets every pot that they are in."""

        def shares(seats: Collection[int]) -> dict[int, Fraction]:
            is_mispaid = paid[0] in seats and paid[0] not in winners(self.game, dealt)
            return {paid[0]: Fraction(1)} if is_mispaid else shares_of(self.game, dealt, seats)

        return cash_game.pay(shares, pushed=self._rng.random() < self._push_chance)

    def _play(self) -> PlayedHand:
        dealer, rng, seats, began = self.dealer, self._rng, self._line_up(), self.dealer.now
        habits = [habit for habit in get_args(Habit) if habit not in ("no button", "pick-up") and rng.random() < 0.12]
        habits += [] if self._has_puck else ["no button"]
        ending = "misdeal" if rng.random() < 0.06 else rng.choice(ENDINGS)
        dealer.muck_side, dealer.board_shift = rng.choice((-1, 1)), complex(rng.gauss(0, 0.5), rng.gauss(0, 0.3))
        rabbit_after_payout = self._is_tidy and ("rabbit" in habits or rng.random() < 0.15)
        habits = [habit for habit in habits if habit != "rabbit" or not rabbit_after_payout]
        betting = self.cash_game or self.betting
        dealt = play_hand(dealer, self.game, self.rules, seats, self._button, ending, habits, betting)
        won = [] if ending == "misdeal" else winners(self.game, dealt)
        folded_at, tabled_at = dict(dealer.folded_at), dict(dealer.tabled_at)
        river = [] if dealt.uncontested else [prop.times[-1] for prop in dealer.board]
        decided = max([*folded_at.values(), *([] if dealt.uncontested else tabled_at.values()), *river])
        losers = [seat for seat in dealt.shown if won and seat not in won]
        paid = [] if not betting else [rng.choice(losers)] if losers and rng.random() < 0.1 else won
        dealer.wait(rng.uniform(0, 3))
        if self.betting:
            self.betting.pay(paid, pushed=rng.random() < self._push_chance)
        bets = self._pay(self.cash_game, dealt, paid) if self.cash_game and won else None
        unused = [card for card in self.game.cards if card not in dealt.board]
        for card in rng.sample(unused, RIVER - len(dealt.board)) if rabbit_after_payout and dealt.board else ():
            dealer.burn(card)
            dealer.deal_board([card])
        if dealt.uncontested and not dealt.shown and rng.random() < 0.5:
            dealer.throw_in(dealt.uncontested)
        dealer.wait(rng.uniform(0.3, 2.5))
        next_button = next((seat for seat in seats if seat > self._button), seats[0]) if won else self._button
        dealer.sweeps_to, start = (dealer.customs.dealer or next_button) * self._sweeps_to_dealer, dealer.now
        dealer.sweep(face_up=rng.random() < 0.1, linger=rng.uniform(0.2, 2))
        swept = start, dealer.now
        dealer.wait(rng.uniform(1, 4))
        times = began, dealer.dealt_between, decided, swept, folded_at, tabled_at
        return PlayedHand(dealt, seats, self._button, won, paid, *times, f"{ending}, {habits}", bets)
