import gc
import inspect
import json
import os
from dataclasses import asdict

import cv2
import pytest
from hypothesis import settings

from tests.detected import DetectedNight
from tests.support import FilmedNight, Night

cv2.setNumThreads(1)  # the tests already run side by side
os.environ.update(OPENCV_FOR_THREADS_NUM="1", OMP_NUM_THREADS="1", OMP_WAIT_POLICY="PASSIVE")  # so do their commands
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


# A test is of a slow kind if it is marked so, or if it or one of its fixtures uses one of these names.
SLOW_KINDS = {
    "training": {"ultralytics"},
    "browser": {"sync_playwright"},
    "film": {"FilmedNight", "ForeignNight"},
    "realtime": {"serving", "Popen"},
    "thorough": set(),
}


def names_used(item):
    fixtures = item._fixtureinfo.name2fixturedefs.values()
    functions = [item.function, *(definitions[-1].func for definitions in fixtures)]
    codes = [inspect.unwrap(function).__code__ for function in functions]
    return {name for code in codes for name in (*code.co_names, *code.co_consts) if isinstance(name, str)}


def pytest_configure(config):
    """Only the quick tests are run, unless some are chosen by a path, `-k` or `-m`."""
    if config.args_source != pytest.Config.ArgsSource.ARGS and not (config.option.keyword or config.option.markexpr):
        config.option.markexpr = "not slow"


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(items):
    for item in items:
        used = names_used(item)
        for kind, names in SLOW_KINDS.items():
            if names & used or item.get_closest_marker(kind):
                item.add_marker(kind)
                item.add_marker("slow")
    items.sort(key=lambda item: not item.get_closest_marker("training"))  # or it runs last, with a core idle
    gc.freeze()
    gc.set_threshold(20_000)  # as the server does


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("FELTWATCH_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"FELTWATCH_NO_SKIPS is set. {report.longrepr[-1]}"
    return report


@pytest.fixture(params=[DetectedNight, pytest.param(FilmedNight, marks=pytest.mark.film)], ids=["detections", "film"])
def watched_night(request):
    """A kind of night. The test is run twice: on worked-out detections, and among the slow tests on pixels."""
    return request.param


@pytest.fixture
def night():
    night = Night()
    yield night
    night.referee.venue.close()


@pytest.fixture(scope="session")
def video(tmp_path_factory):
    """One Omaha hand, won by seat 2 and swept, with its layout beside it."""
    night = FilmedNight()
    night.play()
    night.dealer.wait(2)
    night.dealer.sweep()
    night.dealer.wait(2.5)
    path = tmp_path_factory.mktemp("film") / "night é.avi"
    night.write_video(path)
    path.with_suffix(".json").write_text(json.dumps(asdict(night.layout)))
    return path
