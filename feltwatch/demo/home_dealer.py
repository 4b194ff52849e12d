"""People who deal as they like: a simulated dealer and players with a house's own customs."""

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

Keeping = Literal["left lying", "drawn back", "covered", "held up", "out of sight"]


@dataclass(frozen=True)
class Customs:
    """How one house plays. Lengths are card widths."""

    dealer: int  # the chair of whoever deals every hand, or 0 if the deal goes round with the button
    scatter: float  # of dealt cards about their place
    seconds_a_card: float
    counts_out_hands: bool  # whether each hand is dealt whole
    to_the_muck: float  # the share of folds that get there; the rest stay a little way in front of the player
    tidies: bool  # whether the dealer drags those to the muck before each street
    restless: float  # the chance that a player looks again at a street; a few then keep hold of their cards
    look_lasts: float  # seconds for which cards are taken up after the deal and then put back, if they are
    deck_on_the_table: bool
    keeping: dict[int, Keeping]  # what each player usually does with their cards

    @classmethod
    def any(cls, rng: Random, chairs: int, dealer: int) -> "Customs":
        ways: Sequence[Keeping] = get_args(Keeping) if rng.random() < 0.7 else ("left lying",)
        return cls(
            dealer=dealer,
            scatter=rng.uniform(0.1, 0.55),
            seconds_a_card=rng.uniform(0.18, 0.55),
            counts_out_hands=rng.random() < 0.08,
            to_the_muck=rng.choice((0, 0.3, 0.6, 1, 1) if len(ways) > 1 else (0.5, 1, 1, 1)),
            tidies=rng.random() < 0.5,
            restless=rng.choice((0, 0.1, 0.4)),
            look_lasts=rng.choice((0, rng.uniform(2, 8))),
            deck_on_the_table=rng.random() < 0.7,
            keeping={seat: rng.choice(ways) for seat in range(1, chairs + 1)},
        )

    def made_tidy(self) -> "Customs":
        keeping: dict[int, Keeping] = dict.fromkeys(self.keeping, "left lying")
        return replace(self, scatter=self.scatter / 2, to_the_muck=1, restless=self.restless / 5, keeping=keeping)


