"""What stands behind the running app."""

from dataclasses import dataclass

from flask import current_app

from feltwatch_dashboard.keys import Keys
from feltwatch_dashboard.phone_port.port import PhonePort
from feltwatch_referee.audit.upload import AuditedVideo
from feltwatch_referee.camera.loop import Camera
from feltwatch_referee.referee import Referee
from feltwatch_referee.seat_phones.phones import SeatPhones
from feltwatch_referee.streaming.broadcast import Broadcast


@dataclass(frozen=True)
class Services:
    """The objects that routes use."""

    referee: Referee
    camera: Camera
    broadcast: Broadcast
    keys: Keys
    seat_phones: SeatPhones
    phone_port: PhonePort
    audited: AuditedVideo
    lan: bool


def services() -> Services:
    found: Services = current_app.extensions["feltwatch"]
    return found


def referee() -> Referee:
    return services().referee


def camera() -> Camera:
    return services().camera
