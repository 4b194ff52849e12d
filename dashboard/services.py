"""The referee and the camera behind the running app."""

from flask import current_app

from referee.camera import Camera
from referee.referee import Referee


def referee() -> Referee:
    found: Referee = current_app.extensions["referee"]
    return found


def camera() -> Camera:
    found: Camera = current_app.extensions["camera"]
    return found
