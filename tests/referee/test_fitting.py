"""The command that fits the follower's costs, and the simulated sightings that it is fitted on."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from benchmarks.calibration import follow_night
from benchmarks.sighted_nights import audit_night
from feltwatch.demo.home_game import HomeGame
from feltwatch.fitting import __main__ as fitting
from feltwatch.fitting.gradient import Traced
from feltwatch_referee.following.costs import FITTED, Costs, costs
from feltwatch_vision.simulation.sightings import DetectorFaults, SightingSimulator

STARTS = np.array([*asdict(Costs()).values()])


def test_every_cost_has_been_fitted():
    assert json.loads(FITTED.read_text()).keys() == asdict(Costs()).keys()
    assert costs != Costs()


def test_a_traced_sum_has_the_gradient_that_nudging_gives():
    def cost(a, b, c):
        return min(3 * a - b / 2, 9.0) + max(a, 0.5) * (2 - c) * True - sum([b * False, -c / a, 4 / b])

    values, step = np.array([1.5, 2.0, 0.7]), 1e-6
    nudged = [(cost(*(values + step * row)) - cost(*values)) / step for row in np.eye(3)]
    assert cost(*Traced.parameters(values)).gradient == pytest.approx(nudged, abs=1e-3)


def test_fitting_finds_the_odds_with_which_answers_were_right():
    index, gradients = [*asdict(Costs())].index("fold_out"), np.zeros((2, len(STARTS)))
    gradients[1, index] = 1
    answers = [(np.array([0, STARTS[index]]), gradients, np.array([n % 10 > 0, n % 10 == 0])) for n in range(100_000)]
    values, _ = fitting.fitted(answers, STARTS)
    assert values[index] == pytest.approx(np.log(9), abs=0.1)
    assert np.delete(values, index) == pytest.approx(np.delete(STARTS, index))


def test_the_shipped_costs_make_unseen_nights_likelier_than_those_that_fitting_starts_from():
    shipped = asdict(costs)

    def surprise(values):
        answers = [answer for seed in (900, 901) for answer in fitting.answers_of(values, seed)]
        return np.mean(
            [np.log(np.exp(c.min() - c).sum() / np.exp(c.min() - c)[right].sum()) for c, _, right in answers]
        )

    try:
        assert surprise(np.array([*shipped.values()])) < 0.8 * surprise(STARTS)
    finally:
        vars(costs).update(shipped)


def test_a_camera_that_loses_backs_or_a_seat_sights_fewer():
    night, clear = HomeGame(2, 2), DetectorFaults(backs_lost=0, false_backs=0)

    def piles(faults):
        seen = SightingSimulator(night.film, night.dealer.now, faults, 0).sightings()
        return [pile.at for pile in seen if pile.kind == "backs" and pile.lain > 0.2]

    assert len(piles(replace(clear, backs_lost=0.5))) == pytest.approx(len(piles(clear)) / 2, rel=0.3)
    at_the_seat = [
        sum(abs(at - night.places[1]) < 2 for at in piles(replace(clear, blind_spots=spots)))
        for spots in ((), (night.places[1],))
    ]
    assert (at_the_seat[0] > 1, at_the_seat[1]) == (True, 0)


@pytest.mark.parametrize("first", [900, 905, 910])
def test_poor_cameras_name_no_wrong_winner(first):
    tallies = [follow_night(seed) for seed in range(first, first + 5)]
    assert (sum(t["wrong"] for t in tallies), sum(t["right"] for t in tallies) > 10) == (0, True)


@pytest.mark.parametrize("seed", [900, 901])
def test_a_whole_night_is_refereed_from_its_sightings(seed):
    tally = audit_night(seed)
    assert (tally["wrong"], tally["phantoms won"], tally["right"] >= 3) == (0, 0, True)
