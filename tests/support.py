"""Helpers that several test modules share."""

import atexit
import json
import re
import subprocess
import sys
import threading
import time
import uuid
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest

from feltwatch.demo.dealer import Dealer
from feltwatch_dashboard.exchange import to_json
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.games import find_game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import auditor
from feltwatch_referee.evidence.report import session_report
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import database
from feltwatch_referee.storage.backups import opened_backup
from feltwatch_referee.storage.folder import FILE_NAME, acknowledged
from feltwatch_referee.storage.restore import restore
from feltwatch_referee.storage.store import Store
from feltwatch_referee.storage.verify import verify
from feltwatch_referee.table.set_up import set_game, set_layout
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.sprites import card_outline, lay, placement
from feltwatch_vision.tracking.tracker import Tracker

BOARD = "Ks 9s 7d 4s 2c"
HANDS = {1: "Kd Kh 8c 3d", 2: "As Qs 5h 3h", 3: "Ac 6d 6h Jc"}  # three kings, the nut flush, a pair of sixes
HI_LO_BOARD = "4c 5d 8h Ks Qd"
HI_LO_HANDS = {1: "Ah 2h Jc 9s", 2: "Ad 2d Tc 9c", 3: "Kd Kh 9d Js"}  # the nut low twice, and three kings
IRISH = 'name = "Irish"\nlike = "holdem"\ndealt = 4\ndiscards = { flop = 2 }\n'
PHH = """
variant = 'PO'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 100]
actions = [
  'd dh p1 ????????', 'd dh p2 AsQs5h3h', 'd dh p3 ????????', 'p3 cbr 7', 'p1 f', 'p2 cc',
  'd db Ks9s7d', 'p2 cbr 10.5', 'p3 cc', 'd db 4s', 'p2 cc', 'p3 cc', 'd db 2c',
  'p2 cc', 'p3 cc', 'p2 sm AsQs5h3h', 'p3 sm'
]
players = ['Ann', 'Bob', 'Cy']
finishing_stacks = [99, 118.5, 82.5]
"""


def skip_unless(available, reason):
    if not available:
        pytest.skip(reason)


def as_sent(view):
    """A view as a page receives it."""
    return to_json(view, type(view))


_AUDITS = ExitStack()
atexit.register(_AUDITS.close)


def audit_referee(*set_up):
    return _AUDITS.enter_context(auditor(*set_up))


def night_report(referee, session=None):
    return session_report(referee.archive, referee.snapshots.ledger(session))


def feltwatch(*arguments):
    """Runs the command in a process of its own. `tests.commands.run_command` is quicker."""
    command = [sys.executable, "-X", "utf8", "-m", "feltwatch", *map(str, arguments)]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=300)


@cache
def reader():
    return ModelChoice().load(None)


def photo(placed, width=110, size=(900, 500), retouch=None, **style):
    table = np.full((size[1], size[0], 3), (60, 100, 30), np.uint8)
    for card, centre, angle in placed:
        face = draw_face(card, replace(house_style(), **style), round(width * 1.5))
        sprite = retouch(face) if retouch else face.picture
        lay(table, sprite, card_outline(*sprite.shape[1::-1]), placement(sprite.shape[1::-1], centre, angle, 1 / 1.5))
    return cv2.GaussianBlur(table, (0, 0), 0.6)


def without_indices(face):
    for x, y, width, height in face.indices.reshape(-1, 4):
        face.picture[
            round(y - 0.6 * height) : round(y + 0.6 * height), round(x - 0.6 * width) : round(x + 0.6 * width)
        ] = 245
    return face.picture


