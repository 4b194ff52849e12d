"""Follows one hand: says what its sightings show, as far as that is sure, and offers the rest as a question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf

from feltwatch_engine.games import RIVER
from feltwatch_engine.hand.values import BOARD, BOARDS, Explanation, Laid, SeenFold, seat_place
from feltwatch_referee.following.boundary import (
    Boundary,
    begins_alike,
    is_still_changing,
    later_rounds,
    next_deal_cost,
    next_hand_starts,
    over_cost,
    second_flop,
)
from feltwatch_referee.following.button import button_costs
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import LIKELY, PLAINLY, SURE
from feltwatch_referee.following.deal import first_cards_up
from feltwatch_referee.following.exposure import BEFORE_THE_SWEEP
from feltwatch_referee.following.geometry import AT_ONCE
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.rounds import DEAL_PAUSE, find_rounds
from feltwatch_referee.following.search import (
    best_for_each,
    has_sure_winners,
    probabilities,
    result_costs,
    search,
    state_costs,
)
from feltwatch_referee.following.tracks import Track, find_tracks
from feltwatch_vision.sightings import Sightings

SETTLES_IN = 6.0  # seconds after the last change, by which no cost is still growing
_FRESH = 2.5  # seconds for which a new card is no cause for a question
_TO_GO_PUBLIC = 1.5  # in cost: by how much a hand must be likelier tabled than not, before viewers see it
_MOST_OFFERED = 4  # explanations in one question


@dataclass(frozen=True)
class Estimate:
    """What the camera makes of a hand. With `rivals`, the dealer must choose.

    `dealt` are the seats that have cards, of which some were `seen` to get them. Once the whole deal is over, they are
    the `line_up`, and there may be a `button`. The hand is over if it has a `boundary`.
    """

    explanation: Explanation
    rivals: tuple[Explanation, ...] = ()
    dealt: tuple[int, ...] = ()
    seen: tuple[int, ...] = ()
    line_up: bool = False
    button: int | None = None
    boundary: Boundary | None = None
    kept_in_sight: dict[int, bool] = field(default_factory=dict)
    was_played: bool = False  # whether it is over, and may have been more than a misdeal

    @property
    def has_begun(self) -> bool:
        return bool(self.dealt or self.explanation.cards)

    @property
    def sightings(self) -> set[int]:
        """Those of the cards that are on a board or in a hand."""
        return {number for held in self.explanation.cards.values() for laid in held for number in laid.sightings}

    def only_the_board(self) -> "Estimate":
        cards = {place: laid for place, laid in self.explanation.cards.items() if place in BOARDS}
        return Estimate(Explanation(cards, shared=self.explanation.shared), boundary=self.boundary)


def _laid(card: Track, street: int, given: dict[Track, Track], chosen: Hypothesis, lifted: bool = False) -> Laid:
    old = given.get(card)
    before = _laid(old, chosen.play.board.size_at(old.first.since), given, chosen) if old else None
    guesses = () if card.name else card.last.guesses
    return Laid(card.name, guesses, tuple(seen.id for seen in card.sightings), street, before, lifted)


def _explanation(chosen: Hypothesis, folded: dict[int, float]) -> Explanation:
    """`folded` has the time of each fold that is to be shown."""
    board, early = chosen.play.board, chosen.play.constraints.game.early
    played = (board.cards[: board.size_at(chosen.won) or early] if chosen.last_live else board.cards) or board.early
    cards = {BOARD: tuple(_laid(card, n, board.replaced, chosen) for n, card in enumerate(played))}
    for place, run in zip(BOARDS[1:], board.others if chosen.last_live is None else (), strict=False):
        cards[place] = tuple(_laid(card, len(played), {}, chosen) for card in run.cards)
    for seat, hand in sorted(chosen.tabled.items()):
        streets = (board.size_at(max(card.first.since, hand.up)) for card in hand.cards)
        laid = (_laid(c, n, hand.swaps, chosen, c is hand.lifted) for c, n in zip(hand.cards, streets, strict=True))
        cards[seat_place(seat)] = tuple(laid)
    showdown = min((hand.up for hand in chosen.tabled.values()), default=inf)
    folds = tuple(
        SeenFold(seat, board.size_at(time) if time < showdown or board.size_at(showdown) < RIVER else None)
        for seat, time in sorted(folded.items(), key=lambda fold: (fold[1], fold[0]))
    )
    cards = {place: held for place, held in cards.items() if held}
    return Explanation(cards, folds, board.shared if BOARDS[1] in cards else None)


def _all_folds(chosen: Hypothesis) -> dict[int, float]:
    return {seat: chosen.fates[seat][0].time for seat in chosen.seats("folded")}


def _has_a_winner(hypothesis: Hypothesis) -> bool:
    return isinstance(hypothesis.result, frozenset)


def _extra_board(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The ways to explain a row beside the board that the dealer has not announced, if there is one."""
    best, boards = hypotheses[0], hypotheses[0].play.constraints.boards
    doubled = next((h for h in hypotheses if len(h.play.board.others) >= boards and h.last_live is None), None)
    if doubled is None:
        return []
    cards = set(doubled.play.board.others[-1].cards)
    tossed = [h for h in hypotheses if any(hand.regular and cards <= set(hand.cards) for hand in h.tabled.values())]
    if doubled is not best and best not in tossed:
        return []
    return [doubled, *tossed[:1], doubled._replace(play=doubled.play.with_boards(boards))]


