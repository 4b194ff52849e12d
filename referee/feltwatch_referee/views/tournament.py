"""A tournament as the room sees it. A `player` is a person, as in the standings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.text import isolated, listing
from feltwatch_engine.tournament import results
from feltwatch_engine.tournament.proposal import colour_ups
from feltwatch_engine.tournament.seating import Move
from feltwatch_engine.tournament.state import DealMethod, Placement, Tournament
from feltwatch_engine.tournament_seats import whereabouts
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.venue.tournament.advice import Advice, AdviceKind, advice, needs_hand_for_hand
from feltwatch_referee.venue.tournament.tables import knows_the_blinds
from feltwatch_referee.venue.venue import Venue


@dataclass(frozen=True)
class LevelView:
    """A break has no `number`. The chips in `colour_up` leave play as this one begins."""

    number: int | None
    small_blind: int
    big_blind: int
    ante: int
    minutes: int
    is_break: bool
    colour_up: list[int]


@dataclass(frozen=True)
class ClockView:
    """It was `elapsed` seconds into `levels[index]` at the server's time `since`, which it has only while it runs.

    A page adds the time since then, and goes on through the levels. The last one never ends.
    """

    state: Literal["waiting", "running", "paused", "stopped"]
    index: int
    elapsed: float
    since: float | None


@dataclass(frozen=True)
class Contender:
    """A player who is left. Their `stack` is known if every bet is entered, and `bounty` is the one on their head."""

    player: int
    name: str
    table: int
    seat: int
    stack: int | None
    bounty: int | None
    knock_outs: int


@dataclass(frozen=True)
class FinishView:
    """No two have one `place`. Those who tie share the places from `best` to `worst`. `by` put them out."""

    player: int
    name: str
    place: int
    best: int
    worst: int
    prize: int | None
    bounties: int | None
    knock_outs: int
    by: list[str]


@dataclass(frozen=True)
class SeatGiven:
    """Where a player goes. They go `after_hand` of that number, if they are in one at another table."""

    player: int
    name: str
    table: int
    seat: int
    after_hand: int | None


@dataclass(frozen=True)
class MoveView(SeatGiven):
    """Unless it `is_sure`, the blinds at their table are not known, and whoever has the big blind next should go."""

    from_table: int
    from_seat: int
    is_sure: bool


@dataclass(frozen=True)
class AdviceView:
    """Something to do now. `table` is the one to break, or the final one, and `chips` are the values to colour up."""

    key: str
    kind: AdviceKind
    text: str
    table: int | None
    moves: list[MoveView]
    chips: list[int]


@dataclass(frozen=True)
class DealShare:
    player: int
    name: str
    stack: int
    amount: int | None


@dataclass(frozen=True)
class DealView:
    method: DealMethod
    shares: list[DealShare]
    left: int | None


@dataclass(frozen=True)
class PrizeMoney:
    """The `pool`, its `prizes` from first place down, and the parts of what an entry costs."""

    currency: Currency
    pool: int
    prizes: list[int]
    entry: int
    fee: int
    bounty: int
    progressive: bool


@dataclass(frozen=True)
class PublicTournament:
    """`players` counts people, and `entries` their re-entries too. `finishes` are from the best that is decided.

    While it `is_selling`, there is still time for late entries, re-entries, rebuys and add-ons. `moved` has the seats
    last given out. Where money is not shown there is no `money`, and every other amount of it is None.
    """

    name: str
    status: Literal["running", "finished", "cancelled"]
    clock: ClockView
    levels: list[LevelView]
    big_blind_ante: bool
    entry_ends: int
    is_selling: bool
    players: int
    entries: int
    rebuys: int
    add_ons: int
    left: int
    places_paid: int
    starting_stack: int
    chips_in_play: int
    average_stack: int
    tables: list[int]
    seats: list[Contender]
    moved: list[SeatGiven]
    advice: list[AdviceView]
    on_the_bubble: bool
    hand_for_hand: bool
    finishes: list[FinishView]
    deal: DealView | None
    money: PrizeMoney | None


def _clock(tournament: Tournament, now: float) -> ClockView:
    if not tournament.is_running:
        stopped = tournament.clock_at(now)
        return ClockView("stopped", stopped.index, stopped.elapsed, None)
    if (clock := tournament.clock).since is not None:
        return ClockView("running", clock.index, clock.elapsed, clock.since)
    clock = tournament.clock_at(now)
    return ClockView("paused" if clock.is_started else "waiting", clock.index, clock.elapsed, None)


def _levels(tournament: Tournament) -> Iterator[LevelView]:
    rules = tournament.rules
    going = colour_ups(rules.levels, rules.chips)
    for index, level in enumerate(rules.levels):
        yield LevelView(
            None if level.is_break else rules.number_of(index), **vars(level), colour_up=going.get(index, [])
        )


def _seat_given(venue: Venue, given: Placement) -> SeatGiven:
    people, (live, _) = venue.books.people, venue.hands.playing_in(given.player) or (None, None)
    after_hand = live.row.number if live and live.row.table != given.table else None
    return SeatGiven(people.person(given.player), people.name(given.player), given.table, given.seat, after_hand)


def _move(venue: Venue, move: Move) -> MoveView:
    is_sure = knows_the_blinds(venue.table(move.table))
    return MoveView(**vars(_seat_given(venue, move.to)), from_table=move.table, from_seat=move.seat, is_sure=is_sure)


def _sentence_for(move: MoveView) -> str:
    if not move.is_sure:
        return f"Whoever has the big blind next at table {move.from_table} moves to table {move.table}."
    return f"{move.name} moves to table {move.table}, seat {move.seat}{', after this hand' * bool(move.after_hand)}."


def _advice(venue: Venue, given: Advice) -> AdviceView:
    moves, chips = [_move(venue, move) for move in given.moves], listing([f"{chip:,}s" for chip in given.chips])
    text = {
        "final-table": f"Draw seats for the final table, at table {given.table}.",
        "break-table": f"Break table {given.table}, and draw new seats for its players.",
        "balance": " ".join(map(_sentence_for, moves)),
        "hand-for-hand": "It is the bubble: play hand for hand.",
        "colour-up": f"Colour up the {chips}. Nobody is put out by the rounding.",
    }
    return AdviceView(given.key, given.kind, isolated(text[given.kind]), given.table, moves, list(given.chips))


def _contenders(ledger: Ledger, tournament: Tournament, heads: dict[int, int], made: Counter[int]) -> list[Contender]:
    places, people, keeps_stacks = whereabouts(ledger.session), ledger.people, tournament.rules.entered == "actions"
    return [
        Contender(
            people.person(player),
            people.name(player),
            *places[player],
            stack=ledger.tournament_stack(player) if keeps_stacks else None,
            bounty=heads[player],
            knock_outs=made[player],
        )
        for player in sorted(tournament.playing, key=places.__getitem__)
    ]


def _finishes(ledger: Ledger, tournament: Tournament, won: Counter[int], made: Counter[int]) -> Iterator[FinishView]:
    people, by = ledger.people, {out.player: out.by for out in tournament.knock_outs}
    for finish in results.finishes(tournament):
        own, takers = finish.player, () if finish.player in tournament.left else by[finish.player]
        place = (finish.place, finish.best, finish.worst, finish.prize)
        yield FinishView(people.person(own), people.name(own), *place, won[own], made[own], [*map(people.name, takers)])


def _deal(ledger: Ledger, tournament: Tournament) -> DealView | None:
    if (deal := tournament.deal) is None:
        return None
    people, by_stack = ledger.people, sorted(deal.stacks, key=lambda player: -deal.stacks[player])
    shares = [DealShare(people.person(own), people.name(own), deal.stacks[own], deal.shares[own]) for own in by_stack]
    return DealView(deal.method, shares, deal.left)


def _chips_in_play(tournament: Tournament, seats: Sequence[Contender]) -> int:
    stacks = [seat.stack for seat in seats if seat.stack is not None]
    return sum(stacks) if stacks else tournament.chips_sold


def public_tournament(venue: Venue, ledger: Ledger, tournament: Tournament) -> PublicTournament:
    """`ledger` is that of the tournament's night."""
    rules, now, is_running = tournament.rules, venue.books.now(), tournament.is_running
    bounties, made = results.bounties(tournament), results.knock_outs_by_player(tournament)
    seats, prizes = _contenders(ledger, tournament, bounties.heads, made), list(results.prizes_of(tournament))
    chips, places = _chips_in_play(tournament, seats), whereabouts(ledger.session)
    moved = [to for to in tournament.moved if is_running and places.get(to.player) == (to.table, to.seat)]
    costs = (rules.entry, rules.fee, rules.bounty, rules.progressive)
    return PublicTournament(
        name=rules.name,
        status="running" if is_running else "finished" if tournament.is_finished else "cancelled",
        clock=_clock(tournament, now),
        levels=list(_levels(tournament)),
        big_blind_ante=rules.big_blind_ante,
        entry_ends=rules.entry_ends,
        is_selling=is_running and tournament.is_selling(now),
        players=len(tournament.entries),
        entries=tournament.entries.total(),
        rebuys=tournament.times_bought("rebuy"),
        add_ons=tournament.times_bought("add-on"),
        left=len(tournament.left),
        places_paid=len(prizes),
        starting_stack=rules.stack,
        chips_in_play=chips,
        average_stack=round(chips / len(tournament.left)),
        tables=list(tournament.tables) if is_running else [],
        seats=seats,
        moved=[_seat_given(venue, to) for to in sorted(moved, key=lambda to: (to.table, to.seat))],
        advice=[_advice(venue, given) for given in advice(venue, tournament)] if is_running else [],
        on_the_bubble=results.is_on_the_bubble(tournament),
        hand_for_hand=tournament.hand_for_hand and needs_hand_for_hand(tournament),
        finishes=list(_finishes(ledger, tournament, bounties.won, made)),
        deal=_deal(ledger, tournament),
        money=PrizeMoney(ledger.session.stakes.currency, results.prize_pool(tournament), prizes, *costs),
    )


def without_prizes(view: PublicTournament) -> PublicTournament:
    """With no amount of money. Chips are not money, so they stay."""
    deal = view.deal
    return replace(
        view,
        seats=[replace(seat, bounty=None) for seat in view.seats],
        finishes=[replace(finish, prize=None, bounties=None) for finish in view.finishes],
        deal=DealView(deal.method, [replace(share, amount=None) for share in deal.shares], None) if deal else None,
        money=None,
    )


def running_late(view: PublicTournament, seconds: float) -> PublicTournament:
    """With a clock that reads now as the true one did so many seconds ago."""
    since = view.clock.since
    return view if since is None else replace(view, clock=replace(view.clock, since=since + seconds))
