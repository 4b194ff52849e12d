"""Completes a story: who tabled, who folded and when, and so how the hand stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_referee.following.dealing import LYING
from feltwatch_referee.story import costs
from feltwatch_referee.story.boards import Board
from feltwatch_referee.story.deal import DEAL_PAUSE, Deal
from feltwatch_referee.story.folds import Fate, Fates, Fold
from feltwatch_referee.story.owners import IN_FRONT, Sharing, Show
from feltwatch_referee.story.pieces import AT_ONCE, TOUCHING, Piece
from feltwatch_referee.story.said import Said
from feltwatch_referee.story.showing import Showing, find_showing
from feltwatch_vision.sightings import Sightings

_BEFORE_THE_SWEEP = 2.0  # seconds; what went later went with the board
_TURNING_UP = 1.5  # seconds for which a hand is out of sight as it is turned over
_POT_SWEPT_IN = 3.0  # seconds in which the last bets are added to the pot
_WORTH_TRYING = 16.0  # in cost: how much dearer than its other reading a seat's may be, and yet be part of a rival


@dataclass(frozen=True)
class Story:
    """One account of all the sightings. With a `last_live` seat, the board's cards after `won` are a rabbit hunt."""

    cost: float
    board: Board
    tabled: dict[int, Showing]
    folds: dict[int, Fold]
    last_live: int | None = None
    won: float = inf
    by_the_pot: bool = False  # whether the pot's going is all that shows the others to have folded


