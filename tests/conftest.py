import gc
import json
import os
from dataclasses import asdict

import cv2
import pytest
from hypothesis import settings

from tests.support import FilmedNight, Night

cv2.setNumThreads(1)  # the tests already run side by side
os.environ.update(OPENCV_FOR_THREADS_NUM="1", OMP_NUM_THREADS="1", OMP_WAIT_POLICY="PASSIVE")  # so do their commands
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.parent.name != "vision")  # or its training runs last, with a core idle
    gc.freeze()
    gc.set_threshold(20_000)  # as the server does


@pytest.fixture
def night():
    night = Night()
    yield night
    night.referee.close()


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
