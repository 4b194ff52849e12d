import random
from itertools import groupby, pairwise

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.levels import Level
from feltwatch_engine.tournament.proposal import colour_ups, propose

# Each case, and the largest field that it must serve.
CASES = [
    ({25: 100, 100: 100, 500: 50, 1000: 50}, 20),
    ({1: 100, 5: 50, 10: 50, 25: 50, 100: 50}, 16),
    ({5: 100, 25: 100, 100: 50, 500: 50}, 16),
    ({25: 150, 100: 150, 500: 100, 1000: 75, 5000: 25}, 30),
    ({1: 150, 5: 150, 25: 100, 100: 50, 500: 50}, 24),
    ({1: 200, 5: 200, 25: 200, 100: 200, 500: 100, 1000: 100}, 50),
    ({25: 300, 100: 300, 500: 150, 1000: 150, 5000: 100}, 60),
    ({25: 800, 100: 800, 500: 400, 1000: 500, 5000: 200}, 100),
]
SMALL_CASE = CASES[0][0]
BREAK = Level(0, 0, 0, 10, is_break=True)


def worth(chips):
    return sum(value * count for value, count in chips.items())


def blinds(*small_blinds):
    return [Level(blind, 2 * blind, 0, 20) if blind else BREAK for blind in small_blinds]


def test_an_evening_for_nine_gets_the_usual_structure():
    found = propose(9, SMALL_CASE, 4, False, 0)
    assert (found.stack, found.chips_each, found.expected_minutes) == (5000, {25: 8, 100: 8, 500: 4, 1000: 2}, 240)
    assert list(found.levels) == blinds(25, 50, 75, 100, 0, 150, 200, 300, 0, 400, 600, 800, 1200, 0, 1500, 2000, 3000)
    assert colour_ups(found.levels, SMALL_CASE) == {8: [25], 13: [100]}


def check_chips(found, case, players, extra):
    assert worth(found.chips_each) == found.stack
    assert 8 <= sum(found.chips_each.values()) <= 45
    assert found.chips_each[found.levels[0].small_blind] >= 4
    left = {value: count - players * found.chips_each.get(value, 0) for value, count in case.items()}
    assert min(left.values()) >= 0
    assert worth(left) >= extra * found.stack
    usable = {value: count for value, count in case.items() if value >= min(found.chips_each)}
    going = colour_ups(found.levels, case)
    for at, level in enumerate(found.levels):
        for value in going.get(at, []):
            usable.pop(value, None)
            assert level.is_break or not any(later.is_break for later in found.levels[at:])
        assert worth(usable) >= (players + extra) * found.stack
        assert all(amount % min(usable) == 0 for amount in (level.small_blind, level.big_blind, level.ante))


def check_blinds(found, stacks, antes):
    played = [level for level in found.levels if not level.is_break]
    assert 20 <= found.stack / played[0].big_blind <= 400
    assert all(1.15 < later.big_blind / level.big_blind < 1.7 for level, later in pairwise(played[1:]))
    assert all(len(str(level.big_blind).rstrip("0")) <= 2 for level in played)
    assert (played[0].ante, played[-1].ante) == (0, played[-1].big_blind * antes)
    # The last three levels are spare. By the one before them, play should be over.
    assert 15 <= stacks * found.stack / played[-4].big_blind <= 40


def check_times(found, hours):
    expected_end = [at for at, level in enumerate(found.levels) if not level.is_break][-4]
    assert sum(level.minutes for level in found.levels[: expected_end + 1]) == found.expected_minutes
    assert found.expected_minutes == pytest.approx(60 * hours, rel=0.1)
    runs = groupby(found.levels, lambda level: level.is_break)
    spells = [sum(level.minutes for level in run) for is_break, run in runs if not is_break]
    assert max(spells) <= 135
    assert all(45 <= spell <= 105 for spell in spells[:-1])


@pytest.mark.thorough
def test_any_proposal_can_be_dealt_rises_smoothly_and_ends_on_time():
    rng = random.Random(30)
    for case, largest_field in CASES:
        for players in (2, largest_field, *rng.sample(range(3, largest_field), 12)):
            hours, antes, extra = rng.randint(2, 20) / 2, rng.random() < 0.5, rng.randint(0, players // 2)
            found = propose(players, case, hours, antes, extra)
            check_chips(found, case, players, extra)
            check_blinds(found, players + extra, antes)
            check_times(found, hours)


@pytest.mark.parametrize(
    ("levels", "values", "going"),
    [
        (blinds(25, 0, 75, 100, 0, 200, 500), [25, 100, 500, 1000], {4: [25], 6: [100]}),
        (blinds(25, 0, 100, 150, 200), [25, 100, 500], {4: [25]}),  # 150 needs them again
        (blinds(25, 0, 1000, 5000), [1, 5, 25, 100, 500], {1: [25]}),  # the 1s and 5s were never dealt
        (blinds(5, 10, 20, 0, 50, 100), [5, 10, 25, 100], {3: [5, 10]}),  # 10s cannot change a 25
        ([*blinds(25, 0), Level(100, 200, 25, 20)], [25, 100, 500], {}),
        (blinds(25, 100), [], {}),
    ],
)
def test_chips_go_at_the_first_break_after_they_were_last_needed(levels, values, going):
    assert colour_ups(levels, values) == going


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": 40}, "these 300 chips are too few for 40 players, but would do for 25"),
        ({"players": 3, "extra_stacks": 500}, "too few for 3 players and 500 extra stacks: "),
        ({"players": 101}, "from 2 to 100 players"),
        ({"hours": float("nan")}, "0.5 to 12 hours"),
        ({"extra_stacks": -1}, "extra stacks"),
        ({"case": {}}, "from 1 to 10 values"),
        ({"case": {0: 100, 5: 100}}, "a chip's value"),
        ({"case": {1: 500, 5: 0}}, "at least two values"),
    ],
)
def test_what_cannot_be_proposed_is_refused_with_the_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        propose(**{"players": 9, "case": SMALL_CASE, "hours": 3, "antes": False, "extra_stacks": 0} | changes)