class Night:
    """A referee, and a dealer's taps."""

    def __init__(self, folder=None, game="omaha", names=("Ann", "Bob", "Cy")):
        self.referee = Referee(Venue(folder))
        if not self.referee.table.next_opening().seats:
            self.do("line-up", names=names, game=game)

    def do(self, action, /, hand=None, **details):
        self.referee.act({"request": uuid.uuid4().hex, "hand": hand, "action": {"do": action, **details}})

    def tap_in(self, place, cards, hand=None):
        place = f"seat:{place}" if isinstance(place, int) else "board:1" if place == "board" else place
        for card in cards.split():
            self.do("add-card", hand, place=place, card=card)

    def showdown(self, board=BOARD, hands=HANDS):
        self.tap_in("board", board)
        for seat, cards in hands.items():
            self.tap_in(seat, cards)

    def bet(self, script, hand=None):
        """Each word is one turn: f, c (check or call), or an amount to raise to."""
        for word in script.split():
            turn = (as_sent(self.referee.snapshots.amending(hand))["hand"] if hand else self.hand)["betting"]["turn"]
            self.do("act", hand, seat=turn["seat"], action={"f": "fold", "c": "call"}.get(word, "raise"), to=word)

    def ledger(self, session=None):
        return as_sent(self.referee.snapshots.ledger(session))

    def results(self, session=None):
        return {row["name"]: row["result"] for row in self.ledger(session)["ledger"]}

    def to_pay(self, session=None):
        unpaid = (row for row in self.ledger(session)["settlement"]["payments"] if not row["paid"])
        return {(row["payer_name"], row["payee_name"], row["amount"]) for row in unpaid}

    def pot(self, winner, **paid):
        """Books a hand in which the seats put in these amounts, given as s1=5."""
        self.do("pots", paid={int(seat[1:]): str(amount) for seat, amount in paid.items()})
        self.do("award", seats=[winner])

    @property
    def stacks(self):
        return {row["name"]: row["stack"] / 100 for row in self.state["ledger"] if row["holds_chips"]}

    @property
    def state(self):
        return as_sent(self.referee.snapshots.dealer())

    @property
    def hand(self):
        return self.state["hand"]

    @property
    def problems(self):
        return [problem["text"] for problem in self.hand["problems"]]

    @property
    def points(self):
        return {row["name"]: row["points"] for row in self.state["ledger"] if row["points"] != "0"}

    @property
    def booked(self):
        return self.referee.archive.finished_hands()

    def slot(self, card, hand=None):
        view = as_sent(self.referee.snapshots.amending(hand))["hand"] if hand else self.hand
        cards = view["boards"][0] + [entry for seat in view["seats"] for entry in seat["cards"]]
        return [entry["slot"] for entry in cards if entry["card"] == card][-1]


class ChipNight(Night):
    """A night for dollars at 1/2, with everyone bought in and paid up."""

    def __init__(self, game="omaha", buy_ins=None, folder=None, **stakes):
        buy_ins = buy_ins or {"Ann": 100, "Bob": 100, "Cy": 100}
        super().__init__(folder, game, list(buy_ins))
        self.do("stakes", **{"entered": "actions"} | stakes)
        for player, amount in enumerate(buy_ins.values(), 1):
            self.do("buy-in", players=[player], amount=str(amount), paid=True)


class FilmedNight(Night):
    """A night whose simulated table is watched through the real model."""

    def __init__(self, game="omaha", seats=3, seed=0, pace=1.0, folder=None, layout=None, **rules):
        self.layout = layout or even_layout(seats)
        super().__init__(folder, game, [seat.name for seat in self.layout.seats])
        set_layout(self.referee.table, self.layout)
        set_game(self.referee.table, find_game(game), HouseRules(**rules))
        self.film = Film((1280, 720), 80, (70, 110, 30), seed)
        self.film.add_chips((90, 360), 5)
        self.dealer = Dealer(self.film, self.layout, Random(seed), pace)
        self.dealer.now = self._watched = 0.0
        self.tracker = Tracker(reader())

    def deal(self, hands=HANDS):
        for seat, cards in hands.items():
            self.dealer.deal(seat, parse_cards(cards))

    def board(self, cards):
        self.dealer.deal_board(parse_cards(cards))
        self.dealer.wait(1)

    def table(self, *seats):
        for seat in seats:
            self.dealer.table(seat)
        self.dealer.wait(1.2)

    def run_out(self, board=BOARD):
        cards = board.split()
        for street in (cards[:3], cards[3:4], cards[4:]):
            self.board(" ".join(street))

    def play(self, board=BOARD, hands=HANDS):
        self.deal(hands)
        self.run_out(board)
        self.table(*hands)

    def watch(self, seconds=0.0):
        """Lets time pass, and shows the referee everything filmed since it last looked."""
        self.dealer.now += seconds
        for scan, picture in self.scans(self._watched, self.dealer.now):
            self.referee.intake.observe(scan, picture)
            self._watched = scan.time + 0.125

    def scans(self, start, end):
        for frame in self.film.frames(start, end):
            yield self.tracker.update(frame.picture, frame.time), frame.picture

    def sweep(self, **how):
        self.dealer.sweep(**how)
        self.watch(2.2)
        return self.booked

    def write_video(self, path, rate=10):
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, self.film.size)
        for n in range(round(self.dealer.now * rate)):
            writer.write(self.film.picture(n / rate))
        writer.release()


def laid_table(placed, size=(1280, 720), width=96):
    """A film of cards that lie still: (name, x, y) or (name, x, y, angle), in pixels."""
    film = Film(size, width, (70, 110, 30), 0)
    for name, *pose in placed:
        film.props.append(Prop(parse_cards(name)[0]))
        film.props[-1].put(0, Pose(*pose))
    return film


HOLDEM = [(name, 420 + 110 * n, 360) for n, name in enumerate(BOARD.split())]
HOLDEM += [("Ah", 560, 600), ("Kd", 720, 600, 8), ("Jc", 560, 120, 175), ("Qh", 720, 120, 180)]  # seat 1 wins


