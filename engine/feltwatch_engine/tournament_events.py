"""What can happen in a tournament. Each request is one event, which holds the outcome of any draw."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from feltwatch_engine.errors import InputError
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import NameOf, SessionEvent
from feltwatch_engine.text import short_name
from feltwatch_engine.tournament.clock import Clock
from feltwatch_engine.tournament.rules import ENTRIES, Rules
from feltwatch_engine.tournament.state import Count, Deal, KnockOut, Loser, Placement, Purchase, Tournament
from feltwatch_engine.tournament.steps import Step
from feltwatch_engine.tournament_seats import reseated, whereabouts


def _latest(session: Session) -> Tournament:
    if session.tournament is None:
        raise InputError("there is no tournament tonight")
    return session.tournament


def _with_latest(session: Session, tournament: Tournament) -> Session:
    return replace(session, tournaments=(*session.tournaments[:-1], tournament))


def step_label(step: Step, name_of: NameOf) -> str:
    return step.undo.format(name=step.player and short_name(name_of(step.player)))


@dataclass(frozen=True)
class TournamentEvent(SessionEvent, kind=None, undo=None):
    """A step that the tournament's own Undo can take back. It gives out any `seats` that it has."""

    request: str = field(default="", kw_only=True)
    seats: tuple[Placement, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def change(self, tournament: Tournament, session: Session) -> Tournament:
        """The tournament after the event."""

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        """What Undo calls it, and the player whose name that takes. It is given the tournament as it was before."""
        return self.undo or "", getattr(self, "player", None)

    def begin(self, session: Session) -> Session:
        return session

    def apply(self, session: Session) -> Session:
        was = _latest(begun := self.begin(session))
        now = self.change(was, session)
        if self.seats:
            tables = {*now.tables, *(given.table for given in self.seats)}
            now = replace(now, tables=tuple(sorted(tables)), tables_used=now.tables_used | tables, moved=self.seats)
        after = reseated(session, _with_latest(begun, now), {to.player: (to.table, to.seat) for to in self.seats})
        old, new = whereabouts(session), whereabouts(after)
        moved = {player: (old.get(player), place) for player, place in new.items() if old.get(player) != place}
        step = Step(self.request, *self.wording(was), session.tournaments, now.clock, moved)
        return replace(after, tournament_steps=(*session.tournament_steps, step))


@dataclass(frozen=True)
class TournamentStarted(TournamentEvent, kind="tournament-started/1", undo="the tournament's start"):
    """Its hands will have ids above `after_hand`."""

    rules: Rules
    entries: tuple[Purchase, ...]
    time: float
    after_hand: int

    def begin(self, session: Session) -> Session:
        return replace(session, tournaments=(*session.tournaments, Tournament(self.rules, self.time, self.after_hand)))

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, purchases=self.entries)


@dataclass(frozen=True)
class TournamentRulesChanged(TournamentEvent, kind="tournament-rules-changed/1", undo="the tournament's rules"):
    """The `clock` is set afresh, so that changing the length of a level that is over does not move it."""

    rules: Rules
    clock: Clock

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, rules=self.rules, clock=self.clock)


@dataclass(frozen=True)
class ClockSet(TournamentEvent, kind="clock-set/1", undo="moving the clock"):
    """The host has started, paused, resumed or moved the clock."""

    clock: Clock

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, clock=self.clock)

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        if (self.clock.since is None) == (tournament.clock.since is None):
            return super().wording(tournament)
        return "pausing the clock" if self.clock.since is None else "starting the clock", None


@dataclass(frozen=True)
class ClockStartedByHand(SessionEvent, kind="clock-started-by-hand/1", undo=None):
    """The first hand was dealt while the clock was waiting."""

    time: float

    def apply(self, session: Session) -> Session:
        tournament = _latest(session)
        return _with_latest(session, replace(tournament, clock=tournament.clock.running_from(self.time)))


def _without(tournament: Tournament, knock_outs: Sequence[KnockOut | None], purchases: Sequence[int]) -> Tournament:
    struck = tuple(replace(p, struck=True) if n in purchases else p for n, p in enumerate(tournament.purchases))
    kept = tuple(out for out in tournament.knock_outs if out not in knock_outs)
    return replace(tournament, knock_outs=kept, purchases=struck)


def _entries_of(tournament: Tournament, player: int) -> list[int]:
    """The numbers of the purchases that put them in. Their first knock-out ended the first of those, and so on."""
    return [n for n, p in enumerate(tournament.purchases) if p.player == player and p.kind in ENTRIES and not p.struck]


