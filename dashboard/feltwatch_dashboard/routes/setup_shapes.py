"""The answers that the Camera page is sent."""

from dataclasses import dataclass

from feltwatch_vision.capture.devices import Controls
from feltwatch_vision.capture.sources import SourceKind
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.quality import Finding


@dataclass(frozen=True)
class WebcamView:
    number: str
    name: str
    chosen: bool


@dataclass(frozen=True)
class DeviceView:
    """What the open camera delivers, in frames a second, and which controls its driver ignored.

    It `has_levels` if this system lets a webcam's focus and exposure be set.
    """

    kind: SourceKind | None
    has_levels: bool
    rate: float | None
    ignored: list[str]
    backends: list[str]
    controls: Controls


@dataclass(frozen=True)
class Advice:
    """How good the picture is. `slanted` if it is flattened before it is read."""

    findings: list[Finding]
    slanted: bool
    mirrored: bool
    flipped: bool


@dataclass(frozen=True)
class DecksView:
    """The taught decks, and the deck or model file in use."""

    names: list[str]
    chosen: ModelChoice
