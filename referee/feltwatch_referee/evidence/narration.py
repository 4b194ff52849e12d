"""Puts a hand's events into words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import assert_never

from feltwatch_engine.games import FLOP, find_game, street_name
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import betting_so_far
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARDS, HouseRules
from feltwatch_engine.text import NUMBER_WORDS, listing

_PLACES = dict(zip(BOARDS, ("the board", "the second board", "the third board"), strict=True))
_MARKS = {"live": "live", "folded": "folded", "dead": "a dead hand"}
_RULES = {
    "turn_swap": "the turn swap",
    "river_swap": "the river swap",
    "point_each": "a point each",
    "discard_first": "discarding before the betting",
    "trips_beat_straight": "three of a kind over a straight",
}


class Narrator:
    """Words the events of one request. `before` and `after` are the hand on either side of it."""

    def __init__(self, before: Hand, after: Hand, by_camera: bool, step_numbers: Mapping[str, int]) -> None:
        self._before, self._after, self._by_camera, self._steps = before, after, by_camera, step_numbers

    def _name(self, seat: int) -> str:
        return self._after.seat(seat).name

    def _where(self, place: str) -> str:
        seat = next((seat for seat in self._after.seats.values() if seat.place == place), None)
        return f"for {seat.name}" if seat else f"on {_PLACES[place]}"

    def _card(self, number: int, placed: bool = True) -> str:
        slot = self._before.slots.get(number) or self._after.slots.get(number)
        name = str(slot.card) if slot and slot.card else "an unread card"
        return f"{name} {self._where(slot.place)}" if slot and placed else name

    def _rules(self, rules: HouseRules) -> str:
        changed = [name for name in _RULES if getattr(rules, name) != getattr(self._before.rules, name)]
        switches = [f"{_RULES[name]} {'on' if getattr(rules, name) else 'off'}" for name in changed]
        return f"Turned {listing(switches)}" if switches else "Kept the house rules"

    def _bet(self, event: ev.Acted) -> str:
        """One action in words. The betting knows whether a raise was the first bet, and whether a call was a check."""
        betting = betting_so_far(self._after)
        places = [n for n, bet in enumerate(self._after.bets) if bet.seat == event.seat]
        move = betting.moves[places[-1]] if betting and places and places[-1] < len(betting.moves) else None
        action, total = (move.action, move.total) if move else (event.action, event.total)
        amount = self._after.stakes.currency.write(total) if action in ("bet", "raise") else ""
        words = (self._name(event.seat), f"{action}s", "to" * (action == "raise"), amount)
        return " ".join(filter(None, words)) + ", all in" * bool(move and move.all_in)

    def _folds(self) -> str:
        before, after = self._before.seen_folds, self._after.seen_folds
        new = [f"{self._name(s)} {'muck' if after[s] is None else 'fold'}" for s in after if s not in before]
        back = [f"that {self._name(seat)} is still in" for seat in before if seat not in after]
        lost = [self._name(seat) for seat in self._after.vanished if seat not in self._before.vanished]
        if (takers := self._after.pot_takers) and takers != self._before.pot_takers:
            new.append(f"the pot go to {' or '.join(map(self._name, takers))}")
        otherwise = f"Lost sight of the cards of {listing(lost)}" if lost else "Looked again at who is in"
        return f"Saw {listing(new + back)}" if new or back else otherwise

    def _card_sentence(self, event: ev.CardNamed | ev.CardRemoved | ev.CardLifted | ev.CardSwapped) -> str:
        match event:
            case ev.CardNamed(slot, card):
                return f"{'Read' if self._by_camera else 'Corrected'} {self._card(slot)} as {card}"
            case ev.CardRemoved(slot):
                return f"{'Took back' if self._by_camera else 'Removed'} {self._card(slot)}"
            case ev.CardLifted(slot, lifted):
                return f"{'Lost sight of' if lifted else 'Found'} {self._card(slot)}"
            case ev.CardSwapped(given, taken):
                return f"Recorded a swap: {self._card(given)} was replaced by {self._card(taken, placed=False)}"

    def _sentence(self, event: ev.HandEvent) -> str:
        write = self._after.stakes.currency.write
        match event:
            case ev.HandOpened(game):
                return f"Opened a hand of {find_game(game).name}"
            case ev.CardPlaced(slot):
                return self._card(slot)
            case ev.CardNamed() | ev.CardRemoved() | ev.CardLifted() | ev.CardSwapped():
                return self._card_sentence(event)
            case ev.HandMoved(seat, to):
                return f"Gave the cards in front of {self._name(seat)} to {self._name(to)}"
            case ev.SeatMarked(seat, mark):
                return f"Marked {self._name(seat)} as {_MARKS[mark]}"
            case ev.SeatChanged(seat):
                verb = "Saw" if self._by_camera else "Said"
                return f"{verb} that {seat.name} was {'' if seat.dealt_in else 'not '}dealt in"
            case ev.ButtonMoved(seat):
                return f"{'Saw the button with' if self._by_camera else 'Gave the button to'} {self._name(seat)}"
            case ev.DealSeen(seats):
                return f"Saw cards dealt to {listing([self._name(seat) for seat in seats])}" if seats else "Saw no deal"
            case ev.FoldsSeen():
                return self._folds()
            case ev.ExplanationsOffered(explanations):
                return "Asked what happened" if explanations else "Saw enough to need no answer"
            case ev.ExplanationChosen():
                return "Said what happened"
            case ev.GameChanged(game):
                return f"Changed the game to {find_game(game).name}"
            case ev.RulesChanged(rules):
                return self._rules(rules)
            case ev.FaultFlagged(fault):
                return "Called a four-card flop" if fault == "four-card-flop" else "Called a card dealt early"
            case ev.QuestionRaised("shown-fold", cards):
                return f"Saw {' '.join(cards)} leave the table"
            case ev.QuestionRaised(_, cards):
                return f"Asked where {' '.join(cards)} belong"
            case ev.ProblemAccepted(key):
                return f"Let it stand ({key.partition(':')[0].replace('-', ' ')})"
            case ev.BoardsChanged(shared, boards):
                times, since = "twice" if boards == 2 else "three times", street_name(max(shared or 0, FLOP))
                how = (
                    f"Ran it {times} from the {since}" if shared else f"Called for {NUMBER_WORDS[boards]} whole boards"
                )
                return "Went back to one board" if shared is None else how
            case ev.ChipsSet(_, stacks):
                changed = [f"{self._name(s)} {write(n)}" for s, n in stacks.items() if self._before.stacks.get(s) != n]
                return f"Set stacks: {listing(changed)}" if changed else "Set the stakes"
            case ev.PostsChanged():
                return "Changed the blinds, straddle or bomb pot"
            case ev.Acted():
                return self._bet(event)
            case ev.BettingDropped():
                return "Stopped entering the betting"
            case ev.PotsEntered(_, piles, paid, dead):
                return f"Entered a pot of {write(sum(pile.amount for pile in piles) + sum(paid.values()) + dead)}"
            case ev.HandAwarded(seats):
                return f"Awarded the hand to {listing([self._name(seat) for seat in seats])}"
            case ev.HandVoided():
                return "Voided the hand"
            case ev.HandClosed(winner_missed=True):
                return "Saw the table swept, and asked who won"
            case ev.HandClosed():
                return "Saw the table swept, and booked the hand" if self._by_camera else "Booked the hand"
            case ev.HandFlagged(on):
                return "Flagged the hand for later" if on else "Took the flag off"
            case ev.Undone(request):
                undoing = "Saw the same board again, and undid" if self._by_camera else "Undid"
                return f"{undoing} step {self._steps.get(request, '?')}"
            case _:
                assert_never(event)

    def tell(self, events: Sequence[ev.HandEvent]) -> Iterator[str]:
        """A sentence for each event. Cards placed together make one."""
        for place, run in groupby(events, key=lambda event: isinstance(event, ev.CardPlaced) and event.place):
            if place:
                cards = [event.card or "?" for event in run if isinstance(event, ev.CardPlaced)]
                yield f"{'Read' if self._by_camera else 'Entered'} {' '.join(cards)} {self._where(place)}"
            else:
                yield from map(self._sentence, run)
