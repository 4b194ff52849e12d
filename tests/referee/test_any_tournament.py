"""Whatever is done and undone, money in equals money out, places are a permutation, and tables can be balanced."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from random import Random

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.venue.tournament import tables
from tests.support import differences
from tests.tournaments import NAMES, TournamentNight

PRICES = {"entry": 2000, "re-entry": 1500, "rebuy": 1000, "add-on": 700}
CHIPS = {"entry": 5000, "re-entry": 5000, "rebuy": 3000, "add-on": 1000}


@dataclass
class Sale:
    kind: str
    name: str
    cash: int
    stands: bool = True


@dataclass
class Exit:
    number: int
    name: str
    by: list
    hand: int
    stack: int


@dataclass
class Model:
    """What the host has said, in cents. It uses nothing of Feltwatch's."""

    fee: int
    bounty: int
    progressive: bool
    sales: list = field(default_factory=list)
    exits: list = field(default_factory=list)
    numbered: int = 0
    deal: dict | None = None
    deal_stacks: dict | None = None
    left_to_win: int = 0
    cancelled: bool = False

    def cost(self, kind):
        return PRICES[kind] + (self.fee + self.bounty) * kind.endswith("entry")

    def entries(self, name=None):
        return [s for s in self.sales if s.stands and s.kind.endswith("entry") and name in (None, s.name)]

    def exits_of(self, name):
        return [own for own in self.exits if own.name == name]

    @property
    def players(self):
        return list(dict.fromkeys(sale.name for sale in self.entries()))

    @property
    def left(self):
        return [name for name in self.players if len(self.entries(name)) > len(self.exits_of(name))]

    @property
    def out(self):
        return [name for name in self.players if name not in self.left]

    @property
    def is_running(self):
        return not self.cancelled and len(self.left) > 1 and (self.deal is None or self.left_to_win > 0)

    def forget(self, exits):
        self.exits = [own for own in self.exits if own not in exits]

    def ranges(self):
        """The best and the worst place that each player who has finished shares in."""
        merit = {name: (self.exits_of(name)[-1].hand, self.exits_of(name)[-1].stack) for name in self.out}
        merit |= {name: (10**9, self.deal_stacks[name] if self.deal else 0) for name in self.left}
        finished = self.out if self.is_running else self.players
        merits = list(merit.values())
        return {n: (1 + sum(m > merit[n] for m in merits), sum(m >= merit[n] for m in merits)) for n in finished}

    def winnings(self, prizes):
        """Exact amounts, which the books may differ from by odd cents."""
        won, heads, unclaimed = Counter(), dict.fromkeys(self.players, Fraction(self.bounty)), 0
        for name, (best, worst) in self.ranges().items():
            if self.deal and name in self.deal:
                won[name] += self.deal[name] + self.left_to_win * (best == 1)
            else:
                won[name] += Fraction(sum(prizes[best - 1 : worst]), worst - best + 1)
        for count, own in enumerate(self.exits, 1):
            head, heads[own.name] = heads[own.name], Fraction(self.bounty)
            unclaimed += 0 if own.by else head
            for taker in own.by:
                plays_on = len(self.entries(taker)) > sum(other.name == taker for other in self.exits[:count])
                kept = head / len(own.by) / 2 if self.progressive and plays_on else 0
                won[taker], heads[taker] = won[taker] + head / len(own.by) - kept, heads[taker] + kept
        for name in () if self.is_running else self.left:
            won[name] += heads[name] + Fraction(unclaimed) / len(self.left)
        return won


