"""What the host is told when the camera fails: the symptom, then the likely causes."""

from feltwatch_vision.capture.live import SourceFault
from feltwatch_vision.capture.sources import SourceKind
from feltwatch_vision.tracking.tracker import PictureFault

_NO_FRAMES = {
    "camera": "it may be unplugged, held by another program such as OBS, or not permitted in the privacy settings",
    "phone": "it may be locked, on a call or off the Wi-Fi, or its page may be closed or need reloading",
    "stream": "it may be switched off or off the network, or its address or password may be wrong",
}
_FROZEN = {
    "camera": "it may have been unplugged, or its driver may have hung",
    "phone": "another app may have taken its camera, so reload its page",
    "stream": "the camera, or the program that sends the stream, may have stopped",
}
_BLACK = "the lights may be off or the lens covered"
_WITHHELD = ", or another program such as OBS holds it, or its permission was denied"


def camera_fault(state: SourceFault | PictureFault, kind: SourceKind, label: str, cause: str | None = None) -> str:
    if state == "no-frames":
        return f"No frames from {label}: {cause or _NO_FRAMES[kind]}"
    if state == "frozen":
        return f"The picture from {label} is frozen: {_FROZEN[kind]}"
    if state == "black":
        return f"The picture from {label} is black: {_BLACK}{_WITHHELD * (kind == 'camera')}"
    return f"{label} no longer shows the table: the lens may be covered, the light changed, or the camera knocked"
