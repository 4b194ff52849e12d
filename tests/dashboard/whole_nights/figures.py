"""The figures that docs/settling.md promises, worked out from the model. Each is by person."""

from collections import Counter
from typing import NamedTuple

from tests.dashboard.whole_nights.model import BANK, BUY_INS, COUNTS, STRENGTH, less, total


class Reasons(NamedTuple):
    """What one night adds to a balance."""

    result: int = 0
    extras: int = 0
    paid: int = 0
    as_the_bank: int = 0


class NightFigures:
    """One night's columns. The result comes from who won what, and never from the other columns."""

    def __init__(self, model, night):
        self.model, self.night = model, night
        self.bought, self.cashed = self.sum_of(*BUY_INS), self.sum_of("cash-out")
        self.cash = self.cash_handed_over(night.entries)
        self.extras = model.by_person(self._extras())
        self.bounties = model.by_person(pair for hand in night.hands for pair in hand.bounties().items())
        self.high_hand_prize, self.high_hand_holders, self.high_hand = self._high_hand()
        self.side_bets = model.by_person(self._side_bets("side-bet"))
        self.prizes = total([*self.side_bets.items(), *self.bounties.items(), *self.high_hand.items()])
        adjustments = self.sum_of("adjustment").items()
        debts = (pair for hand in night.hands for pair in less(hand.due, hand.lying).items())
        self.corrections = model.by_person([*adjustments, *debts])
        self.results = model.by_person(
            [
                *(pair for hand in night.hands for pair in hand.due.items()),
                *((count.record, count.surplus) for count in night.standing(*COUNTS)),
                *((missed.record, -missed.amount) for missed in night.standing("missed-buy-in")),
                *self._side_bets("side-bet-in-chips"),
                *self.prizes.items(),
                *adjustments,
            ]
        )
        banker = model.person(night.banker)
        self.banker = banker if night.banker_is_chosen or self.bought[banker] else BANK
        entries = (entry for entry in night.entries if entry.kind != "payment" and not entry.struck)
        self.involved = {model.person(r) for entry in entries for r in (entry.record, entry.to, *entry.among) if r}

    def sum_of(self, *kinds):
        return self.model.by_person((entry.record, entry.amount) for entry in self.night.standing(*kinds))

    def cash_handed_over(self, entries):
        handed = [entry.handed_over() for entry in entries]
        return self.model.by_person(pair for giver, taker, n in handed for pair in ((giver, n), (taker, -n)))

    def _extras(self):
        for entry in self.night.standing("rake", "fee", "cost"):
            each = entry.amount // len(entry.among) if entry.kind == "cost" else entry.amount
            yield entry.record, each * len(entry.among) if entry.kind == "fee" else entry.amount
            yield from ((sharer, -each) for sharer in entry.among)

    def _side_bets(self, kind):
        for bet in self.night.standing(kind):
            yield from ((bet.record, -bet.amount), (bet.to, bet.amount))

    def _high_hand(self):
        """The prize, those who hold it, and what it gives or costs each."""
        night, person = self.night, self.model.person
        showdowns = [hand for hand in night.hands if hand.is_ruled and hand.verdict.by_cards]
        won = [(STRENGTH[hand.cards[s]], person(hand.seats[s])) for hand in showdowns for s in hand.verdict.winners]
        if not (won and night.high_hand_stake):
            return 0, set(), Counter()
        played = (hand for hand in night.hands if hand.verdict.winners or not hand.stake)
        payers = {person(record) for hand in played for record in hand.seats.values()}
        prize, holders = night.high_hand_stake * len(payers), {who for rank, who in won if rank == max(won)[0]}
        takers = {BANK} if night.chips else holders
        shares = {taker: prize // len(takers) for taker in takers}
        return prize, holders, less(shares, dict.fromkeys(payers, night.high_hand_stake))

    def shown_result(self, person):
        return None if person in self.night.chips and not self.night.keeps_stacks else self.results[person]

    @property
    def known_results(self):
        return total((person, self.shown_result(person) or 0) for person in self.results if person != BANK)

    def not_in_cash(self, person):
        """Of the chips that they have bought since they last cashed out."""
        owed = 0
        for entry in self.night.standing("buy-in", "cash-out"):
            if self.model.person(entry.record) == person:
                owed = owed + max(0, entry.amount - entry.cash) if entry.kind == "buy-in" else 0
        return owed

    @property
    def still_playing(self):
        """Those whose result has not joined their balance."""
        night = self.night
        if not night.chips:
            return self.involved if night.in_play else set()
        have_left = {self.model.person(entry.record) for entry in night.standing("cash-out")}
        return {*night.chips, *(self.involved & self.model.seated - have_left)}

    def reasons_once_finished(self):
        reasons = {p: Reasons(self.results[p], self.extras[p], self.cash[p]) for p in self.model.people}
        own = reasons.get(self.banker, Reasons())
        return reasons | {self.banker: own._replace(extras=own.extras + self.extras[BANK], as_the_bank=self.cash[BANK])}

    def reasons_so_far(self, carried):
        """Someone still playing has only paid off other nights. Whatever they paid beyond that was for their chips."""
        playing, reasons = self.still_playing, {}
        payments = [entry for entry in self.night.entries if entry.kind == "payment" or entry.struck]
        paid = self.cash_handed_over(payments)
        for party in self.model.people | {self.banker}:
            if party != BANK and party not in playing:
                reasons[party] = Reasons(self.results[party], self.extras[party], self.cash[party])
                continue
            listed = [e for e in payments if party in map(self.model.person, e.for_other_nights)]
            certain = 0 if party == self.banker else self.cash_handed_over(listed)[party]
            low, high = sorted((certain, -carried[party]))
            reasons[party] = Reasons(paid=min(max(paid[party], low), high))
        reasons[self.banker] = reasons[self.banker]._replace(as_the_bank=-sum(map(sum, reasons.values())))
        return reasons


class Figures:
    """Every night's figures, and the tab. There are no balances while a closed night is `unbalanced`."""

    def __init__(self, model):
        self.model, self.nights = model, {night.id: NightFigures(model, night) for night in model.nights}
        self.unbalanced = [night.id for night in model.nights[:-1] if not night.is_finished]
        self.balances, self.reasons = Counter(), {}
        for night in [] if self.unbalanced else model.nights:
            own = self.nights[night.id]
            reasons = own.reasons_once_finished() if night.is_finished else own.reasons_so_far(self.balances)
            self.reasons[night.id] = reasons
            self.balances = total([*self.balances.items(), *((party, sum(why)) for party, why in reasons.items())])
        assert self.balances.total() == 0

    @property
    def host(self):
        """Whoever kept the bank last: on a night when someone cashed out, or else as named for a night of costs."""
        kept = [
            own.banker
            for own in self.nights.values()
            if own.night.standing("cash-out")
            or (own.night.banker_is_chosen and own.night.is_finished and (own.involved or own.cash))
        ]
        return kept[-1] if kept else self.nights[self.model.tonight.id].banker

    @property
    def season(self):
        return total(pair for own in self.nights.values() for pair in own.known_results.items())