@dataclass(frozen=True)
class ChipsSold(TournamentEvent, kind="chips-sold/1", undo="{name}'s entry"):
    """Late entries, re-entries, rebuys or add-ons. A rebuy takes back the knock-out of a player who is out."""

    purchases: tuple[Purchase, ...]

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        back = [p.player for p in self.purchases if p.kind == "rebuy" and p.player not in tournament.left]
        tournament = _without(tournament, [*map(tournament.last_knock_out_of, back)], ())
        return replace(tournament, purchases=(*tournament.purchases, *self.purchases))

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        first, *others = self.purchases
        several = "the entries" if first.kind in ENTRIES else f"the {first.kind}s"
        return several if others else f"{{name}}'s {first.kind}", first.player


@dataclass(frozen=True)
class PurchaseCashChanged(TournamentEvent, kind="purchase-cash-changed/1", undo="the changed cash"):
    """A correction to what was handed over. Purchases are numbered from 0 within the tournament."""

    purchase: int
    cash: int

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        changed = (replace(p, cash=self.cash) if n == self.purchase else p for n, p in enumerate(tournament.purchases))
        return replace(tournament, purchases=tuple(changed))


@dataclass(frozen=True)
class PurchaseRemoved(TournamentEvent, kind="purchase-removed/1", undo="the removal"):
    """One that was made by mistake is struck out. Its cash stays as a credit, unless it was `refunded`.

    A re-entry takes with it the rebuys, add-ons and knock-out that followed it. An entry takes all of the player's.
    """

    purchase: int
    refunded: bool

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        purchases, removed = tournament.purchases, tournament.purchases[self.purchase]
        entries, numbers = _entries_of(tournament, removed.player), [self.purchase]
        outs = [out for out in tournament.knock_outs if out.player == removed.player and removed.kind in ENTRIES]
        if removed.kind in ENTRIES:
            later = [n for n in entries if n > self.purchase and removed.kind == "re-entry"]
            following = range(self.purchase, min(later, default=len(purchases)))
            numbers = [n for n in following if purchases[n].player == removed.player and not purchases[n].struck]
        if removed.kind == "re-entry":
            outs = outs[entries.index(self.purchase) :][:1]
        tournament = _without(tournament, outs, numbers)
        refunded = numbers if self.refunded else []
        entered = tournament.entries
        return replace(
            tournament,
            purchases=tuple(replace(p, cash=0) if n in refunded else p for n, p in enumerate(tournament.purchases)),
            knock_outs=tuple(replace(k, by=tuple(p for p in k.by if p in entered)) for k in tournament.knock_outs),
        )

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        removed = tournament.purchases[self.purchase]
        return "removing {name}" if removed.kind == "entry" else f"removing the {removed.kind}", removed.player


@dataclass(frozen=True)
class PlayersKnockedOut(TournamentEvent, kind="players-knocked-out/1", undo="putting {name} out"):
    """They went out in one hand, and are listed from the largest stack if the stacks are not known.

    With a `group`, they went out together with those who are already in it. Otherwise they place below any who went out
    in a later hand at their table, whichever was entered first.
    """

    losers: tuple[Loser, ...]
    time: float
    hand: int | None = None
    group: int | None = None
    is_automatic: bool = False

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        first, places = tournament.knock_outs_made + 1, whereabouts(session)
        players = {loser.player for loser in self.losers}
        later = () if self.group else tournament.out_since(self.hand, places.get(self.losers[0].player, (0, 0))[0])
        later = () if any(out.player in players for out in later) else later
        earlier = (replace(out, group=out.group + 1) if out in later else out for out in tournament.knock_outs)
        group, how = self.group or (later[0].group if later else first), (self.time, self.hand, self.is_automatic)
        ranks = accumulate((not loser.ties for loser in self.losers[1:]), initial=0)
        added = [
            KnockOut(first + n, loser.player, loser.by, loser.stack, group, rank, *how, places.get(loser.player))
            for n, (loser, rank) in enumerate(zip(self.losers, ranks, strict=True))
        ]
        knock_outs = tuple(sorted((*earlier, *added), key=lambda out: out.group))
        return replace(tournament, knock_outs=knock_outs, knock_outs_made=added[-1].number, moved=())

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        return "the knock-outs" if self.losers[1:] else self.undo or "", self.losers[0].player


