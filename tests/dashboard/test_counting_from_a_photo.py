"""Counting a stack from a photo, with the shipped networks on a rendered picture."""

import cv2
import pytest
from playwright.sync_api import expect

from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.view import CameraPose
from tests.dashboard.servers import hosting
from tests.support import ChipNight, wait_until

STACKS = (("white", 4), ("red", 7), ("blue", 3))
CLOSE_UP = CameraPose(elevation=30, distance=0.3, field=55, size=(1024, 768))


def chips_on_a_table(stacks=STACKS):
    film = Film((1600, 900), 100, (72, 108, 28), seed=3)
    for n, chips in enumerate(stacks):
        film.props.append(prop := Prop(None, chips=chips))
        prop.put(0, Pose(800 + 100 * (n - (len(stacks) - 1) / 2), 450))
    return film


def photo_of(film):
    jpeg = cv2.imencode(".jpg", film.camera(CLOSE_UP)(0))[1].tobytes()
    return {"name": "chips.jpg", "mimeType": "image/jpeg", "buffer": jpeg}
