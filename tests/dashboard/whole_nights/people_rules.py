"""Rules for who is at the table, and under what name."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.dashboard.whole_nights.table import ANY, TRIED, Table, pick


class PeopleRules(Table):
    @property
    def absent(self):
        return self.model.people - self.model.seated

    @rule(seat=st.integers(1, 5), n=ANY, known=st.booleans())
    def take_a_seat(self, seat, n, known):
        model = self.model
        person = pick(self.absent, n) if known and self.absent else None
        name = model.names[person] if person else f"New{next(self.numbers)}"
        TRIED["replace" if seat in model.seats else "join"] += 1
        if seat in model.seats:
            self.do("replace", player=model.person(model.seats[seat]), name=name)
        else:
            self.do("join", seat=seat, name=name)
        model.seats[seat] = record = self.screen.get("state")["seats"][seat - 1]["player"]
        assert model.person(record) == person if person else record not in model.names
        model.names.setdefault(record, name)

    @precondition(lambda self: len(self.model.seats) > 2)
    @rule(n=ANY)
    def leave(self, n):
        seat = pick(self.model.seats, n)
        self.undoably("leave", player=self.model.person(self.model.seats[seat]))
        del self.model.seats[seat]

    @rule(n=ANY)
    def rename(self, n):
        person, name = pick(self.model.people, n), f"Renamed{next(self.numbers)}"
        self.do("rename", player=person, name=name)
        self.model.names[person] = name

    @precondition(lambda self: self.absent)
    @rule(n=ANY, m=ANY, into_absent=st.booleans())
    def merge(self, n, m, into_absent):
        model = self.model
        absent = pick(self.absent, n)
        other = pick(model.people - {absent}, m)
        player, into = (other, absent) if into_absent else (absent, other)
        self.do("merge", player=player, into=into)
        for night in model.nights:
            if absent in night.chips or (other in night.chips and (other in self.absent or night is not self.tonight)):
                model.pooled |= model.records(player) | model.records(into)
        model.merged[player] = into
        for chips in (night.chips for night in model.nights if player in night.chips):
            chips[into] = chips.get(into, 0) + chips.pop(player)

    @precondition(lambda self: self.model.merged.keys() - self.model.pooled)
    @rule(n=ANY)
    def unmerge(self, n):
        model, night = self.model, self.tonight
        record = pick(model.merged.keys() - model.pooled, n)
        if (person := model.person(record)) in night.chips:
            self.hand_in(night, {person: night.chips[person]}, paid=False)
        if record not in model.pooled:
            self.do("unmerge", player=record)
            del model.merged[record]
            TRIED["unmerged"] += 1