class HomeDealer(Dealer):
    """It notes when the last deal began and ended, and when each seat has since thrown in or turned up its hand."""

    def __init__(self, film: Film, layout: Layout, rng: Random, customs: Customs) -> None:
        super().__init__(film, layout, rng, rng.uniform(0.8, 1.5))
        self.customs, self.sweeping = customs, 0  # the seat that gathers the cards, or 0 for a heap in the middle
        self.dealt_between, self.folded_at, self.tabled_at = (0.0, 0.0), dict[int, float](), dict[int, float]()
        self._out_of_sight, self._deck_aside = set[int](), 0.0
        self._left_lying: list[list[Prop]] = []

    def _take_up_the_deck(self) -> None:
        if self._deck:
            lying, held = self._deck.pose, replace(self._idle(self.dealing, self._deck.pose), height=1.0)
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
            self._take_up_the_deck()
        in_turn, deck = sorted(hands, key=lambda seat: (seat <= button, seat)), self._from_the_deck()
        places = {seat: self.near(self.middle(seat), 0.3, 0) for seat in in_turn}
        cards = [(n, turn, seat, card) for turn, seat in enumerate(in_turn) for n, card in enumerate(hands[seat])]
        self.hands, self.folded_at, self.tabled_at, start = {seat: [] for seat in in_turn}, {}, {}, self.now
        for *_, seat, card in cards if customs.counts_out_hands else sorted(cards):
            self.hands[seat].append(self.put_down(card, replace(deck, face_up=False), self.now))
            self.hands[seat][-1].move(self.now, self.now + 0.3, self.near(places[seat], customs.scatter, 35))
            self.now += customs.seconds_a_card * rng.uniform(0.8, 1.25)
        self.dealt_between = start, self.now + 0.3
        self.now += 0.3
        self._put_down_the_deck()
        self._take_the_hands()

    def _take(self, seat: int, keeping: Keeping) -> None:
        hand = self.hands[seat]
        if keeping in ("covered", "held up"):
            self.keep(seat, in_the_air=keeping == "held up")
        elif keeping == "out of sight":
            self.take_away(hand, seat)
            self._out_of_sight.add(seat)
        elif keeping == "drawn back" or self.rng.random() < 0.5:
            back = self.rng.uniform(0.3, 1.2) * (keeping == "drawn back")
            place = self.near(self.toward_middle(seat, -back), 0.2, 30)
            arrives, leaves = self.reach(hand[0].pose, seat, self.rng.uniform(0.4, 1.5), then=place)
            for prop in hand:
                prop.move(arrives, leaves, self.near(place, 0.05, 4))

    def _look(self, seat: int, back: float, seconds: float) -> None:
        """Takes the cards up out of sight, and puts them down again so much farther back."""
        self.take_away(hand := self.hands[seat], seat)
        self.now += seconds * self.rng.uniform(0.7, 1.3)
        place = self.near(self.toward_middle(seat, -back), 0.2, 30)
        arrives, _ = self.reach(place, seat)
        self.hands[seat] = [self.put_down(prop.card, self.near(place, 0.05, 4), arrives) for prop in hand if prop.card]

    def _take_the_hands(self) -> None:
        """Everyone looks at their cards at about the same time."""
        start, ends = self.dealt_between[1], [self.now]
        for seat in self.hands:
            self.now = (ends[0] if seat == self.dealing else start) + self.rng.uniform(0, 3)
            keeping = self.customs.keeping[seat] if self.rng.random() < 0.8 else "left lying"
            if self.customs.look_lasts and keeping in ("left lying", "drawn back") and self.rng.random() < 0.85:
                self._look(seat, self.rng.uniform(0, 0.8) * (keeping == "drawn back"), self.customs.look_lasts)
            else:
                self._take(seat, keeping)
            ends.append(self.now)
        self.now = max(ends)

    def _let_go(self, seat: int) -> None:
        super()._let_go(seat)
        if seat in self._out_of_sight:
            self._out_of_sight.remove(seat)
            held = replace(self._idle(seat, self.middle(seat)), face_up=False, height=1.0)
            self.hands[seat] = [self.put_down(prop.card, held, self.now) for prop in self.hands[seat] if prop.card]

    def throw_in(self, seat: int, count: int | None = None) -> None:
        self.folds_to_the_muck = self.rng.random() < self.customs.to_the_muck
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
        while self._left_lying and self.customs.tidies:
            self.folds_to_the_muck, cards = True, self._left_lying.pop()
            self.muck = [prop for prop in self.muck if prop not in cards]
            self._onto_muck(cards, self.reach(cards[0].pose, hold=0.4, then=self.muck_place)[0])
        self._take_up_the_deck()
        if face_up or self.customs.to_the_muck > 0.5:
            super().burn(card, face_up)
            return
        board = self.middle(BOARD_ZONE)
        place = replace(board, x=board.x + self._width, y=board.y + 1.8 * self._width * self.muck_side)
        self.muck.append(self.put_down(card, self._from_the_deck(), self.now))
        self.muck[-1].move(self.now, self.now + 0.4, self.near(place, 0.3, 30))
        self.wait(0.5)

    def deal_board(self, cards: Sequence[Card]) -> None:
        super().deal_board(cards)
        self._put_down_the_deck()
        for seat in self.hands.keys() - self._keeping.keys() - self._out_of_sight - self.tabled_at.keys():
            if self.rng.random() < self.customs.restless:
                if self.rng.random() < 0.06:
                    self._take(seat, self.rng.choice(("covered", "held up", "out of sight")))
                elif self.rng.random() < 0.3:
                    self._look(seat, 0, self.rng.uniform(0.5, 3))
                else:
                    self._take(seat, "left lying")

    def sweep(self, face_up: bool = False, linger: float = 0.4, to: Pose | None = None) -> None:
        for seat in [*self._out_of_sight]:
            self._let_go(seat)
        self.dealing, self._left_lying = self.sweeping or self.dealing, []
        super().sweep(face_up, linger, self.middle(self.sweeping) if self.sweeping else to)
