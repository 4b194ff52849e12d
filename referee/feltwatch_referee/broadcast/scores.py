"""The part of the standings that hands change, so that a hand's effect on them can be moved to when it ended."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.people import People
from feltwatch_referee.views.standings import Standing

Scores = Counter[tuple[int, str]]  # by player, and the field of their standing
_FIELDS = ("points", "hands", "result", "stack", "for_points")


def _scores(standings: Sequence[Standing]) -> dict[tuple[int, str], Any]:
    scores = {(row.player, name): getattr(row, name) for row in standings for name in _FIELDS}
    for row in standings:
        scores[row.player, "estimate"] = row.estimate and row.estimate.amount
        scores[row.player, "doubt"] = row.estimate and int(not row.estimate.sure)
    return scores


def change_between(before: Sequence[Standing], after: Sequence[Standing]) -> Scores:
    was, now = _scores(before), _scores(after)
    known = ((key, was.get(key, 0), value) for key, value in now.items())
    return Scores({key: new - old for key, old, new in known if old != new and None not in (old, new)})


def _with_change(row: Standing, change: Scores) -> Standing:
    now: dict[str, Any] = {key[1]: None if was is None else was + change[key] for key, was in _scores([row]).items()}
    estimate = row.estimate and Estimate(max(0, now["estimate"]), now["doubt"] <= 0)
    return replace(row, estimate=estimate, **{name: now[name] for name in _FIELDS})


def corrected_standings(standings: Sequence[Standing], change: Scores, people: People) -> list[Standing]:
    """With that change, and under the players' present names. Two rows that are now one person's become one."""
    rows, by_person = dict[int, Standing](), Scores()
    for (player, name), by in change.items():
        by_person[people.person(player), name] += by
    for row in sorted(standings, key=lambda row: -row.bought):
        if (person := people.person(row.player)) in rows:
            by_person.update({(person, name): value or 0 for (_, name), value in _scores([row]).items()})
        else:
            rows[person] = replace(row, player=person, name=people.name(person))
    in_order = dict.fromkeys(people.person(row.player) for row in standings)
    changed = (_with_change(rows[person], by_person) for person in in_order)
    return sorted(changed, key=lambda row: (-(row.result or 0), -row.points))
