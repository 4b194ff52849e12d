"""Random nights of Hold'em, and every figure on each player's page against a separate count.

The count plays its own betting, builds its own pots, and ranks hands with phevaluator.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations, groupby
from random import Random

import pytest
from phevaluator import evaluate_cards

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import SeenFold
from feltwatch_referee.storage.store import Origin
from tests.counted import account
from tests.support import Night, as_sent

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
NIGHTS, HANDS = 8, 10


@dataclass
class Played:
    """One hand, in dollars, by name. `order` begins with the small blind."""

    order: list
    holes: dict
    board: list
    moves: list = field(default_factory=list)  # street, name, what they did and the total of a raise
    paid: Counter = field(default_factory=Counter)
    live: list = field(default_factory=list)
    street: int = 0  # on which the betting ended
    is_known: bool = True  # whether its bets are

    def pots(self):
        levels = sorted({self.paid[name] for name in self.live})
        for low, high in zip([0, *levels], levels, strict=False):
            amount = sum(min(paid, high) - min(paid, low) for paid in self.paid.values())
            yield amount, [name for name in self.live if self.paid[name] >= high]

    def best(self, names, board):
        ranks = {name: evaluate_cards(*board, *self.holes[name]) for name in names}
        return [name for name in names if ranks[name] == min(ranks.values())]

    def taken(self):
        taken = Counter()
        for amount, names in self.pots():
            winners = self.best(names, self.board)
            for place, name in enumerate(winners):
                taken[name] += amount // len(winners) + (place < amount % len(winners))
        return taken

    def equities(self, names):
        out = self.board[: self.street]
        unseen = set(DECK).difference(out, *(self.holes[name] for name in self.live))
        results = [self.best(names, [*out, *rest]) for rest in combinations(unseen, 5 - self.street)]
        return {name: sum(1 / len(best) for best in results if name in best) / len(results) for name in names}


def play(rng, order, stacks):
    """At 1/2. Nobody goes all in before the flop, since counting those boards one by one takes too long."""
    cards = rng.sample(DECK, len(DECK))
    hand = Played(order, {name: [cards.pop(), cards.pop()] for name in order}, cards[:5], live=list(order))

    def able():
        return [name for name in hand.live if hand.paid[name] < stacks[name]]

    hand.paid.update({order[0]: 1, order[1]: 2})
    for hand.street in (0, 3, 4, 5):
        before = Counter(hand.paid if hand.street else ())
        to_match, waiting = (0, able()) if hand.street else (2, order[2:] + order[:2])
        while waiting and len(hand.live) > 1:
            name, draw = waiting.pop(0), rng.random()
            own, most = hand.paid[name] - before[name], stacks[name] - before[name]
            if draw < 0.25 and (to_match < 18 if not hand.street else not to_match):
                to_match = 3 * to_match or (most if draw < 0.1 else min(most, 10))
                around = order[order.index(name) + 1 :] + order[: order.index(name)]
                waiting, did = [other for other in around if other in able()], "raise"
            else:
                did = "check" if own == to_match else "fold" if draw > 0.6 else "call"
            hand.moves.append((hand.street, name, did, to_match))
            if did == "fold":
                hand.live.remove(name)
            else:
                hand.paid[name] = before[name] + min(most, to_match)
        (top, _), (_, called) = hand.paid.most_common(2)
        if len(able()) < 2:
            hand.paid[top] = called
            break
    return hand


def enter(night, rng, stacks, by_camera):
    """Plays a hand and books it. Gives its id too."""
    table, origin = night.referee.table, Origin.fresh("camera" if by_camera else "dealer")
    with table.changes.transaction():
        live = table.begin_hand(origin)
        seats = {seat.name: seat for seat in live.hand.clockwise() if seat.dealt_in}
        hand = play(rng, list(seats), stacks)
        if by_camera:
            hand.is_known = rng.random() < 0.5
            words = [{"raise": str(total), "fold": "f"}.get(did, "c") for _, _, did, total in hand.moves]
            words[0] += "" if hand.is_known else "?"
            folds = [SeenFold(seats[name].number, street) for street, name, did, _ in hand.moves if did == "fold"]
            bets = account(live.hand, " ".join(words), {seats[name].number: 100 * stacks[name] for name in seats})
            dealt = tuple(seat.number for seat in seats.values())
            events = [ev.DealSeen(dealt), ev.FoldsSeen(tuple(folds)), ev.BetsSeen(bets)]
        else:
            events = [ev.Acted(seats[n].number, did, 100 * total * (did == "raise")) for _, n, did, total in hand.moves]
        shown = [(seats[name].place, card) for name in hand.live for card in hand.holes[name] if hand.live[1:]]
        board = [("board:1", card) for card in hand.board[: 5 if shown else hand.street]]
        events += [ev.CardPlaced(slot, *card) for slot, card in enumerate(board + shown, 1)]
        table.hands.append(live, [*events, ev.HandClosed()], origin)
    return live.row.id, hand


def play_a_night(night, rng, names, currency, by_camera):
    """Gives each name's result, and the hands that stand."""
    night.do("line-up", names=names, game="holdem")
    entered = "nothing" if by_camera else "actions"
    night.do("stakes", played_for="cash", entered=entered, counts_bets=by_camera, currency=currency)
    ids, stacks, results, hands = night.referee.venue.books.people.known_as, Counter(), Counter(), []
    for _ in range(HANDS):
        for name in (name for name in names if stacks[name] < 40):
            stacks[name] += (amount := rng.choice([40, 70, 100]))
            night.do("buy-in", players=[ids(name)], amount=str(amount), paid=True)
        id, hand = enter(night, rng, stacks, by_camera)
        if rng.random() < 0.1:
            night.do("void", id)
            continue
        if not hand.is_known and rng.random() < 0.4:
            night.do("accept-bets", id)
            hand.is_known = True
        for total in (stacks, results):
            total.update(hand.taken())
            total.subtract(hand.paid)
        hands.append(hand)
    night.do("cash-out", amounts={ids(name): str(stacks[name]) for name in names}, paid=True)
    return {name: results[name] for name in names}, hands