def shown(record):
    return {int(seat.split()[1]): set(cards) for seat, cards in record["shown"].items()}


def as_sets(hands):
    return {seat: set(cards.split()) for seat, cards in hands.items()}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def query(place, statement):
    """On a data folder, or on one backup."""
    with opened_backup(place / FILE_NAME if place.is_dir() else place) as connection:
        return connection.execute(statement).fetchall()


def mend(folder, backup=None, roll_back=False):
    """Restores without asking. Returns what it said it would do, and where the old database went."""
    plans = []
    restored = restore(folder, backup, roll_back, lambda plan: plans.append(plan) or True)
    return plans[0], restored.set_aside


def differences(folder):
    with database.reading(folder) as connection:
        return [difference.text for difference in verify(Store(connection, trusting=True), acknowledged(folder))]


class FakeWebcam:
    """Stands in for `cv2.VideoCapture`. It claims 30 frames a second and gives fewer, grants more than 480 lines only
    in MJPG, rounds the focus and has no exposure. Each frame has its number in the first pixel."""

    GAP = 0.04

    def __init__(self, picture):
        self.picture, self.fault, self.grabbed, self.opened = picture, None, 0, []
        self.values = {cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_FPS: 30}
        self._mended = threading.Event()

    def mend(self):
        self.fault = None
        self._mended.set()

    def open(self, number, *_):
        self.number = number
        self.opened.append(time.monotonic())
        if self.fault == "hung opening":
            self._mended.wait()
        return self

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FRAME_HEIGHT:
            value = min(value, 1080 if self.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG") else 480)
        self.values[setting] = value // 5 * 5 if setting == cv2.CAP_PROP_FOCUS else value
        return setting != cv2.CAP_PROP_EXPOSURE

    def get(self, setting):
        return self.values.get(setting, 0)

    def isOpened(self):
        return self.fault != "unplugged"

    def grab(self):
        if self.fault == "hung":
            self._mended.wait()
        time.sleep(self.GAP)
        self.grabbed += self.fault != "repeating"
        return self.fault not in ("unplugged", "hung opening")

    def retrieve(self):
        picture = self.picture * (self.fault != "black")
        picture[0, 0] = self.grabbed % 256
        return (False, None) if self.fault == "empty" else (True, picture)

    def release(self):
        """Nothing is held."""


def row(cards, centre, step, angle):
    along = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    return [(card, centre + (n - (len(cards) - 1) / 2) * step * along, angle) for n, card in enumerate(cards)]


def showdown_photo(board=BOARD, hands=None, step=40):
    """Seat 1 lies below the board, and seat 2 above it."""
    placed = row(parse_cards(board), (450, 330), 100, 0)
    for seat, cards in ({1: HANDS[1], 2: HANDS[2]} if hands is None else hands).items():
        placed += row(parse_cards(cards), (450, 550 if seat == 1 else 110), step, 0)
    return photo(placed, 90, (900, 660))


def ohh(script, stacks=(100, 100, 100), wins=None, rake=0, **fields):
    """An OHH hand at 1/2, between players 1, 2... in those seats. Its rounds are parted by `|`.

    A round is a street, any cards, a colon, and actions such as `1 Post SB 1` or `2 Shows Cards AsKd`.
    """

    def action(text):
        player, name, last = re.fullmatch(r" *(\d+) ([A-Za-z ]+?)(?: ([\d.]+|(?:[2-9TJQKA][cdhs])+))? *", text).groups(
            ""
        )
        what = {"cards": re.findall("..", last)} if "Cards" in name else {"amount": float(last or 0)}
        return {"player_id": int(player), "action": name, **what}

    heads = [(head.split(), rest) for head, _, rest in (part.partition(":") for part in script.split("|"))]
    rounds = [
        {"street": street, "cards": cards, "actions": [action(text) for text in rest.split(",") if text.strip()]}
        for (street, *cards), rest in heads
    ]
    won = [{"player_id": player, "win_amount": amount} for player, amount in (wins or {}).items()]
    hand = {
        "game_number": "7",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "dealer_seat": len(stacks),
        "small_blind_amount": 1,
        "big_blind_amount": 2,
        "players": [{"id": n, "seat": n, "name": f"P{n}", "starting_stack": s} for n, s in enumerate(stacks, 1)],
        "rounds": rounds,
        "pots": [{"amount": sum((wins or {}).values()) + rake, "rake": rake, "player_wins": won}],
    }
    return json.dumps({"ohh": hand | fields})


BLINDS = "Preflop: 1 Post SB 1, 2 Post BB 2"
WALK = f"{BLINDS}, 3 Fold, 1 Fold"