class Host:
    """Does at random whatever the model says is allowed, so a refusal is a fault too."""

    def __init__(self, rng, folder):
        self.rng, self.seats, self.bets = rng, rng.randint(3, 9), rng.random() < 0.4
        bounty, paid = rng.choice([0, 500, 1000]), rng.random() < 0.5
        self.model = model = Model(rng.choice([0, 250]), bounty, bool(bounty) and rng.random() < 0.6)
        self.history, self.paid_since = [], Counter()
        offers = {k.replace("-", "_"): {"price": str(PRICES[k] / 100), "chips": str(CHIPS[k])} for k in [*PRICES][1:]}
        names = NAMES[: rng.randint(4, 16)]
        self.night = TournamentNight(
            names, folder, paid=paid, fee=str(model.fee / 100), bounty=str(bounty / 100), seats=self.seats,
            progressive=model.progressive, shares=rng.choice([[], ["40", "30", "20", "10"]]), entry_ends=100,
            unit=rng.choice(["", "5"]), entered="actions" if self.bets else "nothing", **offers,
        )  # fmt: skip
        model.sales = [Sale("entry", name, paid * model.cost("entry")) for name in names]

    def screen(self):
        return self.night.at(self.rng.choice(self.night.state["tables"]))

    def ids(self, names):
        return list(map(self.night.id, names))

    def step(self, action, **details):
        """Call it before changing the model."""
        self.history.append(deepcopy(self.model))
        self.screen().do(action, **details)

    def some(self, names, most):
        return self.rng.sample(names, self.rng.randint(1, min(most, len(names))))

    def sell(self):
        model, kind, paid = self.model, self.rng.choice([*PRICES]), self.rng.random() < 0.5
        new = [name for name in NAMES[:24] if name not in model.players]
        if (
            able := {"entry": new, "re-entry": model.out, "rebuy": model.players}.get(kind, model.left)
        ) and not model.deal:
            names = self.some(able, 2)
            if kind.endswith("entry"):
                self.step("enter", names=names, paid=paid)
            else:
                self.step("buy-chips", kind=kind, players=self.ids(names), paid=paid)
                model.forget([model.exits_of(name)[-1] for name in names if name in model.out])
            model.sales += [Sale(kind, name, paid * model.cost(kind)) for name in names]

    def remove(self):
        model, refunded = self.model, self.rng.random() < 0.5
        number = self.rng.choice([n for n, sale in enumerate(model.sales) if sale.stands])
        if model.deal or len(model.left) < 2 or len(model.players) < 3:
            return
        self.step("remove-purchase", purchase=number, refunded=refunded)
        sale = model.sales[number]
        going = [sale]
        if sale.kind.endswith("entry"):
            nth = sum(
                earlier.stands and earlier.name == sale.name and earlier.kind.endswith("entry")
                for earlier in model.sales[:number]
            )
            model.forget(model.exits_of(sale.name)[nth : nth + 1 if nth else None])
            for later in (s for s in model.sales[number + 1 :] if s.stands and s.name == sale.name):
                if sale.kind == later.kind == "re-entry":
                    break
                going.append(later)
        for each in going:
            each.stands, each.cash = False, 0 if refunded else each.cash
        for own in model.exits:
            own.by = [name for name in own.by if name in model.players]

    def knock_out(self):
        model, rng = self.model, self.rng
        if not model.is_running:
            return
        names = self.some(model.left, min(3, len(model.left) - 1))
        winners, last = [name for name in model.left if name not in names], model.exits[-1:]
        together = [own.name for own in model.exits if own.hand == last[0].hand]
        joins = bool(last) and not model.deal and not {*names} & {*together} and rng.random() < 0.2
        exits = [
            Exit(
                number,
                name,
                self.some(winners, 2)[: rng.randint(0, 4)],
                last[0].hand if joins else model.numbered + 1,
                rng.randint(1, 3),
            )
            for number, name in enumerate(names, model.numbered + 1)
        ]
        out = [{"player": self.night.id(own.name), "by": self.ids(own.by), "stack": str(own.stack)} for own in exits]
        self.step("knock-out", out=out, with_the_last=joins)
        model.exits, model.numbered = model.exits + exits, exits[-1].number

    def take_back(self):
        model = self.model
        if able := [
            own
            for own in model.exits
            if not model.deal
            or (own.name in model.deal and own.name in model.out and own is model.exits_of(own.name)[-1])
        ]:
            own = self.rng.choice(able)
            self.step("take-back-knock-out", knock_out=own.number)
            for sale in model.entries(own.name)[model.exits_of(own.name).index(own) + 1 :][:1]:
                sale.stands = False
            model.forget([own])

    def give_bounty(self):
        if self.model.exits:
            own = self.rng.choice(self.model.exits)
            by = [name for name in self.some(self.model.left, 2) if name != own.name]
            self.step("give-bounty", knock_out=own.number, by=self.ids(by))
            own.by = by

    def deal(self):
        model, view = self.model, self.night.tournament
        if model.deal:
            self.step("drop-deal")
            model.deal, model.left_to_win = None, 0
        elif model.is_running and len(model.left) < 7:
            stacks = {name: self.rng.randint(1, 4) * 1000 for name in model.left}
            left = self.rng.choice([0, view["most_to_leave"] // 2])
            typed = {self.night.id(name): str(stack) for name, stack in stacks.items()}
            self.step("make-deal", method=self.rng.choice(["icm", "chips"]), stacks=typed, left=str(left / 100))
            model.deal = {share["name"]: share["amount"] for share in self.night.tournament["deal"]["shares"]}
            model.deal_stacks, model.left_to_win = stacks, left
            assert sum(model.deal.values()) + left == sum(view["money"]["prizes"][: len(stacks)])

    def cancel(self):
        if self.rng.random() < 0.2:
            self.step("cancel-tournament")
            self.model.cancelled = True
            self.check()
            self.undo()

    def undo(self):
        for _ in range(min(len(self.history), self.rng.randint(1, 3))):
            screen = self.screen()
            screen.do("undo" if screen.state["undo"] == screen.tournament["undo"] else "undo-tournament")
            self.model = self.history.pop()

    def accept_advice(self):
        for _ in range(30):
            if not (advice := self.night.tournament["advice"]):
                break
            self.step("accept-advice", key=advice[0]["key"])
        if self.model.is_running:
            sizes = [len(seats) for seats in self.night.seats.values()]
            assert max(sizes) - min(sizes) <= 1
            assert len(sizes) == ceil(len(self.model.left) / self.seats)

    def play(self):
        """Goes on with a hand at one of its tables, and may leave it unfinished."""
        self.night.wait(self.rng.randint(0, 9))
        if not (numbers := [number for number, seats in self.night.seats.items() if len(seats) > 1]):
            return
        screen = self.night.at(self.rng.choice(numbers))
        with suppress(InputError):  # such as when nobody else there has chips
            if self.bets and (screen.hand["betting"] or {}).get("turn"):
                screen.bet("c")
                while self.rng.random() < 0.9 and screen.hand["id"] and screen.hand["betting"]["turn"]:
                    screen.bet("f")
            elif not self.bets:
                screen.tap_in("board", "As")
            if self.rng.random() < 0.7:
                screen.do("book")

    def meddle(self):
        """Any of these may be refused."""
        rng, screen, name = self.rng, self.screen(), self.rng.choice(self.model.players)
        player, seat = self.night.id(name), rng.randint(1, 10)
        action, details = rng.choice([
            ("leave", {"player": player}), ("arrive", {"name": name}), ("join", {"name": name, "seat": seat}),
            ("change-seat", {"player": player, "seat": seat}), ("sit-out", {"player": player, "out": True}),
            ("close-table", {}), ("open-table", {}), ("clear-seat", {"seat": seat}),
            ("replace", {"player": player, "name": "Zed"}), ("name-seat", {"name": name, "seat": seat}),
        ])  # fmt: skip
        with suppress(InputError):
            before = screen.state["undo"]
            screen.do(action, **details)
            if screen.referee.table.is_open and screen.state["undo"] not in (None, before) and rng.random() < 0.3:
                screen.do("undo")

    def settle(self):
        if unpaid := [line for line in self.night.ledger()["settlement"]["payments"] if not line["paid"]]:
            line = self.rng.choice(unpaid)
            self.night.do(
                "paid", plan=self.night.ledger()["settlement"]["plan"], parties=[line["payer"], line["payee"]]
            )
            self.paid_since.update({line["payer_name"]: line["amount"], line["payee_name"]: -line["amount"]})

    def check(self):
        view = self.night.tournament
        self.check_money(view, self.night.ledger())
        ranges = {} if self.model.cancelled else self.model.ranges()
        assert {own["name"]: (own["best"], own["worst"]) for own in view["finishes"]} == ranges
        count = len(self.model.players)
        assert [own["place"] for own in view["finishes"]] == list(range(count - len(ranges) + 1, count + 1))
        playing = self.model.left if self.model.is_running else []
        assert sorted(own["name"] for own in view["seats"]) == sorted(playing)
        for number, seats in self.night.seats.items():
            dealt_in = {seat.number: seat.name for seat in self.night.venue.table(number).seats() if seat.dealt_in}
            assert dealt_in == seats

    def check_money(self, view, ledger):
        model = self.model
        sales = [] if model.cancelled else [sale for sale in model.sales if sale.stands]
        won = Counter() if model.cancelled else model.winnings(view["money"]["prizes"])
        rows = {row["name"]: row for row in ledger["ledger"]}
        balances = Counter({own["name"]: own["amount"] for own in ledger["settlement"]["balances"]})
        assert model.cancelled or sum(view["money"]["prizes"]) == sum(PRICES[sale.kind] for sale in sales)
        assert balances.total() == 0
        for name in {sale.name for sale in model.sales} - set(model.left if model.is_running else ()):
            winnings = rows[name]["winnings"] if name in rows else 0
            assert abs(winnings - won[name]) <= len(model.exits) + 1
            cash = sum(sale.cash for sale in model.sales if sale.name == name) + self.paid_since[name]
            assert balances[name] == winnings + cash - sum(model.cost(sale.kind) for sale in sales if sale.name == name)
        if not model.is_running:
            fees = model.fee * sum(sale.kind.endswith("entry") for sale in sales)
            assert sum(row["winnings"] for row in rows.values()) + fees == sum(model.cost(sale.kind) for sale in sales)


STEPS = {
    Host.sell: 4, Host.remove: 1, Host.knock_out: 6, Host.take_back: 2, Host.give_bounty: 1, Host.deal: 1,
    Host.cancel: 1, Host.undo: 3, Host.accept_advice: 4, Host.play: 2, Host.meddle: 3, Host.settle: 1,
}  # fmt: skip


def run_tournament(seed, folder, monkeypatch, steps=40):
    rng = Random(seed)
    monkeypatch.setattr(tables, "shuffle", rng.shuffle)
    host = Host(rng, folder)
    for step in rng.choices([*STEPS], [*STEPS.values()], k=steps):
        step(host)
        host.check()
    while host.model.is_running:
        host.knock_out()
        host.accept_advice()
        host.check()
    before = host.night.state, host.night.ledger()
    host.night.restart()
    for now, then in zip((host.night.state, host.night.ledger()), before, strict=True):
        assert now | {"revision": 0} == then | {"revision": 0}
    host.night.venue.close()
    assert differences(folder) == []


@pytest.mark.parametrize("seed", [*range(1), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 20))])
def test_any_tournament(seed, tmp_path, monkeypatch):
    run_tournament(seed, tmp_path, monkeypatch)
