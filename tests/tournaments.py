"""A night with a tournament, for tests."""

from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue
from tests.support import Night

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max", "Nan", "Oz", "Pam"]
NAMES += [f"Player {number}" for number in range(len(NAMES) + 1, 121)]
START = 1_800_000_000.0


def level(small, big, ante=0, minutes=20):
    return {"small_blind": str(small), "big_blind": str(big), "ante": str(ante), "minutes": minutes}


BREAK = {"minutes": 10, "is_break": True}
LEVELS = [level(25, 50), level(50, 100), BREAK, level(100, 200, 200), level(200, 400, 400), level(500, 1000, 1000)]
RULES = {
    "name": "Friday",
    "entry": "20",
    "stack": "5000",
    "levels": LEVELS,
    "entry_ends": 2,
    "chips": ["25", "100", "500", "1000"],
}


class TournamentNight(Night):
    """A $20 tournament of Hold'em, with everyone paid up. Keywords change its rules, and `players=0` starts none.

    Its time stands still but for `wait`. `at(2)` is the same night from table 2's screen.
    """

    def __init__(self, players=6, folder=None, game="holdem", paid=True, stakes=None, **rules):
        self.folder, self.time, self.rules = folder, [START], RULES | rules
        self._open()
        if players:
            names = NAMES[:players] if isinstance(players, int) else players
            self.do("start-night", stakes={"do": "stakes", **(stakes or {})}, game=game, names=names, paid=paid,
                    tournament={"rules": self.rules})  # fmt: skip

    def _open(self):
        self.venue = Venue(self.folder)
        self.venue.books.now = lambda: self.time[0]
        self.venue.changes.publish()
        self.referee = Referee(self.venue)
        self._referees = {1: self.referee}

    def restart(self):
        self.venue.close()
        self._open()

    def at(self, table):
        other = object.__new__(type(self))
        self._referees[table] = self._referees.get(table) or Referee(self.venue, table)
        vars(other).update(vars(self), referee=self._referees[table])
        return other

    def wait(self, minutes):
        self.time[0] += 60 * minutes
        self.venue.notice_a_new_level()

    def id(self, name):
        return self.venue.books.people.known_as(name)

    @property
    def tournament(self):
        return self.state["tournament"]

    @property
    def seats(self):
        """The names of those who are left, by table and then by seat."""
        view = self.tournament
        return {n: {own["seat"]: own["name"] for own in view["seats"] if own["table"] == n} for n in view["tables"]}

    @property
    def places(self):
        return {finish["name"]: finish["place"] for finish in self.tournament["finishes"]}

    @property
    def prizes(self):
        """In dollars, of those who have finished in the money."""
        return {finish["name"]: finish["prize"] / 100 for finish in self.tournament["finishes"] if finish["prize"]}

    @property
    def advice(self):
        return [given["kind"] for given in self.tournament["advice"]]

    def knock_out(self, *names, by=(), stacks=None, **details):
        """All in one hand. `by` is a name, or several."""
        takers = [self.id(name) for name in ([by] if isinstance(by, str) else by)]
        typed = map(str, stacks or [""] * len(names))
        out = [{"player": self.id(name), "by": takers, "stack": own} for name, own in zip(names, typed, strict=True)]
        self.do("knock-out", out=out, **details)

    def buy(self, kind, *names, paid=True, **details):
        self.do("buy-chips", kind=kind, players=[self.id(name) for name in names], paid=paid, **details)

    def accept_advice(self):
        """Until there is none."""
        while advice := self.tournament["advice"]:
            self.do("accept-advice", key=advice[0]["key"])

    def deal(self, method="icm", left="", **stacks):
        typed = {self.id(name): str(stack) for name, stack in stacks.items()}
        self.do("make-deal", method=method, stacks=typed, left=left)