def _rivals(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The best for each winner, if they differ in the cards that are up. Otherwise the question is only who won."""
    winning = [h for h in best_for_each(hypotheses, lambda h: h.result).values() if _has_a_winner(h)][:_MOST_OFFERED]
    is_about_cards = _has_a_winner(hypotheses[0]) and any(len(h.tabled) > 1 for h in winning)
    return winning if len(winning) > 1 and is_about_cards else []


def _without_a_winner(hypotheses: Sequence[Hypothesis], is_over: bool) -> Hypothesis:
    """What to show of a hand whose winner is not sure. Hands that are on screen stay while they lie there."""
    best, log, on_screen = hypotheses[0], hypotheses[0].play.log, hypotheses[0].play.constraints.on_screen
    open_ = [h for h in hypotheses if h.result is None and (not is_over or h.tabled.keys() >= best.tabled.keys())]
    open_.sort(key=lambda h: h.cost + _TO_GO_PUBLIC * len(h.tabled.keys() - on_screen) * (not is_over))
    alike = [h for h in open_ if h.play.board.cards == best.play.board.cards]
    steady = (h for h in alike if on_screen <= {seat for seat, hand in h.tabled.items() if hand.down >= log.now})
    return next(chain(() if is_over else steady, alike, () if best.last_live else open_), best)


def _seats(chosen: Hypothesis, hypotheses: Sequence[Hypothesis]) -> tuple[set[int], dict[int, float]]:
    """Who is shown as dealt in and as folded, while no winner is announced. At least two are left in."""
    dealt, folded, announced = set[int](), dict[int, float](), chosen.play.constraints.folded
    for seat, (fate, *_) in chosen.fates.items():
        chances = probabilities(state_costs(hypotheses, seat))
        if fate.state in ("live", "tabled") or chances.get("out", 0) < 0.5:
            dealt.add(seat)
        gone = chances.get("folded", 0) + chances.get("out", 0)
        # A showdown waits for whoever the chosen hypothesis has as live.
        is_awaited = fate.state == "tabled" or (fate.state == "live" and len(chosen.tabled) > 1)
        times = [way.time for h in (chosen, *hypotheses) for way in h.fates[seat] if way.state == "folded"][:1]
        if times and seat in dealt and not is_awaited and gone >= (0.5 if seat in announced else SURE):
            folded[seat] = times[0]
    for seat in sorted(folded, key=lambda seat: (seat not in announced, folded[seat]), reverse=True):
        if len(dealt - folded.keys()) < 2:
            del folded[seat]
    return dealt, folded


def _vanished(best: Hypothesis) -> list[int]:
    """The hands that left their places at a showdown and went neither face up nor to the muck, though others did.

    One may have been held up to be shown, so it is asked about, unless the pot went to a hand that was tabled.
    """
    play = best.play
    if len(best.tabled) < 2 or best.paid or not play.deal.muck or not play.constraints.game.may_fold:
        return []
    start, end = min(hand.began for hand in best.tabled.values()), play.end - BEFORE_THE_SWEEP * play.is_swept
    unthrown = {*best.seats("folded")} - play.paths.likeliest.folds.keys() - play.constraints.out - {play.deal.dealer}
    return sorted(seat for seat in unthrown if start < play.seats[seat].last_seen < end)


def _pot_takers(hypotheses: Sequence[Hypothesis]) -> tuple[int, ...]:
    """The losers who may have got the pot of a showdown, if it is sure that no winner did."""
    best = hypotheses[0]
    winners = dict(best.result) if isinstance(best.result, frozenset) else {}
    paid = best_for_each((h for h in hypotheses if h.result == best.result), lambda h: h.paid)
    chances = probabilities({seat: hypothesis.cost for seat, hypothesis in paid.items()})
    losers = sorted(seat for seat in chances if seat and seat not in winners and chances[seat] > 1 - LIKELY)
    return tuple(losers) if sum(chances[seat] for seat in losers) >= LIKELY else ()


def _estimate(hypotheses: Sequence[Hypothesis], tracks: Sequence[Track], is_over: bool) -> Estimate:
    best, log, constraints = hypotheses[0], hypotheses[0].play.log, hypotheses[0].play.constraints
    is_fresh = not is_over and any(log.now - track.first.since < _FRESH for track in tracks)
    rivals = _extra_board(hypotheses)
    if is_sure := has_sure_winners(hypotheses, is_over):
        chosen, dealt, folded = best, {*best.seats("live", "tabled", "folded")}, _all_folds(best)
    else:
        rivals = rivals or _rivals(hypotheses)
        chosen = best if rivals and not is_fresh else _without_a_winner(hypotheses, is_over)
        dealt, folded = _seats(chosen, hypotheses)
        if _has_a_winner(chosen) and not rivals:
            chosen = chosen._replace(last_live=None)
        elif _has_a_winner(chosen) and is_fresh:  # there is no way to show its cards and name no winner
            is_fresh = False
    is_misdeal = probabilities(result_costs(hypotheses)).get("misdeal", 0) >= (
        0.5 if constraints.dealt_again else LIKELY
    )
    folded = {} if is_over and is_misdeal else folded
    if not is_over:  # a hand that is still coming up is no cause for a question
        told = {seat: hand for seat, hand in chosen.tabled.items() if hand.regular or log.now - hand.began > AT_ONCE}
        chosen = chosen._replace(tabled=told)
    unshown = [*chosen.seats("live"), *_vanished(chosen)]
    folded = {seat: time for seat, time in folded.items() if seat not in unshown or len(chosen.tabled) < 2}
    vanished = tuple(unshown) if is_over and len(chosen.tabled) > 1 and constraints.game.may_fold else ()
    takers = _pot_takers(hypotheses) if is_sure else ()
    explanation = replace(_explanation(chosen, folded), vanished=vanished, pot_takers=takers)
    offered = () if is_fresh else tuple(_explanation(rival, _all_folds(rival)) for rival in rivals)
    has_action = bool(best.play.deal.round and (best.play.paths.likeliest.folds or best.play.chips.payouts))
    was_played = is_over and has_action and not is_misdeal
    estimate = Estimate(explanation, offered, kept_in_sight=chosen.kept_in_sight, was_played=was_played)
    return _with_the_line_up(estimate, chosen, dealt, tracks)


def _with_the_line_up(estimate: Estimate, chosen: Hypothesis, dealt: set[int], tracks: Sequence[Track]) -> Estimate:
    play, deal, constraints = chosen.play, chosen.play.deal, chosen.play.constraints
    flop = min(play.board.times, default=inf)
    line_up = bool(deal.round) and (play.log.now > deal.end + DEAL_PAUSE or flop < inf)
    if constraints.game.dealt_face_up and len(chosen.tabled) >= 2:  # any card before the flop is a hand, read or not
        cards = [track.first for track in tracks if track.first.since < flop - AT_ONCE and track.last.until > flop]
        deal = replace(deal, first=first_cards_up(cards, play.log))
        dealt, line_up = {*chosen.tabled, *deal.first}, flop < inf
    elif not (deal.round or estimate.explanation.folds):
        return estimate
    buttons = button_costs(deal, dealt, play.bets, play.log, constraints) if line_up else {}
    button = min(buttons, key=buttons.__getitem__, default=None)
    return replace(
        estimate, dealt=tuple(sorted(dealt)), seen=tuple(deal.first), line_up=line_up or not deal.round, button=button
    )


def follow(log: Sightings, constraints: Constraints, closed: float = inf, final: bool = False) -> Estimate:
    """The hand that these sightings show.

    `closed` is when the dealer ended it, if they have. It is `final` if no more sightings will come.
    """
    if boundary := second_flop(log, constraints):
        return replace(follow(log.before(boundary.all_from), constraints, closed, final=True), boundary=boundary)
    tracks, rounds = find_tracks(log, constraints), find_rounds(log)
    hypotheses = search(tracks, rounds, log, constraints)
    play = hypotheses[0].play
    for deal in () if final else later_rounds(rounds, play):
        # Its first round must be over, to tell with whom it began.
        if next_deal_cost(deal, play, closed) < PLAINLY and log.now > deal.end + AT_ONCE:
            start = next_hand_starts(deal, play)
            knowing = replace(constraints, next_deal_seen=True, dealt_again=begins_alike(deal, play))
            return replace(follow(log.before(start), knowing, closed, final=True), boundary=Boundary(start, start))
    has_settled = (play.is_swept or not play.board.cards) and not is_still_changing(play)
    is_swept = has_settled and over_cost(hypotheses, closed) < PLAINLY
    is_swept |= final and play.is_swept and not play.board.cards  # no next deal will come to settle it
    return replace(_estimate(hypotheses, tracks, is_swept or final), boundary=Boundary(play.end) if is_swept else None)
