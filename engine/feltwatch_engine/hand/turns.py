"""Who sits a hand out, when more want to play than the game can be dealt to."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from feltwatch_engine.games import Game
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Turn

_MOST_OWED = 3  # hands, so that someone who was away for an hour does not then play every hand for an hour


def turns_after(last: Hand) -> dict[int, Turn]:
    """Each seat's turn once that hand is over. It goes by who was really dealt in, and a void hand does not count."""
    if last.void:
        return last.turns
    return {
        seat: Turn(turn.sat_out) if last.seat(seat).dealt_in else Turn(turn.sat_out + 1, turn.waited + 1)
        for seat, turn in last.turns.items()
    }


def turns_among(seats: Collection[int], known: Mapping[int, Turn]) -> dict[int, Turn]:
    """The turns of those who want to play. A newcomer is level with whoever has sat out most, and goes before them."""
    present = [known[seat] for seat in seats if seat in known] or [Turn()]
    fewest, most = min(turn.sat_out for turn in present), max(turn.sat_out for turn in present)
    newcomer = Turn(most, max(turn.waited for turn in present) + 1 if known else 0)
    turns = {seat: known.get(seat, newcomer) for seat in seats}
    return {seat: replace(turn, sat_out=min(turn.sat_out - fewest, _MOST_OWED)) for seat, turn in turns.items()}


def first_in_turn(turns: Mapping[int, Turn], clockwise: Sequence[int]) -> list[int]:
    """The seats in the order that they are given a place. `clockwise` is from the left of the button, and ends with it.

    The button comes first, then whoever has sat out most, then whoever has waited longest. Among equals, those who
    will have the button soonest come last, since they are sure of a hand then.
    """
    seats = [seat for seat in reversed(clockwise) if seat in turns]
    return sorted(seats, key=lambda seat: (seat != clockwise[-1], -turns[seat].sat_out, -turns[seat].waited))


def line_up_for(hand: Hand, game: Game) -> tuple[int, ...]:
    """Who is dealt in, if a hand that is being played turns out to be that game. They may be too many for it.

    Those who are known to be in stay in, and only the places that are left go by turn.
    """
    dealt = [seat for seat in hand.clockwise() if seat.dealt_in]
    numbers = [seat.number for seat in dealt]
    if hand.closed or hand.has_chips_in or (set(hand.deal_seen) == set(numbers) and not game.too_many(len(dealt))):
        return tuple(sorted(numbers))
    known = {seat.number for seat in dealt if hand.held(seat.place) or seat.number in hand.settled_seats}
    turns = dict.fromkeys(numbers, Turn()) | hand.turns
    in_turn = first_in_turn(turns, [seat.number for seat in hand.clockwise()])
    others = [seat for seat in in_turn if hand.seat(seat).player and seat not in known | hand.settled_seats]
    others.sort(key=lambda seat: (not hand.held(hand.seat(seat).place), seat not in hand.deal_seen))
    return tuple(sorted([*known, *others[: max(0, game.most_players - len(known))]]))
