"""What stands behind the running app."""

from dataclasses import dataclass

from flask import current_app

from dashboard.keys import Keys
from referee.camera import Camera
from referee.referee import Referee
from referee.streaming.broadcast import Broadcast


@dataclass(frozen=True)
class Services:
    referee: Referee
    camera: Camera
    broadcast: Broadcast
    keys: Keys
    lan: bool


def services() -> Services:
    found: Services = current_app.extensions["feltwatch"]
    return found


def referee() -> Referee:
    return services().referee


def camera() -> Camera:
    return services().camera