@dataclass(frozen=True)
class KnockOutTakenBack(TournamentEvent, kind="knock-out-taken-back/1", undo="{name}'s return"):
    """If the player has re-entered since, that re-entry is struck out."""

    knock_out: int
    player: int

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        own = [out for out in tournament.knock_outs if out.player == self.player]
        nth = [out.number for out in own].index(self.knock_out)
        return _without(tournament, [own[nth]], _entries_of(tournament, self.player)[nth + 1 :][:1])


@dataclass(frozen=True)
class KnockOutDeclined(TournamentEvent, kind="knock-out-declined/1", undo="keeping {name} in"):
    """The host has said that players who seemed to be out are not. `hands` has the id of the one that each survived."""

    hands: dict[int, int]

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, still_in=tournament.still_in | self.hands)

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        return "keeping them in" if len(self.hands) > 1 else self.undo or "", next(iter(self.hands))


@dataclass(frozen=True)
class BountyGiven(TournamentEvent, kind="bounty-given/1", undo="who put {name} out"):
    """The host has said who put a player out, in place of whoever was said before."""

    knock_out: int
    player: int
    by: tuple[int, ...]

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        changed = (replace(out, by=self.by) if out.number == self.knock_out else out for out in tournament.knock_outs)
        return replace(tournament, knock_outs=tuple(changed))


@dataclass(frozen=True)
class PlayersMoved(TournamentEvent, kind="players-moved/1", undo="moving {name}"):
    """Players change tables, and any tables that are `broken` are no longer the tournament's."""

    broken: tuple[int, ...] = ()

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, tables=tuple(table for table in tournament.tables if table not in self.broken))

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        if self.broken:
            is_final = len(self.broken) + 1 == len(tournament.tables)
            return "the final table" if is_final else f"breaking table {self.broken[0]}", None
        return "the moves" if self.seats[1:] else self.undo or "", self.seats[0].player


@dataclass(frozen=True)
class ChipsColouredUp(TournamentEvent, kind="chips-coloured-up/1", undo="the colour-up"):
    values: tuple[int, ...]

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, coloured_up=tournament.coloured_up.union(self.values))


@dataclass(frozen=True)
class HandForHandBegun(TournamentEvent, kind="hand-for-hand-begun/1", undo="hand for hand"):
    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, hand_for_hand=True)


@dataclass(frozen=True)
class TournamentStackCounted(TournamentEvent, kind="tournament-stack-counted/1", undo="{name}'s count"):
    player: int
    chips: int
    after_hand: int

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        count = Count(self.chips, self.after_hand, len(tournament.purchases))
        return replace(tournament, counts=tournament.counts | {self.player: count})


@dataclass(frozen=True)
class DealAgreed(TournamentEvent, kind="deal-agreed/1", undo="the deal"):
    """With no `deal`, the one that was agreed is dropped."""

    deal: Deal | None

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, deal=self.deal)

    def wording(self, tournament: Tournament) -> tuple[str, int | None]:
        return super().wording(tournament) if self.deal else ("dropping the deal", None)


@dataclass(frozen=True)
class TournamentCancelled(TournamentEvent, kind="tournament-cancelled/1", undo="the cancellation"):
    """Nobody wins or owes anything for it. Cash that was handed over is due back."""

    time: float

    def change(self, tournament: Tournament, session: Session) -> Tournament:
        return replace(tournament, cancelled=self.time)


@dataclass(frozen=True)
class TournamentStepUndone(SessionEvent, kind="tournament-step-undone/1", undo=None):
    """Takes back the latest step, which was that `request`.

    It is an event in its own right, and the step is still replayed, so whatever was done at the tables in between
    still fits.
    """

    request: str

    def apply(self, session: Session) -> Session:
        if not session.tournament_steps or (step := session.tournament_steps[-1]).request != self.request:
            raise InputError("that is not the tournament's last change")
        undone = replace(session, tournaments=step.before, tournament_steps=session.tournament_steps[:-1])
        clock, restored = _latest(session).clock, undone.tournament
        if restored and len(step.before) == len(session.tournaments) and clock != step.clock and clock.since:
            undone = ClockStartedByHand(clock.since).apply(undone)  # as a hand has done since that step
        places, playing = whereabouts(session), {*_latest(session).playing, *(restored.playing if restored else ())}
        back = {p: before for p, (before, after) in step.moved.items() if p in playing or places.get(p) == after}
        return reseated(session, undone, back)
