"""Rules for playing hands and amending them. The dealer moves an amended hand's chips only if the screen says to."""

from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.dashboard.whole_nights.model import BOARD, COUNTS, SEVEN_DEUCE, STRENGTH, Hand, Verdict, less, total
from tests.dashboard.whole_nights.screen import typed
from tests.dashboard.whole_nights.sentences import net_of
from tests.dashboard.whole_nights.table import ANY, DOLLARS, TRIED, Table, pick
from tests.dashboard.whole_nights.views import transfers_of

SHOWN = st.sampled_from([(), (SEVEN_DEUCE,), (SEVEN_DEUCE, "6c 3d"), ("Qh Qc", "Qd Qs"), ("Qh Qc", "Kh Kc")])
ON_EVERY_BOARD = BOARD[:2]


class HandRules(Table):
    def set_stakes(self):
        night = self.tonight
        prizes = {"seven_deuce": typed(self.model.bounty), "high_hand": typed(night.high_hand_stake)}
        self.do("stakes", entered="actions" if night.keeps_stacks else "nothing", **prizes)

    @rule(bounty=st.sampled_from([300, 0, 500]), high_hand=st.sampled_from([600, 0, 1200]))
    def switch_the_prizes(self, bounty, high_hand):
        self.model.bounty, self.tonight.high_hand_stake = bounty, high_hand
        self.set_stakes()

    def deal(self, stake, shown=(), first_to_show=0):
        """The stake is an even number of dollars, so that two can split the pot."""
        self.top_up()
        model, seats = self.model, dict(self.model.seats)
        stake = max(200, min(stake, *(self.tonight.chips[person] for person in model.seated)) // 200 * 200)
        self.do("pots", paid=dict.fromkeys(seats, typed(stake)))
        cards = {pick(seats, first_to_show + n): held for n, held in enumerate(shown)}
        hand = Hand(self.screen.get("state")["hand"]["id"], seats, stake, model.bounty, cards)
        places = {"board:1": BOARD if len(shown) > 1 else ON_EVERY_BOARD} | {f"seat:{s}": cards[s] for s in cards}
        for place, card in ((place, card) for place, held in places.items() for card in held.split()):
            self.do("add-card", hand.id, place=place, card=card)
        return hand

    def finish(self, hand, verdict, pushed_to=None):
        self.do("book", hand.id) if verdict.by_cards else self.do("award", hand.id, seats=verdict.winners)
        hand.verdicts, hand.due = [verdict], hand.takings(verdict.winners)
        self.tonight.hands.append(hand)
        self.push(self.tonight, hand, hand.takings(pushed_to or verdict.winners))

    def push(self, night, hand, change):
        for person, amount in self.model.by_person(change.items()).items():
            night.chips[person] += amount
        hand.lying = total([*hand.lying.items(), *change.items()])

    @rule(n=ANY, stake=DOLLARS, shown=SHOWN, meanwhile=st.sampled_from(["", "rebuy", "slip", "amend"]))
    def play(self, n, stake, shown, meanwhile):
        hand, night = self.deal(stake, shown, n), self.tonight
        best = max(map(STRENGTH.get, shown), default=None)
        winners = tuple(seat for seat, held in hand.cards.items() if STRENGTH[held] == best)
        verdict = Verdict(winners or (pick(hand.seats, n),), by_cards=len(shown) > 1)
        if meanwhile == "rebuy":
            person = self.model.person(hand.seats[seat := min(hand.seats)])
            began_with = night.chips[person]
            self.buy(seat, 2500, paid=True)
            if night.keeps_stacks:
                self.do("count", player=person, amount=typed(began_with))
                self.note_counts(night, "count", {person: began_with + 2500})
        elif meanwhile == "slip":
            self.finish(hand, Verdict((pick(hand.seats, n + 1),)))
            self.do("undo")
            self.do("book", hand.id) if verdict.by_cards else self.do("award", hand.id, seats=verdict.winners)
            self.follow_the_screen(night, hand, [verdict])
            return
        elif meanwhile == "amend" and self.model.hands:
            self.amend(len(self.model.hands) - 1, n, "award")
        self.finish(hand, verdict)

    @precondition(lambda self: self.tonight.keeps_stacks)
    @rule(n=ANY, amount=DOLLARS)
    def play_without_typing_the_bets(self, n, amount):
        self.top_up()
        model, night = self.model, self.tonight
        loser, winner = (model.person(model.seats[pick(model.seats, m)]) for m in (n, n + 1))
        self.do("add-card", place="board:1", card="As")
        night.hands.append(Hand(self.screen.get("state")["hand"]["id"], dict(model.seats), 0, verdicts=[Verdict(())]))
        self.do("book")
        amount = min(amount, night.chips[loser])
        self.count_stack(loser, night.chips[loser] - amount)
        self.count_stack(winner, night.chips[winner] + amount)
        self.do("settle-by-count")

    def notice(self, hand):
        return self.screen.get(f"hands/{hand.id}/state")["amended"]

    def rule_again(self, night, hand, verdicts):
        """Gives the model a hand's new verdict. One that is in review has no result on record, but keeps its chips."""
        had_bounties, was_due = hand.bounties(), hand.due
        hand.verdicts = verdicts
        hand.due = was_due if hand.verdict.in_review else hand.takings(hand.verdict.winners)
        chips = less(hand.due, was_due) if night.keeps_stacks else {}
        changes = {"chips": chips, "bounty": less(hand.bounties(), had_bounties)}
        night.amendments.append((hand.id, {(r, unit): by for unit, own in changes.items() for r, by in own.items()}))
        hand.amended_at, self.page = self.screen.now, night.id

    def follow_the_screen(self, night, hand, verdicts):
        had_a_debt = hand.due != hand.lying or any(e.kind == "amendment-in-chips" for e in night.entries)
        self.rule_again(night, hand, verdicts)
        by_record, notice = less(hand.due, hand.lying), self.notice(hand)
        if not (change := self.model.by_person(by_record.items())):
            self.model.pooled |= {r for record in by_record for r in self.model.records(self.model.person(record))}
            hand.last_moved = by_record or hand.last_moved
            return
        assert transfers_of(notice) == change, notice
        has_enough = all(night.chips.get(person, -1) + min(by, 0) >= 0 for person, by in change.items())
        can_move = (
            night is self.tonight
            and not self.screen.get("state")["hand"]["id"]
            and not any(night.count_after_hand(record, hand) for record in by_record)
            and change.keys() <= night.chips.keys()
            and (has_enough or not night.keeps_stacks)
        )
        if notice["how"] == "on the tab":
            assert had_a_debt or not can_move or self.model.merged, notice
            TRIED["an amendment on the tab"] += 1
            return
        assert can_move, notice
        assert notice["how"] in ("move", "go back"), notice
        if has_enough:
            self.push(night, hand, by_record)
            hand.last_moved = by_record
            TRIED["an amendment in chips" if night.keeps_stacks else "an amended pot"] += 1
        else:  # the screen cannot know that they are short
            assert notice["reversible"], notice
            self.do("amended-chips", amended=hand.id, moved=False)
            hand.amended_at = self.screen.now

    @precondition(lambda self: self.model.hands)
    @rule(n=ANY, m=ANY, how=st.sampled_from(["award", "split", "void"]))
    def amend(self, n, m, how):
        night, hand = self.model.hands[pick(self.model.hands, n)]
        winners = tuple(pick(hand.seats, m + more) for more in range({"void": 0, "award": 1, "split": 2}[how]))
        self.do("award", hand.id, seats=winners) if winners else self.do("void", hand.id)
        self.follow_the_screen(night, hand, [*hand.verdicts, Verdict(winners)])
        TRIED[how] += 1
        TRIED["an amendment to a closed night"] += night is not self.tonight

    @property
    def showdowns(self):
        return [id for id, (_, hand) in self.model.hands.items() if hand.verdict.by_cards]

    @precondition(lambda self: self.showdowns)
    @rule(n=ANY)
    def send_back_to_review(self, n):
        """By tapping in a card that is on the board already. If it is in review, that card is taken out again."""
        night, hand = self.model.hands[pick(self.showdowns, n)]
        if hand.verdict.in_review:
            self.end_the_review(night, hand)
        else:
            self.do("add-card", hand.id, place=f"seat:{list(hand.cards)[-1]}", card=ON_EVERY_BOARD)
            self.follow_the_screen(night, hand, [*hand.verdicts, replace(hand.verdict, in_review=True)])

    def end_the_review(self, night, hand):
        seat = self.screen.get(f"hands/{hand.id}/state")["hand"]["seats"]
        slots = (card["slot"] for own in seat for card in own["cards"] if card["card"] == ON_EVERY_BOARD)
        self.do("remove-card", hand.id, slot=next(slots))
        self.follow_the_screen(night, hand, [*hand.verdicts, replace(hand.verdict, in_review=False)])

    @property
    def amended(self):
        return [id for id, (_, hand) in self.model.hands.items() if len(hand.verdicts) > 1]

    @precondition(lambda self: self.amended)
    @rule(n=ANY)
    def undo_an_amendment(self, n):
        night, hand = self.model.hands[pick(self.amended, n)]
        self.do("undo", hand.id)
        self.follow_the_screen(night, hand, hand.verdicts[:-1])
        TRIED["Undo of an amendment" if night is self.tonight else "Undo in a closed night"] += 1

    @precondition(lambda self: self.amended)
    @rule(n=ANY)
    def choose_the_other_way(self, n):
        """Presses *It was paid in chips* or *The chips stay*, if one is offered and there are the chips for it."""
        notices = {id: self.notice(self.model.hands[id][1]) for id in self.amended}
        if not (offered := [id for id, notice in notices.items() if notice and notice["reversible"]]):
            return
        model, (night, hand) = self.model, self.model.hands[id := pick(offered, n)]
        in_chips = notices[id]["how"] == "on the tab"
        change = less(hand.due, hand.lying) if in_chips else less({}, hand.last_moved)
        if any(night.chips.get(person, -by) + by < 0 for person, by in model.by_person(change.items()).items()):
            return
        self.do("amended-chips", amended=id, moved=in_chips)
        self.page = night.id
        TRIED["It was paid in chips" if in_chips else "The chips stay"] += 1
        if lines := self.new_entries(night):  # the chips change stacks there and then
            paid = [(self.party_called(line["name"]), self.party_called(line["to"]), line["amount"]) for line in lines]
            assert in_chips
            assert net_of(paid) == model.by_person(change.items())
            for payer, payee, amount in paid:
                self.enter(night, "amendment-in-chips", payer, amount, to=payee)
                model.pooled |= {r for p in (payer, payee) if len(model.records(p)) > 1 for r in model.records(p)}
            self.push(night, hand, change)
            return
        counts = {record: night.count_after_hand(record, hand) for record in change}
        if night.keeps_stacks and not any(count.surplus for count in night.standing(*COUNTS)):
            assert not model.by_person((r, change[r]) for r in change if counts[r]), "exact counts say otherwise"
        for record, amount in change.items():
            model.had_more_chips(night, record, amount, counts[record])
        hand.lying = total([*hand.lying.items(), *change.items()])
        hand.last_moved, hand.amended_at = change, self.screen.now

    @rule(n=ANY, stake=DOLLARS, counted=st.integers(1, 2), leave=st.booleans())
    def award_to_the_wrong_seat(self, n, stake, counted, leave):
        """The pot went to the right player. One or both stacks are counted before the hand is put right."""
        model, night, hand = self.model, self.tonight, self.deal(stake)
        wrong, right = pick(hand.seats, n), pick(hand.seats, n + 1)
        self.finish(hand, Verdict((wrong,)), pushed_to=(right,))
        for person in (model.person(hand.seats[seat]) for seat in (wrong, right)[:counted]):
            if night.keeps_stacks and not leave:
                self.count_stack(person, night.chips[person])
            else:
                self.hand_in(night, {person: night.chips[person]}, paid=False)
        hand.last_moved = less(hand.lying, hand.due)
        self.do("award", hand.id, seats=[right])
        notice = self.notice(hand)
        assert (notice["how"], notice["reversible"]) == ("on the tab", True)
        self.do("amended-chips", amended=hand.id, moved=True)
        self.rule_again(night, hand, [*hand.verdicts, Verdict((right,))])

    @rule()
    def mistap(self):
        self.do("add-card", place="board:1", card="As")
        self.begin_the_night()
        self.do("undo", request=self.screen.get("state")["undo"]["request"])
