"""Whole nights through the real routes. After every step, each amount is checked against a model of who won what."""

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.dashboard.whole_nights.in_a_browser import NightsInABrowser
from tests.dashboard.whole_nights.machine import Nights
from tests.dashboard.whole_nights.tour import take_the_tour


def run_at_random(machine, number, runs, steps):
    """A failure is printed as its steps. It is not shrunk, which would take minutes."""
    limits = settings(
        max_examples=runs, stateful_step_count=steps, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(number)(lambda: machine()), settings=limits)


def test_every_amount_is_true_on_a_tour_of_all_that_can_happen():
    take_the_tour(Nights())


@pytest.mark.thorough
@pytest.mark.parametrize(("number", "runs", "steps"), [(0, 4, 35), (1, 3, 45)])
def test_every_amount_is_true_on_random_nights(number, runs, steps):
    run_at_random(Nights, number, runs, steps)


def test_every_amount_on_the_pages_is_true_on_the_tour(device):
    take_the_tour(NightsInABrowser(device(), device()))


def test_every_amount_on_the_pages_is_true_on_random_nights(device):
    pages = device(), device()
    run_at_random(lambda: NightsInABrowser(*pages), 2, runs=1, steps=15)
