"""What stands behind the running app."""

from dataclasses import dataclass

from flask import current_app

from feltwatch_dashboard.keys import Keys
from feltwatch_dashboard.phone_port.port import PhonePort
from feltwatch_referee.audit.upload import AuditedVideo
from feltwatch_referee.broadcast.broadcast import Broadcast
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.cameras.seat_phones import SeatPhones
from feltwatch_referee.referee import Referee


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