class Count:
    """What one person's page should say. `own` are the names that they played under."""

    def __init__(self, own, nights):
        self.rates, self.against = defaultdict(list), defaultdict(Counter)
        self.results, self.luck, self.all_ins, self.signs = defaultdict(list), defaultdict(Counter), Counter(), []
        for currency, results, hands in nights:
            for me in own & results.keys():
                self.results[currency].append(100 * results[me])
                self.signs.append((results[me] > 0) - (results[me] < 0))
                for other in results.keys() - {me}:
                    difference = results[me] - results[other]
                    self.against[other].update(nights=1, ahead=int(difference > 0), behind=int(difference < 0))
                for hand in hands:
                    self.count_play(me, hand)
                    self.count_money(me, hand, currency)

    def count_play(self, me, hand):
        first = [did for street, name, did, _ in hand.moves if (street, name) == (0, me)]
        saw_flop, taken = hand.street > 0 and "fold" not in first, hand.taken()
        self.rates["won-hand"].append(me in hand.best(hand.live, hand.board))
        self.rates["saw-flop"].append(saw_flop)
        if first and hand.is_known:
            self.rates["vpip"].append("call" in first or "raise" in first)
            self.rates["pfr"].append("raise" in first)
        if saw_flop:
            self.rates["went-to-showdown"].append(me in hand.live and len(hand.live) > 1)
        if me in hand.live and hand.live[1:]:
            winners = taken if hand.is_known else hand.best(hand.live, hand.board)
            self.rates["won-showdown"].append(me in winners)
            for other in set(hand.live) - {me}:
                mine, theirs = me in winners, other in winners
                self.against[other].update(
                    showdowns=1, showdowns_won=int(mine > theirs), showdowns_lost=int(mine < theirs)
                )

    def count_money(self, me, hand, currency):
        if not hand.is_known:
            return
        taken = hand.taken()
        net = {name: taken[name] - hand.paid[name] for name in hand.order}
        for other in (other for other in net if net[me] * net[other] < 0):
            amount = round(100 * net[me] * abs(net[other]) / sum(n for n in net.values() if n > 0))
            self.against[other].update({"pots": 1, currency: amount})
        if me in hand.live and hand.live[1:] and hand.street < 5:
            best = hand.best(hand.live, hand.board)
            self.all_ins.update(all_ins=1, won=(me in best) / len(best), expected=hand.equities(hand.live)[me])
            worth = sum(amount * hand.equities(names)[me] for amount, names in hand.pots() if me in names)
            self.luck[currency].update(all_ins=1, won=100 * taken[me], expected=100 * worth)


