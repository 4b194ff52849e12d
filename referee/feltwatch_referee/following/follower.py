"""Follows one hand: says what its sightings show, as far as that is sure, and offers the rest as a question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf

from feltwatch_engine.games import RIVER
from feltwatch_engine.hand.values import BOARD, BOARDS, ExplainedCard, Explanation, SeenFold, seat_place
from feltwatch_referee.following.betting.blinds import blind_costs
from feltwatch_referee.following.betting.evidence import Evidence, betting_evidence
from feltwatch_referee.following.boundary import Boundary, began_at_same_seat, find_next_deal, is_cleared, second_flop
from feltwatch_referee.following.button import button_costs
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import LIKELY, SURE
from feltwatch_referee.following.deal import first_cards_up
from feltwatch_referee.following.exposure import BEFORE_THE_SWEEP
from feltwatch_referee.following.first_rounds import DEAL_PAUSE, find_first_rounds
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.measures import MOMENT
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.search import best_for_each, is_decided, is_misdeal, probabilities, search, state_costs
from feltwatch_referee.following.tracks import Track, find_tracks
from feltwatch_vision.sightings import Sightings

SETTLES_IN = 6.0  # seconds after the last change, by which no cost is still growing
_FRESH = 2.5  # seconds for which a new card is no cause for a question
_TO_GO_PUBLIC = 1.5  # the cost by which a hand must be likelier tabled than not, before viewers see it
_MOST_OFFERED = 4  # explanations in one question


@dataclass(frozen=True)
class Estimate:
    """What the camera makes of a hand so far."""

    explanation: Explanation
    rivals: tuple[Explanation, ...] = ()  # if there are any, the dealer must choose one
    dealt: tuple[int, ...] = ()  # the seats that have cards
    seen: tuple[int, ...] = ()  # the seats that were seen to get them
    line_up: bool = False  # whether the deal is over, so that `dealt` has everyone who is in the hand
    button: int | None = None
    boundary: Boundary | None = None  # where the hand ended, once it has
    kept_in_sight: dict[int, bool] = field(default_factory=dict)  # as in a hypothesis
    was_played: bool = False  # whether it is over, and may have been more than a misdeal
    betting: Evidence | None = None  # if the bets are counted

    @property
    def has_begun(self) -> bool:
        return bool(self.dealt or self.explanation.cards)

    @property
    def sightings(self) -> set[int]:
        """The ids of the sightings of every card that is on a board or in a hand."""
        return {number for cards in self.explanation.cards.values() for card in cards for number in card.sightings}

    def only_the_board(self) -> "Estimate":
        boards = {place: cards for place, cards in self.explanation.cards.items() if place in BOARDS}
        return Estimate(Explanation(boards, shared=self.explanation.shared), boundary=self.boundary)


def _explanation(chosen: Hypothesis, folded: dict[int, float]) -> Explanation:
    """A hypothesis in the engine's terms. `folded` has the time of each fold that is to be shown."""
    board, early = chosen.play.board, chosen.play.constraints.game.early

    def explained(card: Track, street: int, swaps: dict[Track, Track], lifted: Track | None = None) -> ExplainedCard:
        given_up = explained(old, board.size_at(old.first.since), swaps) if (old := swaps.get(card)) else None
        guesses = () if card.name else card.last.guesses
        return ExplainedCard(
            card.name, guesses, tuple(seen.id for seen in card.sightings), street, given_up, card is lifted
        )

    size = (board.size_at(chosen.won_at) or early) if chosen.uncontested else None  # the rest are a rabbit hunt
    played = board.cards[:size] or board.early
    cards = {BOARD: tuple(explained(card, n, board.replaced) for n, card in enumerate(played))}
    for place, run in zip(BOARDS[1:], board.runs if chosen.uncontested is None else (), strict=False):
        cards[place] = tuple(explained(card, len(played), {}) for card in run.cards)
    for seat, hand in sorted(chosen.tabled.items()):
        streets = {card: board.size_at(max(card.first.since, hand.all_up)) for card in hand.cards}
        cards[seat_place(seat)] = tuple(explained(card, streets[card], hand.swaps, hand.lifted) for card in hand.cards)
    showdown = min((hand.all_up for hand in chosen.tabled.values()), default=inf)
    folds = tuple(
        SeenFold(seat, board.size_at(time) if time < showdown or board.size_at(showdown) < RIVER else None)
        for seat, time in sorted(folded.items(), key=lambda fold: (fold[1], fold[0]))
    )
    cards = {place: held for place, held in cards.items() if held}
    return Explanation(cards, folds, board.shared if BOARDS[1] in cards else None)


