import json
from dataclasses import asdict

import cv2
import pytest
from hypothesis import settings

from tests.support import FilmedNight, Night

cv2.setNumThreads(1)  # the tests already run side by side
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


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