class Endings:
    """Every way to finish the stories that have one board."""

    def __init__(self, pieces: Sequence[Piece], board: Board, deal: Deal, log: Sightings, said: Said) -> None:
        self._pieces, self._board, self._deal, self._log, self._said = pieces, board, deal, log, said
        self._end = min(log.now, deal.gathered)
        self._swept = log.now - deal.gathered > AT_ONCE
        last_street = RIVER if said.game.may_fold else said.game.last_discard
        due = next((time for time in board.streets if board.size_at(time) >= last_street), inf)
        always = said.game.dealt_face_up or (said.street >= last_street and due == inf)
        self._showdown = -inf if always else due  # from when hands are expected up
        faint = (s for s in log.seen if s.kind == "faint" and deal.start - AT_ONCE < s.since < deal.end + DEAL_PAUSE)
        apart = (s for s in faint if s.counts and all(abs(s.at - home) > TOUCHING for home in deal.homes.values()))
        # What came with the deal, and may be one more hand, leaves nobody the last for as long as it lies.
        self._maybe_live_until = max((s.until for s in apart), default=-inf)
        up = (p for p in pieces if p.name and p not in board.used and not p.on_muck)
        self._up_for_the_pot = sum(p.first.since < deal.pot.taken_at - AT_ONCE < p.last.until for p in up)
        self._showings: dict[Show, Showing] = {}
        self._fates, self._known_fates = Fates(deal, board, log, said.game), dict[tuple[int, Show], Fate]()

    def _showing(self, cards: Show) -> Showing:
        if cards not in self._showings:
            self._showings[cards] = find_showing(cards, self._pieces, self._board, self._log, self._said)
        return self._showings[cards]

    def _fate(self, seat: int, glimpsed: Show) -> Fate:
        if not self._said.game.may_fold:
            return Fate()
        if (seat, glimpsed) not in self._known_fates:
            read = (stay for card in glimpsed if card.name for stay in card.stays)
            near = [stay for stay in read if abs(stay.at - self._deal.homes[seat]) < IN_FRONT]
            fate = self._fates.of(seat, [stay for stay in near if stay.lain > AT_ONCE / 2])
            thrown = [card.last.since for card in glimpsed if card.name and card.last not in near]
            together = len(thrown) >= self._said.game.hole and max(thrown) - min(thrown) < _TURNING_UP
            if fate.absence and together and min(thrown) > fate.absence.since - AT_ONCE:
                fate = Fate(Fold(min(thrown), costs.FOLD), fate.absence)
            elif glimpsed and (showing := self._showing(glimpsed)).regular and self._played_on(seat, showing) > 1:
                fate = Fate(Fold(showing.up, 0.0), fate.absence)  # it was left lying, and the others played on
            self._known_fates[seat, glimpsed] = fate
        return self._known_fates[seat, glimpsed]

    def _went_early(self, showing: Showing) -> bool:
        return showing.gone and showing.down < self._end - (_BEFORE_THE_SWEEP if self._swept else AT_ONCE / 2)

    def _played_on(self, seat: int, showing: Showing) -> int:
        """How many others were still face down when a street was dealt with this hand lying face up."""
        street = next((time for time in self._board.streets if showing.began + AT_ONCE < time < showing.down), None)
        if street is None or not self._said.game.may_fold:
            return 0
        others = (piles for other, piles in self._deal.backs.items() if other != seat)
        return sum(any(pile.since < street < pile.until for pile in piles) for piles in others)

    def _glimpsed(self, seat: int, showing: Showing, cards: Show, rivals: Sequence[Showing]) -> float:
        at_showdown = min(showing.lain, showing.down - max(showing.up, self._showdown))
        beside_rival = any(min(showing.down, other.down) - max(showing.up, other.up) > AT_ONCE / 4 for other in rivals)
        at_showdown = max(at_showdown, showing.lain if beside_rival and self._showdown == inf else 0)
        most = costs.GLIMPSE_GONE if self._went_early(showing) else costs.GLIMPSE_LYING
        cost = min(most, costs.GLIMPSE_A_SECOND * showing.lain)
        if 2 * sum(card.on_muck for card in cards) > len(cards):
            cost = min(cost, costs.STRAY_ON_MUCK)
        elif at_showdown > 0 and self._played_on(seat, showing) < 2:
            alone = self._went_early(showing) and (not beside_rival or len(showing.cards) < self._said.game.hole)
            most = costs.GLIMPSE_GONE + 1 if alone else costs.GLIMPSE_AT_SHOWDOWN
            cost = max(cost, min(most, costs.GLIMPSE_A_SECOND_AT_SHOWDOWN * at_showdown))
            cost += costs.GLIMPSE_BESIDE_RIVAL * (beside_rival and showing.regular and showing.down > self._showdown)
        cost = cost * (1 if any(card.name for card in cards) else costs.STRAY_DOUBT) + costs.GLIMPSE * len(cards)
        # Only a whole hand is thrown in face up. Anything less that lies far from the seat is no better than a stray.
        far = [card for card in cards if abs(card.first.at - self._log.seats[seat]) > IN_FRONT]
        if len(cards) != self._said.game.hole:
            cost = max(cost, sum(card.stray for card in far))
        return cost + costs.OVERRULED * any(card.stray >= costs.OVERRULED for card in cards)

    def _tabled(self, seat: int, showing: Showing, rivals: Sequence[Showing]) -> float:
        cost, early = costs.TABLED + showing.odd, self._went_early(showing)
        beside_rival = any(other.up < showing.down and other.down > showing.up for other in rivals)
        if len(showing.cards) < self._said.game.hole:
            rest = any(
                pile.since < showing.down and pile.until > showing.up + AT_ONCE
                for pile in self._deal.backs.get(seat, ())
            )
            cost += costs.PART_SHOWN + costs.PART_MUCKED * (rest and early)
            cost += costs.PART_FAR * (abs(showing.cards[0].first.at - self._log.seats[seat]) > IN_FRONT)
            cost += costs.TOO_SOON * (showing.down < self._showdown and not beside_rival)
        if (
            early
            and showing.down < self._showdown
            and not (beside_rival and self._said.game.may_fold and self._board.cards == ())
        ):
            cost += costs.WITHDRAWN
        elif early and not beside_rival:
            cost += costs.TURNED_DOWN if len(showing.cards) >= self._said.game.hole else costs.WITHDRAWN
        return cost

    def _exposure(self, tabled: dict[int, Showing], folds: dict[int, Fold], seats: set[int]) -> float:
        """The cost of hands being up while others are not."""
        if not tabled:
            return 0.0
        unshown, cost = seats - tabled.keys() - folds.keys(), 0.0
        for seat, showing in tabled.items():
            cost += (0, costs.EXPOSED, costs.EXPOSED_TO_MANY)[min(2, self._played_on(seat, showing))]
        due = self._end >= self._showdown
        whole = [showing for showing in tabled.values() if len(showing.cards) >= self._said.game.hole]
        if len(whole) < 2 and (len(seats) > len(whole) + len(folds) or not self._deal.backs):
            fresh = max(0, 1 - max(showing.lain for showing in whole or tabled.values()) / costs.FADES_IN)
            return cost + (costs.FIRST_TO_SHOW * fresh * self._said.game.may_fold if due else costs.ALONE_TOO_SOON)
        return cost + costs.WAITING * len(tabled) * (bool(unshown) and not due)

    def _muck_at_sweep(self, fate: Fate, tabled: dict[int, Showing]) -> Fold | None:
        """A hand that lay unshown, beside one that was tabled, until the table was swept."""
        lay_on = fate.absence is None or fate.absence.since > self._end - _BEFORE_THE_SWEEP
        shown = any(showing.regular and not self._went_early(showing) for showing in tabled.values())
        at_showdown = self._said.game.may_fold and self._swept and shown and self._showdown < inf
        return Fold(self._end, costs.SWEPT_UNSHOWN) if at_showdown and lay_on else None

    def _unseen_player(self, seats: set[int]) -> float:
        """The cost of there being a live hand at none of these seats."""
        others = [at for seat, at in self._log.seats.items() if seat not in seats]
        lying = (s for s in self._log.seen if s.counts and s.kind in ("card", "backs") and s.lain >= LYING)
        during = (s for s in lying if self._deal.start - AT_ONCE < s.since < self._end - _BEFORE_THE_SWEEP)
        glimpsed = any(abs(seen.at - at) < TOUCHING for seen in during for at in others)
        return costs.BARELY_SEEN_PLAYER if glimpsed else costs.UNSEEN_PLAYER

    def _finish(self, cost: float, tabled: dict[int, Showing], fates: dict[int, Fate]) -> Iterator[Story]:
        board, said, end, pot = self._board, self._said, self._end, self._deal.pot
        seats = (fates.keys() | tabled.keys() | (said.live if fates else set())) - (said.out - tabled.keys())
        options: dict[int, Fold] = {}
        for seat in seats - tabled.keys() - said.live:
            folds = filter(None, (fates[seat].fold, self._muck_at_sweep(fates[seat], tabled)))
            if fold := min(folds, key=lambda fold: fold.cost, default=None):
                options[seat] = fold

        def staying(seat: int, until: float) -> float:
            fate = fates.get(seat, Fate())
            if (showing := tabled.get(seat)) is None:
                return fate.live(until, board)
            if len(showing.cards) < said.game.hole and not (fate.absence and fate.absence.since < showing.up + AT_ONCE):
                return fate.live(until, board)  # the rest of it is still to be accounted for
            thrown_after = fate.fold is not None and showing.up + _TURNING_UP < fate.fold.time < showing.down
            return fate.live(min(until, showing.began - _TURNING_UP), board) + thrown_after * fate.passed_over(inf)

        for winner in seats if fates and said.game.may_fold else ():
            if (others := seats - {winner}) and others <= options.keys():
                won = max(options[seat].time for seat in others)
                if won <= self._maybe_live_until:
                    continue
                rabbits = costs.RABBIT * sum(street > won for street in board.streets)
                total = cost + staying(winner, won) + rabbits + sum(options[seat].cost for seat in others)
                total += pot.cost(winner) + costs.POT_GREW * (pot.grew > won + _POT_SWEPT_IN)
                total += costs.POT_LEFT_LYING * (pot.lies and not (self._swept and board.cards))
                if winner not in tabled and (fate := fates.get(winner)):
                    gone = fate.absence.since if fate.absence else inf
                    total += costs.RABBIT_IN_PLAY * sum(won < street < gone for street in board.streets)
                    thrown = (sign for sign in fate.signs if sign.travelled or sign.cost < costs.HELD_UP)
                    total += costs.NEVER_SEEN_AGAIN * (
                        gone < won and not any(s.sighting.since >= won - AT_ONCE for s in thrown)
                    )
                folded = {seat: options[seat] for seat in others}
                if all(hand.regular and (hand.up < won or not self._went_early(hand)) for hand in tabled.values()):
                    exposed = sum(max(0, min(won, self._showdown) - showing.began) for showing in tabled.values())
                    total += min(costs.EXPOSED_TO_MANY, costs.EXPOSED * exposed)
                    yield Story(total, board, tabled, folded, winner, won)
        regular = all(hand.regular for hand in tabled.values())
        for winner in self._log.seats.keys() - said.out if pot.draws and said.game.may_fold and regular else ():
            if not (others := seats - {winner}) or others & (tabled.keys() | said.live):
                continue
            unseen = Fold(pot.taken_at, costs.FOLDED_FOR_THE_POT, seen=False)
            earlier = {seat: fold for seat, fold in options.items() if fold.seen and fold.time < pot.taken_at}
            folded = {seat: earlier.get(seat, unseen) for seat in others}
            total = cost + pot.cost(winner) + sum(min(fold.cost, unseen.cost) for fold in folded.values())
            total += staying(winner, pot.taken_at - _POT_SWEPT_IN) / 2 + costs.BARELY_SEEN_PLAYER * (
                winner not in seats
            )
            others_up = self._up_for_the_pot - sum(len(hand.cards) for hand in tabled.values())
            total += costs.GLIMPSE_BESIDE_RIVAL * (others_up >= said.game.hole)
            total += costs.RABBIT * sum(street > pot.taken_at for street in board.streets) + unseen.cost
            yield Story(total, board, tabled, folded, winner, pot.taken_at, by_the_pot=True)
        if pot.draws:
            mispaid = min([costs.MISPAID * bool(pot.takers), *map(pot.cost, tabled)])
            cost += mispaid if len(tabled) > 1 else costs.POT_FOR_NOTHING
        if options and len(seats) < len(self._log.seats) and seats <= options.keys():
            won = max(fold.time for fold in options.values())
            odd = costs.RABBIT * sum(street > won for street in board.streets) + self._unseen_player(seats)
            yield Story(cost + odd + sum(fold.cost for fold in options.values()), board, {}, options)
        gains = sorted((options[seat].cost - staying(seat, end), seat) for seat in options)
        folded = {seat: options[seat] for gain, seat in gains[: max(0, len(seats) - 2)] if gain < 0}
        cost += sum(folded[seat].cost if seat in folded else staying(seat, end) for seat in seats)
        cost += costs.NO_WINNER * (self._swept and bool(fates) and len(tabled) < 2)
        cost += costs.NO_WINNER * (self._swept and not said.game.may_fold) * len(seats - tabled.keys())
        missing = RIVER - max(FLOP - 1, len(board.cards), said.street)
        cost += costs.SHORT_BOARD * missing * (len(tabled) > 1 and self._swept)
        yield Story(cost + self._exposure(tabled, folded, seats), board, tabled, folded)

    def stories(self, sharing: Sharing, most: float) -> Iterator[Story]:
        """Those that share the cards out this way, and may cost less than `most`."""
        if self._board.cost + sharing.least >= most:
            return
        showings = {seat: self._showing(cards) for seat, cards in sharing.cards.items()}
        readings = []
        for seat, showing in showings.items():
            rivals = [
                other
                for other in showings.values()
                if other is not showing and len(other.cards) >= self._said.game.hole
            ]
            both = [
                (self._tabled(seat, showing, rivals), True),
                (self._glimpsed(seat, showing, sharing.cards[seat], rivals), False),
            ]
            readings.append([reading for reading in both if reading[0] < min(both)[0] + _WORTH_TRYING])
        seats, cheapest = list(showings), [min(both)[0] for both in readings]
        # Depth first, so that nine hands' 512 choices are cut off as soon as the rest cannot save them.
        choices = [(0, 0.0, dict[int, Showing]())]
        while choices:
            made, spent, tabled = choices.pop()
            if (cost := self._board.cost + sharing.cost + spent) + sum(cheapest[made:]) >= most:
                continue
            if made < len(seats):
                for more, is_tabled in reversed(readings[made]):
                    also = {seats[made]: showings[seats[made]]} if is_tabled else {}
                    choices.append((made + 1, spent + more, tabled | also))
                continue
            fates = {s: self._fate(s, () if s in tabled else sharing.cards.get(s, ())) for s in self._deal.backs}
            for story in self._finish(cost, tabled, fates):
                most = min(most, story.cost + costs.MARGIN)
                yield story