def _all_folds(chosen: Hypothesis) -> dict[int, float]:
    return {seat: chosen.outcomes[seat][0].time for seat in chosen.seats("folded")}


def _extra_board_rivals(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The ways to explain a row beside the board that was not announced: as a board, as a hand, and as neither."""
    best, boards = hypotheses[0], hypotheses[0].play.constraints.boards
    as_board = next((h for h in hypotheses if len(h.play.board.runs) >= boards and h.uncontested is None), None)
    if as_board is None:
        return []
    play, cards = as_board.play, set(as_board.play.board.runs[-1].cards)
    as_hand = [h for h in hypotheses if any(hand.is_valid and cards <= set(hand.cards) for hand in h.tabled.values())]
    if as_board is not best and best not in as_hand:
        return []
    announced = replace(play.board, runs=play.board.runs[: boards - 1])
    as_neither = as_board._replace(play=Play(play.log, announced, play.deal, play.chips, play.constraints))
    return [as_board, *as_hand[:1], as_neither]


def _winner_rivals(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The best hypothesis for each winner, if any has a showdown. Otherwise the dealer is only asked who won."""
    winning = [h for h in best_for_each(hypotheses, lambda h: h.result).values() if h.winners][:_MOST_OFFERED]
    is_about_cards = hypotheses[0].winners and any(len(h.tabled) > 1 for h in winning)
    return winning if len(winning) > 1 and is_about_cards else []


def _best_undecided(hypotheses: Sequence[Hypothesis], is_over: bool) -> Hypothesis:
    """What to show of a hand whose winner is not sure. Hands that are on screen stay while they lie there."""
    best, now, on_screen = hypotheses[0], hypotheses[0].play.log.now, hypotheses[0].play.constraints.on_screen
    undecided = [h for h in hypotheses if h.result is None and (not is_over or h.tabled.keys() >= best.tabled.keys())]
    undecided.sort(key=lambda h: h.cost + _TO_GO_PUBLIC * len(h.tabled.keys() - on_screen) * (not is_over))
    same_board = [h for h in undecided if h.play.board.cards == best.play.board.cards]
    steady = (h for h in same_board if on_screen <= {seat for seat, hand in h.tabled.items() if hand.last_seen >= now})
    return next(chain(() if is_over else steady, same_board, () if best.uncontested else undecided), best)


def _dealt_and_folded(chosen: Hypothesis, hypotheses: Sequence[Hypothesis]) -> tuple[set[int], dict[int, float]]:
    """Who is shown as dealt in and as folded, while no winner is announced. At least two are left in."""
    dealt, folded, announced = set[int](), dict[int, float](), chosen.play.constraints.folded
    for seat, (outcome, *_) in chosen.outcomes.items():
        chances = probabilities(state_costs(hypotheses, seat))
        if outcome.state in ("live", "tabled") or chances.get("out", 0) < 0.5:
            dealt.add(seat)
        gone = chances.get("folded", 0) + chances.get("out", 0)
        # A showdown waits for whoever the chosen hypothesis has as live.
        is_awaited = outcome.state == "tabled" or (outcome.state == "live" and len(chosen.tabled) > 1)
        times = [each.time for h in (chosen, *hypotheses) for each in h.outcomes[seat] if each.state == "folded"]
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
    if len(best.tabled) < 2 or best.paid_to or not play.deal.muck or not play.constraints.game.may_fold:
        return []
    start, end = min(hand.first_up for hand in best.tabled.values()), play.end - BEFORE_THE_SWEEP * play.is_swept
    accounted_for = {*play.folds_if_open.likeliest.folds, *play.constraints.out, play.deal.dealer}
    return sorted(s for s in best.seats("folded") if s not in accounted_for and start < play.seats[s].last_seen < end)


def _paid_losers(hypotheses: Sequence[Hypothesis]) -> tuple[int, ...]:
    """The losers who may have got the pot of a showdown, if it is likely that no winner did."""
    paid = best_for_each((h for h in hypotheses if h.result == hypotheses[0].result), lambda h: h.paid_to)
    chances = probabilities({seat: hypothesis.cost for seat, hypothesis in paid.items()})
    losers = sorted(s for s in chances if s and s not in hypotheses[0].winners and chances[s] > 1 - LIKELY)
    return tuple(losers) if sum(chances[seat] for seat in losers) >= LIKELY else ()


def _estimate(hypotheses: Sequence[Hypothesis], tracks: Sequence[Track], is_over: bool) -> Estimate:
    best = hypotheses[0]
    play, now, constraints = best.play, best.play.log.now, best.play.constraints
    may_ask = is_over or all(now - track.first.since >= _FRESH for track in tracks)
    rivals = _extra_board_rivals(hypotheses)
    if is_sure := is_decided(hypotheses, is_over):
        chosen, dealt, folded = best, {*best.seats("live", "tabled", "folded")}, _all_folds(best)
    else:
        rivals = rivals or _winner_rivals(hypotheses)
        chosen = best if rivals and may_ask else _best_undecided(hypotheses, is_over)
        dealt, folded = _dealt_and_folded(chosen, hypotheses)
        if chosen.winners:  # its cards would name a winner, unless a question is asked as well
            chosen, may_ask = (chosen if rivals else chosen._replace(uncontested=None)), True
    was_misdealt = is_misdeal(hypotheses, 0.5 if constraints.same_button else LIKELY)
    folded = {} if is_over and was_misdealt else folded
    if not is_over:  # a hand that is still being turned up is no cause for a question
        settled = {seat: hand for seat, hand in chosen.tabled.items() if hand.is_valid or now - hand.first_up > MOMENT}
        chosen = chosen._replace(tabled=settled)
    unshown = (*chosen.seats("live"), *_vanished(chosen)) if len(chosen.tabled) > 1 else ()
    explanation = replace(
        _explanation(chosen, {seat: time for seat, time in folded.items() if seat not in unshown}),
        vanished=unshown if is_over and constraints.game.may_fold else (),
        pot_takers=_paid_losers(hypotheses) if is_sure else (),
    )
    offered = tuple(_explanation(rival, _all_folds(rival)) for rival in rivals if may_ask)
    has_action = bool(play.deal.first_round and (play.folds_if_open.likeliest.folds or play.chips.payouts))
    was_played = is_over and has_action and not was_misdealt
    estimate = Estimate(explanation, offered, kept_in_sight=chosen.kept_in_sight, was_played=was_played)
    if constraints.chip_values and not (is_over and was_misdealt):
        estimate = replace(estimate, betting=betting_evidence(chosen, constraints.chip_values, is_sure, is_over))
    return _with_line_up(estimate, chosen, dealt, tracks)


def _with_line_up(estimate: Estimate, chosen: Hypothesis, dealt: set[int], tracks: Sequence[Track]) -> Estimate:
    play, deal, flop = chosen.play, chosen.play.deal, min(chosen.play.board.times, default=inf)
    is_dealt = bool(deal.first_round) and (play.log.now > deal.round_end + DEAL_PAUSE or flop < inf)
    if play.constraints.game.dealt_face_up and len(chosen.tabled) >= 2:  # any card before the flop is a hand's
        cards = [track.first for track in tracks if track.first.since < flop - MOMENT and track.last.until > flop]
        deal = replace(deal, first_card_at=first_cards_up(cards, play.log))
        dealt, is_dealt = {*chosen.tabled, *deal.first_card_at}, flop < inf
    elif not (deal.first_round or estimate.explanation.folds):
        return estimate
    buttons = button_costs(deal, dealt, play.bets, play.log, play.constraints) if is_dealt else {}
    if buttons and estimate.betting:
        by_blinds = blind_costs(estimate.betting.arrivals, [*buttons], play.constraints.blinds)
        buttons = {seat: cost + by_blinds[seat] for seat, cost in buttons.items()}
    button, line_up = min(buttons, key=buttons.__getitem__, default=None), is_dealt or not deal.first_round
    return replace(estimate, dealt=tuple(sorted(dealt)), seen=tuple(deal.first_card_at), line_up=line_up, button=button)


def follow(log: Sightings, constraints: Constraints, closed: float = inf, final: bool = False) -> Estimate:
    """The hand that these sightings show.

    `closed` is when the dealer ended it, if they have. It is `final` if no more sightings will come.
    """
    if boundary := second_flop(log, constraints):
        return replace(follow(log.before(boundary.all_from), constraints, closed, final=True), boundary=boundary)
    tracks, rounds = find_tracks(log, constraints), find_first_rounds(log)
    hypotheses = search(tracks, rounds, log, constraints)
    play = hypotheses[0].play
    if not final and (found := find_next_deal(rounds, play, closed)):
        deal, start = found
        informed = replace(constraints, next_deal_seen=True, same_button=began_at_same_seat(deal, play))
        return replace(follow(log.before(start), informed, closed, final=True), boundary=Boundary(start, start))
    # With no more sightings to come, a hand with no board cannot wait for the next deal to confirm its sweep.
    is_swept = is_cleared(hypotheses, closed) or (final and play.is_swept and not play.board.cards)
    return replace(_estimate(hypotheses, tracks, is_swept or final), boundary=Boundary(play.end) if is_swept else None)
