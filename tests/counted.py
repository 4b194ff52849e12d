"""A night of buy-ins whose bets the camera counts, with the camera's accounts written by the test."""

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.stakes import Posts, structure_for
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import SeenBet, SeenFold
from feltwatch_referee.storage.store import Origin
from tests.support import ChipNight, Night, as_sent


def account(hand, script, stacks=None):
    """Each word is one turn: f, c (check or call), or dollars to raise to. A ? after it makes it unsure."""
    seats = [seat.number for seat in hand.clockwise() if seat.dealt_in]
    structure = structure_for(hand.stakes, Posts(), hand.game, seats)
    betting = Betting(structure, list(map(str, seats)), [(stacks or {}).get(seat, 10**9) for seat in seats])
    bets = [SeenBet(0, seats[n], "post", blind, True, not betting.stacks[n]) for n, blind in enumerate(betting.posted)]
    bets = sorted((bet for bet in bets if bet.total), key=lambda bet: bet.total)
    for word in script.split():
        said = word.rstrip("?")
        action = {"f": "fold", "c": "call"}.get(said, "raise")
        betting.act(betting.actor, action, 100 * int(said) if action == "raise" else 0, any_raise=True)
        move = betting.moves[-1]
        bets.append(SeenBet(move.street, seats[move.player], move.action, move.total, said == word, move.all_in))
    return tuple(bets)


class CountedNight(ChipNight):
    """At 1/2. In the first hand of three, Ann has the small blind, Bob the big one, and Cy acts first."""

    def __init__(self, game="omaha", buy_ins=None, folder=None, **stakes):
        super().__init__(game, buy_ins, folder, **{"entered": "nothing", "counts_bets": True} | stakes)
        self.do("colours", values={"white": "1", "red": "5", "green": "25"})

    @classmethod
    def reopened(cls, folder):
        night = cls.__new__(cls)
        Night.__init__(night, folder)
        return night

    def camera(self, *events):
        table, origin = self.referee.table, Origin.fresh("camera")
        with table.changes.transaction():
            live = table.live or table.begin_hand(origin)
            dealt = ev.DealSeen(tuple(seat.number for seat in live.hand.seats.values() if seat.dealt_in))
            table.hands.append(live, [*[dealt] * (not live.hand.deal_seen), *events], origin)

    def see(self, script):
        """The camera gives this account of the hand so far, and sees its folds."""
        self.camera()
        table = self.referee.table
        bets = account(table.live.hand, script, table.estimated_stacks(table.live.hand))
        folds = tuple(SeenFold(bet.seat, bet.street) for bet in bets if bet.action == "fold")
        self.camera(ev.FoldsSeen(folds), ev.BetsSeen(bets))

    def sweep(self):
        self.camera(ev.HandClosed())

    def amending(self, hand):
        return as_sent(self.referee.snapshots.amending(hand))["hand"]

    @property
    def estimates(self):
        """Each stack in dollars, as text with a ? if it is not sure."""
        known = (row for row in self.state["ledger"] if row["estimate"])
        return {row["name"]: rough(row["estimate"]["amount"], not row["estimate"]["sure"]) for row in known}


def rough(amount, is_about):
    return f"{amount / 100:g}{'?' * is_about}"


def told(hand):
    """A hand's view's betting, such as "3 raise 6?, 1 fold"."""
    return ", ".join(
        f"{move['seat']} {move['action']}"
        + f" {rough(move['total'], move['is_about'])}" * (move["action"] not in ("fold", "check"))
        + " all in" * move["all_in"]
        for move in hand["betting"]["actions"]
    )


def pot(hand):
    return rough(hand["betting"]["pot"], hand["betting"]["is_about"])
