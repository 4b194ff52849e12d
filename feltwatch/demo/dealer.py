"""A simulated dealer and players, who act out hands on a film."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.layout.zones import BOARD_ZONE, Layout
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop


class Dealer:
    """Acts on a film. Each method films one action from `now`, and moves `now` on. Seats are numbered from 1."""

    def __init__(self, film: Film, layout: Layout, rng: Random, pace: float = 1.0) -> None:
        self.film, self.rng, self.pace = film, rng, pace
        self.now = 1.0
        self.board: list[Prop] = []
        self.hands: dict[int, list[Prop]] = {}
        self.muck: list[Prop] = []
        self.muck_side = -1  # left of the board, or with 1 right of it
        self.board_shift = 0j  # card widths from the middle of its zone
        self.folds_to_the_muck = True  # or else they land a little way in front of the player, and stay there
        self.dealing = 0  # the seat of whoever deals, at a table where people are seated
        self._button: Prop | None = None
        self._deck: Prop | None = None
        self._holding: dict[int, Prop] = {}  # the arm that holds or covers each seat's cards
        self._zones = layout.in_pixels(*film.size)
        self._width = film.card_width

    def wait(self, seconds: float) -> None:
        self.now += seconds * self.pace * self.rng.uniform(0.9, 1.2)

    def middle(self, zone: int) -> Pose:
        x, y = self._zones[zone].mean(axis=0).tolist()
        shift = self.board_shift * self._width * (zone == BOARD_ZONE)
        return Pose(x + shift.real, y + shift.imag)

    def _width_of(self, zone: int) -> float:
        return float(np.ptp(self._zones[zone][:, 0]))

    def _arm_origin(self, seat: int, target: Pose) -> Pose:
        """Where an arm comes from: where its owner rests it, or with no one seated, from beyond the nearest edge."""
        if chair := self.film.chairs.get(seat):
            return self.film.on_the_cloth(chair.rests[0])
        height = self.film.size[1]
        from_top = self.middle(seat).y < height / 2 if seat else True
        x = target.x + self.rng.uniform(-1, 1) * self._width
        y = -2.0 * self._width if from_top else height + 2.0 * self._width
        return Pose(x, y, 180 * from_top + self.rng.uniform(-14, 14))

    def _deck_pose(self, face_up: bool = False) -> Pose:
        if self._deck:
            return replace(self._deck.pose, face_up=face_up)
        held = self._arm_origin(self.dealing, Pose(0, 0)) if self.dealing else Pose(self.film.size[0] / 2, -self._width)
        return replace(held, face_up=face_up)

    def reach(self, target: Pose, seat: int = 0, hold: float = 0.15, then: Pose | None = None) -> tuple[float, float]:
        """An arm comes in and goes again. Returns when it arrives and when it lets go."""
        seat = seat or self.dealing
        outside, arm = self._arm_origin(seat, target), Prop(None, seat)
        arrives = self.now + 0.4
        leaves = arrives + hold
        for time, pose in ((self.now, outside), (arrives, target), (leaves, then or target), (leaves + 0.35, outside)):
            arm.put(time, replace(pose, angle=outside.angle))
        arm.gone = self.now = leaves + 0.35
        self.film.props.append(arm)
        return arrives, leaves

    def add(self, prop: Prop, pose: Pose, time: float) -> Prop:
        """Makes a prop appear in the film."""
        prop.put(time, pose)
        self.film.props.append(prop)
        return prop

    def put_down(self, card: Card, pose: Pose, time: float) -> Prop:
        return self.add(Prop(card), pose, time)

    def _pitch(self, card: Card, deck: Pose, to: Pose) -> Prop:
        """Throws a card from the deck to a player."""
        prop = self.put_down(card, replace(deck, face_up=False), self.now)
        prop.move(self.now, self.now + 0.3, to)
        return prop

    def spread(self, centre: Pose, count: int, room: float, face_up: bool = True) -> list[Pose]:
        """The poses of cards in a fan or a row of at most `room` pixels, facing the nearer edge of the table."""
        widest = (room - 1.5 * self._width) / max(1, count - 1)
        step = max(0.3 * self._width, min(self.rng.choice((0.36, 0.5, 1.06)) * self._width, widest))
        twist = self.rng.uniform(0, 6) if step < 0.6 * self._width else 0
        angle = 180 * (centre.y < self.film.size[1] / 2) + self.rng.uniform(-10, 10)
        along, across = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        places = [n - (count - 1) / 2 for n in range(count)]
        return [
            Pose(centre.x + n * step * along, centre.y + n * step * across, angle + n * twist, face_up) for n in places
        ]

    def deal(self, seat: int, cards: Sequence[Card]) -> None:
        poses = self.spread(self.middle(seat), len(cards), self._width_of(seat), face_up=False)
        self.hands[seat] = []
        for card, pose in zip(cards, poses, strict=True):
            self.hands[seat].append(self._pitch(card, self._deck_pose(), pose))
            self.now += 0.06

    def near(self, pose: Pose, spread: float, twist: float, face_up: bool = False) -> Pose:
        """A random pose, with these standard deviations in card widths and in degrees."""
        x, y = (self.rng.gauss(value, spread * self._width) for value in (pose.x, pose.y))
        return Pose(x, y, self.rng.gauss(pose.angle, twist), face_up)

    def toward_middle(self, seat: int, card_widths: float, sideways: float = 0) -> Pose:
        own, middle = self.middle(seat), self.middle(BOARD_ZONE)
        inward = complex(middle.x - own.x, middle.y - own.y)
        spot = complex(own.x, own.y) + inward / abs(inward) * complex(card_widths, sideways) * self._width
        return Pose(spot.real, spot.imag)

    def button_place(self, seat: int) -> Pose:
        return self.toward_middle(seat, 0.1, 1.7)

    def move_button(self, seat: int) -> None:
        place = self.near(self.button_place(seat), 0.1, 60)
        if self._button is None or self._button not in self.film.props:
            self._button = self.add(Prop(None, is_button=True), place, self.now)
        self._button.move(*self.reach(self._button.pose, seat, 0.4, then=place), place)

    def deal_round(self, hands: dict[int, Sequence[Card]], button: int, face_up: bool = False) -> None:
        """Deals one card at a time from the button's seat, beginning on its left. Those dealt face up are spread."""
        in_turn, deck = sorted(hands, key=lambda seat: (seat <= button, seat)), self.toward_middle(button, -1.6)
        self.dealing = button if button in self.film.chairs else 0
        deck = self._deck_pose() if self.dealing else deck
        self.hands = {seat: [] for seat in in_turn}
        spreads = {s: self.spread(self.middle(s), len(hands[s]), self._width_of(s)) for s in in_turn} if face_up else {}
        for cards in zip(*(hands[seat] for seat in in_turn), strict=True):
            for seat, card in zip(in_turn, cards, strict=True):
                place = spreads[seat].pop(0) if face_up else self.near(self.middle(seat), 0.13, 25)
                self.hands[seat].append(self._pitch(card, deck, place))
                self.now += 0.2 * self.pace
        self.now += 0.3

    def shuffle(self, seat: int) -> None:
        """Riffles the deck on the table in two packets, and leaves it there beside the dealer's own place."""
        self.dealing, rest = seat, self.near(self.toward_middle(seat, -0.2, -2), 0.1, 20)
        for side in (-1, 1):
            apart = replace(rest, x=rest.x + side * 0.8 * self._width, angle=rest.angle + 90 + 15 * side)
            half = self.add(Prop(None, packet=26), rest, start := self.now)
            half.move(*self.reach(rest, seat, 1, then=apart), apart)
            half.move(self.now, self.now + 0.4, rest)
            half.gone, self.now = self.now + 0.4, start if side < 0 else self.now + 0.4
        self._deck = self.add(Prop(None, packet=44), rest, self.now)

    def hold(self, seat: int, in_the_air: bool) -> None:
        """A player holds their cards up, or covers them with a hand, until they next move them."""
        cards, chair = self.hands[seat], self.film.chairs.get(seat)
        start, lying = self.now, cards[0].pose
        arm = self.add(Prop(None, seat), idle := self._arm_origin(seat, lying), start)
        arm.move(start, start + 0.4, replace(lying, angle=idle.angle))
        if in_the_air:
            facing = math.degrees(math.atan2(chair.forward[0], -chair.forward[1])) if chair else idle.angle
            held = Pose((lying.x + idle.x) / 2, (lying.y + idle.y) / 2, facing, height=1.8, tilt=65)
            arm.move(start + 0.5, start + 1, replace(held, angle=idle.angle, height=0.6))
            for n, prop in enumerate(cards):
                prop.move(start + 0.5, start + 1, replace(held, x=held.x + 0.2 * n * self._width, angle=facing + 8 * n))
        self._holding[seat], self.now = arm, start + 1

    def _let_go(self, seat: int) -> None:
        """Cards that are held go straight from the hand to wherever they are put next."""
        if arm := self._holding.pop(seat, None):
            arm.gone = self.now + 0.2

    @property
    def muck_place(self) -> Pose:
        middle = self.middle(BOARD_ZONE)
        return replace(middle, x=middle.x + self.muck_side * 3.9 * self._width)

    def _onto_muck(self, props: Sequence[Prop], start: float, face_up: bool = False, seat: int = 0) -> None:
        muck = self.muck_place
        if seat and not self.folds_to_the_muck:
            muck = self.toward_middle(seat, self.rng.uniform(1, 3.2), self.rng.uniform(-1.3, 1.3))
        for n, prop in enumerate(props):
            place = self.near(muck, 0.16, 50, face_up)
            prop.move(start + n * 1e-3, start + 0.4, place)
        self.muck += props

    def throw_in(self, seat: int, count: int | None = None) -> None:
        """Throws a hand onto the muck, or discards so many of its cards."""
        self._let_go(seat)
        thrown, kept = self.hands[seat][: count or None], self.hands[seat][count:] if count else []
        self._onto_muck(thrown, self.reach(thrown[0].pose, seat)[1], seat=seat)
        self.hands[seat] = kept
        if not kept:
            del self.hands[seat]

    def burn(self, card: Card, face_up: bool = False) -> None:
        """With `face_up` the card is flashed, and lies face up on the muck for a while."""
        prop = self.put_down(card, self._deck_pose(face_up), self.now)
        self._onto_muck([prop], self.now, face_up)
        self.wait(2.5 if face_up else 0.5)
        if face_up:
            prop.move(*self.reach(prop.pose), replace(prop.pose, face_up=False))

    def pick_up(self, seat: int, seconds: float) -> None:
        """Takes a hand out of the picture, and puts it back. Play goes on meanwhile."""
        _, leaves = self.reach(self.hands[seat][0].pose, seat)
        for prop in self.hands[seat]:
            prop.gone = leaves
        self.hands[seat] = [self.put_down(p.card, p.pose, leaves + seconds) for p in self.hands[seat] if p.card]

    def board_pose(self, place: int) -> Pose:
        middle, jitter = self.middle(BOARD_ZONE), self.rng.uniform
        step = min(1.17 * self._width, self._width_of(BOARD_ZONE) / 5.1)
        return Pose(middle.x + (place - 2) * step + jitter(-2, 2), middle.y + jitter(-5, 5), jitter(-4, 4))

    def deal_board(self, cards: Sequence[Card]) -> None:
        poses = [self.board_pose(len(self.board) + n) for n in range(len(cards))]
        arrives, leaves = self.reach(poses[0], hold=0.15 * len(cards), then=poses[-1])
        for card, pose in zip(cards, poses, strict=True):
            self.board.append(self.put_down(card, poses[0], arrives))
            self.board[-1].move(arrives, leaves, pose, on_top=False)

    def table(self, seat: int, count: int | None = None, at: Pose | None = None) -> None:
        """Turns a hand face up, or only its last `count` cards; `at` tosses it somewhere else."""
        self._let_go(seat)
        hand, centre = self.hands[seat], at or self.middle(seat)
        arrives, leaves = self.reach(centre, seat, 0.3)
        hidden = len(hand) - (count or len(hand))
        for n, (prop, pose) in enumerate(zip(hand, self.spread(centre, len(hand), self._width_of(seat)), strict=True)):
            prop.move(arrives + n * 1e-3, leaves, replace(pose, face_up=n >= hidden))

    def turn_down(self, seat: int) -> None:
        arrives, leaves = self.reach(self.hands[seat][0].pose, seat)
        for prop in self.hands[seat]:
            prop.move(arrives, leaves, replace(prop.pose, face_up=False), on_top=False)

    def take_away(self, props: Sequence[Prop], seat: int = 0) -> None:
        _, leaves = self.reach(props[0].pose, seat)
        for prop in props:
            prop.gone = leaves

    def swap(self, seat: int, index: int, card: Card, new_card_first: bool) -> None:
        """Films a mystery swap of the card at this index in a seat's hand."""
        self._let_go(seat)
        old, spot, new = self.hands[seat][index], self.hands[seat][index].pose, None
        if new_card_first:
            inward = math.copysign(1.25 * self._width, self.film.size[1] / 2 - spot.y)
            beside = replace(spot, y=spot.y + inward * 0.6, x=self.hands[seat][-1].pose.x)
            new = self.put_down(card, beside, self.reach(beside)[0])
            self.wait(1.5)
        arrives, leaves = self.reach(spot, seat, 0.4)
        old.gone = leaves
        if new is None:
            self.wait(1.5)
            arrives, leaves = self.reach(spot, seat, 0.3)
            new = self.put_down(card, spot, arrives)
        self.hands[seat][index] = new
        for n, prop in enumerate(self.hands[seat]):
            prop.move(arrives + n * 1e-3, leaves, spot if prop is new else prop.pose)

    def push(self, props: Sequence[Prop], right: float, down: float) -> None:
        """Slides cards by so many card widths."""
        moved = [replace(p.pose, x=p.pose.x + right * self._width, y=p.pose.y + down * self._width) for p in props]
        arrives, leaves = self.reach(props[0].pose, hold=0.4, then=moved[0])
        for prop, pose in zip(props, moved, strict=True):
            prop.move(arrives, leaves, pose, on_top=False)

    def draw_in(self, seat: int) -> None:
        """Pulls a hand up against the board, as dealers do with the winner's."""
        board, own = self.middle(BOARD_ZONE), self.middle(seat)
        self.push(self.hands[seat], (board.x - own.x) / self._width, (board.y - own.y) / self._width + 1.3)

    def sweep(self, face_up: bool = False, linger: float = 0.4, to: Pose | None = None) -> None:
        """Drags all cards into a heap, usually on the board, and takes it away. `face_up` turns them all face up."""
        for seat in [*self._holding]:
            self._let_go(seat)
        heap, gauss, deck = to or self.middle(BOARD_ZONE), self.rng.gauss, [self._deck] if self._deck else []
        groups = [group for group in (*self.hands.values(), self.muck, self.board, deck) if group]
        for group in groups:
            arrives, leaves = self.reach(group[0].pose, hold=0.35, then=heap)
            self.now -= 0.5
            for n, prop in enumerate(group):
                x, y = gauss(heap.x, 0.55 * self._width), gauss(heap.y, 0.2 * self._width)
                prop.move(arrives + n * 1e-3, leaves, Pose(x, y, gauss(0, 50), face_up or prop.pose.face_up))
        self.now += 0.5 + linger
        _, leaves = self.reach(heap)
        self._deck = None
        away = self._deck_pose() if self.dealing else Pose(heap.x, -2 * self._width)
        for prop in (prop for group in groups for prop in group):
            prop.move(leaves, leaves + 0.35, away, on_top=False)
            prop.gone = leaves + 0.35
        self.board, self.hands, self.muck = [], {}, []