def check(view, count, called):
    assert {rate["statistic"]: (rate["times"], rate["hands"]) for rate in view["rates"]} == {
        statistic: (sum(did), len(did)) for statistic, did in count.rates.items()
    }
    assert {
        own["currency"]["code"]: (
            [step["values"][0] for step in own["steps"]],
            (own["average"], own["best"]["amount"], own["worst"]["amount"]),
        )
        for own in view["results"]
    } == {
        code: ([sum(own[: n + 1]) for n in range(len(own))], (sum(own) / len(own), max(own), min(own)))
        for code, own in count.results.items()
    }
    runs, streaks = [(sign, len(list(run))) for sign, run in groupby(count.signs)], view["streaks"]
    assert (streaks["nights"], streaks["won"]) == (len(count.signs), count.signs.count(1))
    assert [streaks[key] and streaks[key]["nights"] for key in ("longest_winning", "longest_losing", "current")] == [
        *(max((length for sign, length in runs if sign == wanted), default=None) for wanted in (1, -1)),
        runs[-1][1] if runs[-1][0] else None,
    ]
    luck = view["luck"] or {"money": []}
    assert {key: luck[key] for key in ("all_ins", "won", "expected") if key in luck} == pytest.approx(count.all_ins)
    assert {own.pop("currency")["code"]: own for own in luck["money"]} == {
        code: pytest.approx(own, abs=own["all_ins"] / 2 + 1e-6) for code, own in count.luck.items()
    }
    against = defaultdict(Counter)
    for name, record in count.against.items():
        against[called(name)].update(record)
    for row in view["opponents"]:
        name, money = row.pop("name"), {own["currency"]["code"]: own["amount"] for own in row.pop("money")}
        del row["player"]
        assert Counter(row | money) == against.pop(name)
    assert not against


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_every_figure_agrees_with_a_separate_count(seed, tmp_path):
    rng, night, nights = Random(seed), Night(tmp_path, "holdem", NAMES), {}
    for number in range(NIGHTS):
        names = ["Annie" if (name, number % 3) == ("Ann", 1) else name for name in rng.sample(NAMES, rng.randint(3, 5))]
        currency, day = rng.choice(["USD", "USD", "EUR"]), date(2025, 12, 5) + timedelta(weeks=3 * number % NIGHTS)
        nights[day] = (currency, *play_a_night(night, rng, names, currency, by_camera=number % 2 == 1))
        with night.referee.venue.changes.transaction():
            night.referee.venue.books.set_day(number + 1, day)
        night.do("close-session")
    ids = {name: night.referee.venue.books.people.known_as(name) for name in (*NAMES, "Annie")}
    night.do("merge", player=ids["Annie"], into=ids["Ann"])
    night.do("rename", player=ids["Bob"], name="Rob")

    def called(name):
        return {"Annie": "Ann", "Bob": "Rob"}.get(name, name)

    chosen = {year: [nights[day] for day in sorted(nights) if year in (None, day.year)] for year in (None, 2026)}
    counts = {
        (name, year): Count({own for own in ids if called(own) == called(name)}, chosen[year])
        for name in NAMES
        for year in chosen
    }
    assert sum(count.all_ins["all_ins"] for count in counts.values()) > 10
    for _ in range(3):  # as the hands were booked, then from their summaries, and then from the nights' stored sums
        for (name, year), count in counts.items():
            check(as_sent(night.referee.snapshots.player(ids[name], year)), count, called)
        for career in night.referee.snapshots.season().careers:
            showdowns = counts[next(name for name in NAMES if ids[name] == career.player), None].rates["won-showdown"]
            assert (career.showdowns_won, career.showdowns) == (sum(showdowns), len(showdowns))
        night.referee.venue.close()
        night = Night(tmp_path)
    night.referee.venue.close()
