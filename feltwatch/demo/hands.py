"""Acts out one honest hand of any game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from feltwatch.demo.betting import Betting
from feltwatch.demo.dealer import Dealer
from feltwatch_engine.cards import Card
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, STREETS, TURN, Game
from feltwatch_engine.hand.events import HouseRules

Ending = Literal["showdown", "all-in", "fold-out", "mucked"]
Habit = Literal["peek", "pick-up", "flash", "shown fold", "thrown in", "slow roll", "rabbit", "no button"]
# What people do at a table where they are seated.
Manner = Literal["hold", "cover", "deck on the table", "fold anywhere"]


@dataclass(frozen=True)
class Dealt:
    """What was really on the table. Tests compare rulings with it; the referee never sees it."""

    board: list[Card]
    shown: dict[int, list[Card]]
    uncontested: int | None


class _Hand:
    """One hand as it is being acted out."""

    def __init__(self, dealer: Dealer, game: Game, habits: Collection[Habit | Manner]) -> None:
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
        for manner in ("hold", "cover"):
            if manner in self._habits:
                dealer.keep(self._rng.choice([*dealer.hands]), in_the_air=manner == "hold")
        dealer.wait(0.8)

    def fold_down_to(self, players: int) -> None:
        dealer = self.dealer
        folding = self._rng.sample([*dealer.hands], max(0, len(dealer.hands) - players))
        for seat in (seat for seat in [*dealer.hands] if seat in folding):
            if "shown fold" in self._habits and seat == folding[0] and len(dealer.board) < RIVER:
                dealer.table(seat)
                dealer.wait(1.5)
                dealer.turn_down(seat)
            dealer.throw_in(seat)
            dealer.wait(0.3)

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


def _play_flips(hand: _Hand, game: Game, rules: HouseRules) -> Dealt:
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
    habits: Collection[Habit | Manner] = (),
    betting: Betting | None = None,
) -> Dealt:
    """Films one hand, and leaves its cards on the table. A game with no folding always has a showdown."""
    hand, rng, button = _Hand(dealer, game, habits), dealer.rng, button or seats[-1]
    if "no button" not in habits:
        dealer.move_button(button)
    if "deck on the table" in habits:
        dealer.shuffle(button)
    dealer.folds_to_the_muck = "fold anywhere" not in habits
    dealer.deal_round(
        {seat: [hand.deck.pop() for _ in range(game.dealt)] for seat in seats}, button, game.dealt_face_up
    )
    if game.dealt_face_up:
        hand.shown = list(seats)
        dealer.wait(1.5)
    else:
        hand.look_at_cards()
    if game.early:
        hand.deal_street(game.early)
    if not game.may_fold:
        return _play_flips(hand, game, rules)
    last = {"fold-out": rng.choice(STREETS), "all-in": rng.choice((PRE_FLOP, FLOP))}.get(ending, RIVER)
    staying = 1 if ending == "fold-out" else rng.randint(2, min(len(seats), 4))
    for street in STREETS:
        if street != PRE_FLOP:
            hand.deal_street(street)
        hand.fold_down_to(staying if street >= last else rng.randint(max(2, staying), len(dealer.hands)))
        if betting and street <= last and len(dealer.hands) > 1:
            betting.round(dealer.hands)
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


def winner(game: Game, dealt: Dealt) -> int:
    """The seat that draws in the pot. Of several that share it, the first."""
    if dealt.uncontested:
        return dealt.uncontested
    high, _ = judge(game, dealt.board, {str(seat): cards for seat, cards in dealt.shown.items()}).winners()
    return int(high[0])
