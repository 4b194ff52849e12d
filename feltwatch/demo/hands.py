"""Acts out one hand of any game, with no irregularity but the habits that are asked for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from feltwatch.demo.betting import Betting
from feltwatch.demo.cash_game import CashGame
from feltwatch.demo.dealer import Dealer
from feltwatch_engine.cards import Card
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, STREETS, TURN, Game
from feltwatch_engine.hand.values import HouseRules

Ending = Literal["showdown", "all-in", "fold-out", "mucked", "misdeal"]
ENDINGS: tuple[Ending, ...] = ("showdown", "showdown", "showdown", "all-in", "fold-out", "fold-out", "mucked")
Habit = Literal["peek", "pick-up", "flash", "shown fold", "thrown in", "slow roll", "rabbit", "no button"]


@dataclass(frozen=True)
class Dealt:
    """What was really on the table. Tests compare rulings with it; the referee never sees it."""

    board: list[Card]
    shown: dict[int, list[Card]]
    uncontested: int | None  # the winner, if everyone else folded


class _Hand:
    """One hand as it is being acted out."""

    def __init__(self, dealer: Dealer, game: Game, habits: Collection[Habit]) -> None:
        self.dealer, self._game, self._habits, self._rng = dealer, game, habits, dealer.rng
        self.deck = self._rng.sample(game.cards, game.deck)
        self.shown: list[int] = []

    def look_at_cards(self) -> None:
        dealer = self.dealer
        if "peek" in self._habits:
            dealer.table(seat := self._rng.choice([*dealer.hands]), self._rng.choice((1, self._game.dealt)))
            dealer.wait(1)
            dealer.turn_down(seat)
        if "pick-up" in self._habits:
            dealer.pick_up(self._rng.choice([*dealer.hands]), seconds := self._rng.uniform(1, 5))
            dealer.now += seconds
        dealer.wait(0.8)

    def _fold(self, seat: int, is_first: bool) -> None:
        dealer = self.dealer
        if "shown fold" in self._habits and is_first and len(dealer.board) < RIVER:
            dealer.table(seat)
            dealer.wait(1.5)
            dealer.turn_down(seat)
        dealer.throw_in(seat)
        dealer.wait(0.3)

    def play_down_to(self, players: int, betting: Betting | None) -> None:
        """One betting round, which leaves so many players. With chips, they bet or call, or else all check."""
        dealer, rng, order = self.dealer, self._rng, [*self.dealer.hands]
        folding = rng.sample(order, max(0, len(order) - players))
        if betting and not folding and dealer.board and rng.random() < 0.4:
            dealer.wait(0.7 * len(order))
            return
        if betting:
            first = next(n for n, seat in enumerate(order) if seat not in folding) if dealer.board else 2
            order = order[first:] + order[:first]
            if folding and rng.random() < 0.2:  # and is raised
                betting.bet(rng.choice(folding))
        for seat in order:
            if seat in folding:
                self._fold(seat, seat == folding[0])
            elif betting and len(dealer.hands) > 1:
                betting.bet(seat)
            if betting:
                dealer.wait(rng.expovariate(1.5))
        if betting and players > 1:
            betting.gather()

    def bet_down_to(self, players: int, cash_game: CashGame, shoves: bool) -> None:
        """One round of real betting. It may leave more players than that, if someone is all in."""
        folding = self._rng.sample([*self.dealer.hands], max(0, len(self.dealer.hands) - players))
        cash_game.play_round(folding, shoves, lambda seat: self._fold(seat, seat == folding[0]))

    def misdeal(self) -> Dealt:
        """Everyone throws in, together or one after another."""
        dealer, gap = self.dealer, self._rng.choice((0.3, 0.3, 1.2))
        start, seats = dealer.now, self._rng.sample([*dealer.hands], len(dealer.hands))
        for seat in seats:
            dealer.now = start = start + self._rng.uniform(0, gap)
            dealer.throw_in(seat)
        return Dealt([], {}, None)

    def deal_street(self, street: int) -> None:
        if self._game.limits and not (self._game.early and street == FLOP):
            self.dealer.burn(self.deck.pop(), face_up="flash" in self._habits and street == TURN)
        self.dealer.deal_board([self.deck.pop() for _ in range(street - len(self.dealer.board))])
        self.dealer.wait(1.3)

    def discard(self, street: int) -> None:
        for seat in [*self.dealer.hands] if self._game.discarded_after(street) else []:
            self.dealer.throw_in(seat, self._game.discarded_after(street))

    def turn_up(self, seats: Sequence[int]) -> None:
        dealer = self.dealer
        for seat in seats:
            if "slow roll" in self._habits and seat == seats[-1]:
                dealer.table(seat, count=1)
                dealer.wait(1.5)
            thrown = "thrown in" in self._habits and seat == seats[0]
            dealer.table(seat, at=dealer.toward_middle(seat, 1.2) if thrown else None)
            dealer.wait(0.1)
        self.shown += seats
        dealer.wait(1.2)

    def dealt(self, board_size: int = RIVER) -> Dealt:
        hands = self.dealer.hands
        shown = {seat: [prop.card for prop in hands[seat] if prop.card] for seat in sorted(self.shown)}
        board = [prop.card for prop in self.dealer.board[:board_size] if prop.card]
        return Dealt(board, shown, next(iter(hands)) if len(hands) == 1 else None)


def _play_without_folds(hand: _Hand, game: Game, rules: HouseRules) -> Dealt:
    dealer = hand.dealer
    hand.discard(PRE_FLOP)
    for street, may_swap in ((FLOP, False), (TURN, rules.turn_swap), (RIVER, rules.river_swap)):
        hand.deal_street(street)
        hand.discard(street)
        if street == max(FLOP, game.last_discard) and not hand.shown:
            hand.turn_up([*dealer.hands])
        if may_swap and street in game.swaps:
            seat, place = dealer.rng.choice([*dealer.hands]), dealer.rng.randrange(game.hole)
            dealer.swap(seat, place, hand.deck.pop(), new_card_first=dealer.rng.random() < 0.5)
            dealer.wait(1.8)
    return hand.dealt()


def play_hand(
    dealer: Dealer,
    game: Game,
    rules: HouseRules,
    seats: Sequence[int],
    button: int | None = None,
    ending: Ending = "showdown",
    habits: Collection[Habit] = (),
    betting: Betting | CashGame | None = None,
) -> Dealt:
    """Films one hand, and leaves its cards on the table. A game with no folding always has a showdown.

    In a `CashGame` the `ending` is only what the players aim at, since their stacks or the limit may not allow it.
    """
    hand, rng, button = _Hand(dealer, game, habits), dealer.rng, button or seats[-1]
    if "no button" not in habits:
        dealer.move_button(button)
    in_turn = sorted(seats, key=lambda seat: (seat <= button, seat))
    if isinstance(betting, CashGame) and game.limits:
        betting.post(game, in_turn)
    elif isinstance(betting, Betting) and game.limits:
        betting.post(in_turn[:2])
    holes: dict[int, Sequence[Card]] = {seat: [hand.deck.pop() for _ in range(game.dealt)] for seat in seats}
    dealer.deal_round(holes, button, game.dealt_face_up)
    if ending == "misdeal":
        return hand.misdeal()
    if game.dealt_face_up:
        hand.shown = list(seats)
        dealer.wait(1.5)
    else:
        hand.look_at_cards()
    if game.early:
        hand.deal_street(game.early)
    if not game.may_fold:
        return _play_without_folds(hand, game, rules)
    last = {"fold-out": rng.choice(STREETS), "all-in": rng.choice((PRE_FLOP, FLOP))}.get(ending, RIVER)
    staying = 1 if ending == "fold-out" else rng.randint(2, min(len(seats), 4))
    for street in STREETS:
        if street != PRE_FLOP:
            hand.deal_street(street)
        players = staying if street >= last else rng.randint(max(2, staying), len(dealer.hands))
        if not isinstance(betting, CashGame):
            hand.play_down_to(players, betting if street <= last else None)
        elif not betting.is_over:
            hand.bet_down_to(players, betting, ending == "all-in" and street >= last and rng.random() < 0.2)
            last = street if betting.is_over else max(last, street + 1)
            if betting.is_over and len(dealer.hands) > 1 and (ending == "fold-out" or betting.has_an_all_in):
                ending = "showdown"
        if street == last and ending == "fold-out":
            dealer.wait(2)
            for rabbit in (later for later in STREETS if later > max(last, PRE_FLOP) and "rabbit" in habits):
                hand.deal_street(rabbit)
            return hand.dealt(last or game.early)
        if street == last:
            hand.turn_up([*dealer.hands][: 1 if ending == "mucked" else None])
        hand.discard(street)
    for seat in [seat for seat in dealer.hands if seat not in hand.shown]:
        dealer.throw_in(seat)
    return hand.dealt()


def shares_of(game: Game, dealt: Dealt, seats: Collection[int]) -> dict[int, Fraction]:
    """How a pot is shared that only these seats can win."""
    if dealt.uncontested:
        return {dealt.uncontested: Fraction(1)}
    shown = {str(seat): cards for seat, cards in dealt.shown.items() if seat in seats}
    return {int(seat): share for seat, share in judge(game, dealt.board, shown).shares().items() if share}


def winners(game: Game, dealt: Dealt) -> list[int]:
    """The seats that share the main pot."""
    return [*shares_of(game, dealt, dealt.shown)]
