"""A simulated dealer and players with the untidy habits of a home game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import copysign
from random import Random
from typing import Literal, get_args

from feltwatch.demo.dealer import Dealer
from feltwatch_engine.cards import Card
from feltwatch_vision.layout.zones import BOARD_ZONE, Layout
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop

Handling = Literal["left lying", "drawn back", "covered", "held up", "out of sight"]


@dataclass(frozen=True)
class Customs:
    """How one home game is played. Lengths are card widths."""

    dealer: int  # the chair of whoever deals every hand, or 0 if the deal goes round with the button
    scatter: float  # the standard deviation of where dealt cards land
    seconds_per_card: float
    counts_out_hands: bool  # whether each hand is dealt all at once, and not a card at a time
    folds_mucked: float  # the fraction of folds that reach the muck; the rest stay in front of the player
    tidies_folds: bool  # whether the dealer drags those to the muck before each street
    fidgeting: float  # the chance that a player handles their cards again at each street
    look_seconds: float  # for which players lift their cards after the deal, or 0 if they do not
    deck_on_the_table: bool
    handling: dict[int, Handling]  # what each player usually does with their cards

    @classmethod
    def any(cls, rng: Random, chairs: int, dealer: int) -> "Customs":
        ways: Sequence[Handling] = get_args(Handling) if rng.random() < 0.7 else ("left lying",)
        return cls(
            dealer=dealer,
            scatter=rng.uniform(0.1, 0.55),
            seconds_per_card=rng.uniform(0.18, 0.55),
            counts_out_hands=rng.random() < 0.08,
            folds_mucked=rng.choice((0, 0.3, 0.6, 1, 1) if len(ways) > 1 else (0.5, 1, 1, 1)),
            tidies_folds=rng.random() < 0.5,
            fidgeting=rng.choice((0, 0.1, 0.4)),
            look_seconds=rng.choice((0, rng.uniform(2, 8))),
            deck_on_the_table=rng.random() < 0.7,
            handling={seat: rng.choice(ways) for seat in range(1, chairs + 1)},
        )

    def made_tidy(self) -> "Customs":
        handling: dict[int, Handling] = dict.fromkeys(self.handling, "left lying")
        return replace(self, scatter=self.scatter / 2, folds_mucked=1, fidgeting=self.fidgeting / 5, handling=handling)


class HomeDealer(Dealer):
    """It follows the customs, and records when the last deal began and ended, and each seat folded or tabled."""

    def __init__(self, film: Film, layout: Layout, rng: Random, customs: Customs) -> None:
        super().__init__(film, layout, rng, rng.uniform(0.8, 1.5))
        self.customs, self.sweeps_to = customs, 0  # the seat that the cards are swept to, or 0 for the middle
        self.dealt_between, self.folded_at, self.tabled_at = (0.0, 0.0), dict[int, float](), dict[int, float]()
        self._out_of_sight, self._deck_aside = set[int](), 0.0
        self._left_lying: list[list[Prop]] = []

    def _pick_up_the_deck(self) -> None:
        if self._deck:
            lying, held = self._deck.pose, replace(self._arm_origin(self.dealing, self._deck.pose), height=1.0)
            towards = Pose((lying.x + 2 * held.x) / 3, (lying.y + 2 * held.y) / 3, lying.angle, height=1.0)
            self._deck.move(*self.reach(lying, hold=0.3, then=towards), towards)

    def _put_down_the_deck(self) -> None:
        if self._deck:
            aside = copysign(3.4, self._deck_aside) if self.dealing in self.tabled_at else self._deck_aside
            place = self.near(self.toward_middle(self.dealing, -0.3, aside), 0.25, 20)
            self._deck.move(*self.reach(self._deck.pose, hold=0.3, then=place), place)

    def deal_round(self, hands: dict[int, Sequence[Card]], button: int, face_up: bool = False) -> None:
        customs, rng = self.customs, self.rng
        self.dealing, self._deck_aside = customs.dealer or button, rng.choice((-1, 1)) * rng.uniform(1.1, 2.6)
        if customs.deck_on_the_table:
            self.shuffle(self.dealing)
            self.wait(rng.uniform(0.2, 2))
            self._pick_up_the_deck()
        in_turn, deck = sorted(hands, key=lambda seat: (seat <= button, seat)), self._deck_pose()
        places = {seat: self.near(self.middle(seat), 0.3, 0) for seat in in_turn}
        cards = [(n, turn, seat, card) for turn, seat in enumerate(in_turn) for n, card in enumerate(hands[seat])]
        self.hands, self.folded_at, self.tabled_at, start = {seat: [] for seat in in_turn}, {}, {}, self.now
        for *_, seat, card in cards if customs.counts_out_hands else sorted(cards):
            self.hands[seat].append(self._pitch(card, deck, self.near(places[seat], customs.scatter, 35)))
            self.now += customs.seconds_per_card * rng.uniform(0.8, 1.25)
        self.now += 0.3
        self.dealt_between = start, self.now
        self._put_down_the_deck()
        self._look_at_hands()

    def _handle(self, seat: int, handling: Handling) -> None:
        hand = self.hands[seat]
        if handling in ("covered", "held up"):
            self.hold(seat, in_the_air=handling == "held up")
        elif handling == "out of sight":
            self.take_away(hand, seat)
            self._out_of_sight.add(seat)
        elif handling == "drawn back" or self.rng.random() < 0.5:
            back = self.rng.uniform(0.3, 1.2) * (handling == "drawn back")
            place = self.near(self.toward_middle(seat, -back), 0.2, 30)
            arrives, leaves = self.reach(hand[0].pose, seat, self.rng.uniform(0.4, 1.5), then=place)
            for prop in hand:
                prop.move(arrives, leaves, self.near(place, 0.05, 4))

    def _lift(self, seat: int, back: float, seconds: float) -> None:
        """Takes the cards up out of sight, and puts them down again so much farther back."""
        self.take_away(hand := self.hands[seat], seat)
        self.now += seconds * self.rng.uniform(0.7, 1.3)
        place = self.near(self.toward_middle(seat, -back), 0.2, 30)
        arrives, _ = self.reach(place, seat)
        self.hands[seat] = [self.put_down(prop.card, self.near(place, 0.05, 4), arrives) for prop in hand if prop.card]

    def _look_at_hands(self) -> None:
        """Everyone looks at their cards at about the same time."""
        start, ends = self.dealt_between[1], [self.now]
        for seat in self.hands:
            self.now = (ends[0] if seat == self.dealing else start) + self.rng.uniform(0, 3)
            handling = self.customs.handling[seat] if self.rng.random() < 0.8 else "left lying"
            if self.customs.look_seconds and handling in ("left lying", "drawn back") and self.rng.random() < 0.85:
                self._lift(seat, self.rng.uniform(0, 0.8) * (handling == "drawn back"), self.customs.look_seconds)
            else:
                self._handle(seat, handling)
            ends.append(self.now)
        self.now = max(ends)

    def _let_go(self, seat: int) -> None:
        super()._let_go(seat)
        if seat in self._out_of_sight:
            self._out_of_sight.remove(seat)
            held = replace(self._arm_origin(seat, self.middle(seat)), face_up=False, height=1.0)
            self.hands[seat] = [self.put_down(prop.card, held, self.now) for prop in self.hands[seat] if prop.card]

    def throw_in(self, seat: int, count: int | None = None) -> None:
        self.folds_to_the_muck = self.rng.random() < self.customs.folds_mucked
        mucked = len(self.muck)
        super().throw_in(seat, count)
        self._left_lying += [] if self.folds_to_the_muck else [self.muck[mucked:]]
        if seat not in self.hands:
            self.folded_at[seat] = self.now

    def table(self, seat: int, count: int | None = None, at: Pose | None = None) -> None:
        super().table(seat, count, at)
        self.tabled_at[seat] = self.now

    def turn_down(self, seat: int) -> None:
        super().turn_down(seat)
        self.tabled_at.pop(seat, None)

    def burn(self, card: Card, face_up: bool = False) -> None:
        while self._left_lying and self.customs.tidies_folds:
            self.folds_to_the_muck, cards = True, self._left_lying.pop()
            self.muck = [prop for prop in self.muck if prop not in cards]
            self._onto_muck(cards, self.reach(cards[0].pose, hold=0.4, then=self.muck_place)[0])
        self._pick_up_the_deck()
        if face_up or self.customs.folds_mucked > 0.5:
            super().burn(card, face_up)
            return
        board = self.middle(BOARD_ZONE)
        place = replace(board, x=board.x + self._width, y=board.y + 1.8 * self._width * self.muck_side)
        self.muck.append(self.put_down(card, self._deck_pose(), self.now))
        self.muck[-1].move(self.now, self.now + 0.4, self.near(place, 0.3, 30))
        self.wait(0.5)

    def deal_board(self, cards: Sequence[Card]) -> None:
        super().deal_board(cards)
        self._put_down_the_deck()
        for seat in self.hands.keys() - self._holding.keys() - self._out_of_sight - self.tabled_at.keys():
            if self.rng.random() < self.customs.fidgeting:
                if self.rng.random() < 0.06:
                    self._handle(seat, self.rng.choice(("covered", "held up", "out of sight")))
                elif self.rng.random() < 0.3:
                    self._lift(seat, 0, self.rng.uniform(0.5, 3))
                else:
                    self._handle(seat, "left lying")

    def sweep(self, face_up: bool = False, linger: float = 0.4, to: Pose | None = None) -> None:
        for seat in [*self._out_of_sight]:
            self._let_go(seat)
        self.dealing, self._left_lying = self.sweeps_to or self.dealing, []
        super().sweep(face_up, linger, self.middle(self.sweeps_to) if self.sweeps_to else to)
