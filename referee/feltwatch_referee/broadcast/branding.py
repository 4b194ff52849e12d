"""Sets the title, the colours, the logo and the players' pictures that a stream and the TV branding."""

import base64
import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

import cv2

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import is_name
from feltwatch_referee.storage.changes import NotSaved
from feltwatch_referee.venue.settings import Branding
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.photos import decode_photo
from feltwatch_vision.types import Picture

LONGEST_TITLE = 60  # characters
_LOGO = (640, 320)  # pixels at most: twice what a 1080p stream draws
_PORTRAIT = 256  # pixels a side, likewise


def _webp(picture: Picture, width: int, height: int) -> bytes:
    scale = min(1, width / picture.shape[1], height / picture.shape[0])
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    shrunk = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".webp", shrunk, [cv2.IMWRITE_WEBP_QUALITY, 90])[1].tobytes()


def _square(picture: Picture) -> Picture:
    """The middle, or a little above it in a tall picture, where a face is."""
    (height, width), side = picture.shape[:2], min(picture.shape[:2])
    top, left = (height - side) // 3, (width - side) // 2
    return picture[top : top + side, left : left + side]


def _picture_names(branding: Branding) -> set[str]:
    return {*filter(None, [branding.logo, *branding.portraits.values()])}


class BrandingEditor:
    """Pictures are kept small, without their metadata, in the database, and are named by their digest."""

    def __init__(self, venue: Venue) -> None:
        self._books, self._changes = venue.books, venue.changes
        self._branding, self._art = venue.settings.branding, venue.settings.art

    def set_words(self, title: str, accent: str, backdrop: str) -> None:
        if len(title := title.strip()) > LONGEST_TITLE or (title and not is_name(title)):
            raise InputError(f"a title is one line of up to {LONGEST_TITLE} characters")
        with self._changes.lock:
            self._branding.set_at_once(replace(self._branding.get(), title=title, accent=accent, backdrop=backdrop))

    def set_picture(self, player: int | None, file: BinaryIO | None, called: str = "") -> None:
        """Sets a player's picture, or with no player the logo. With no file, it is removed."""
        webp, name = b"", None
        if file:
            picture = decode_photo(file, called, keeps_alpha=True)
            webp = _webp(_square(picture), _PORTRAIT, _PORTRAIT) if player else _webp(picture, *_LOGO)
            name = hashlib.sha256(webp).hexdigest()[:24]
        with self._changes.lock:
            before = self._branding.get()
            after = self._with_portrait(before, player, name) if player else replace(before, logo=name)
            if name:
                self._art(name).set(base64.b64encode(webp).decode())
            self._branding.set_at_once(after)
            with suppress(NotSaved), self._changes.transaction():
                for unused in _picture_names(before) - _picture_names(after):
                    self._art(unused).drop()

    def _with_portrait(self, branding: Branding, player: int, name: str | None) -> Branding:
        self._books.people.name(player)  # refuses an unknown player
        records = self._books.people.records(player)
        others = {other: kept for other, kept in branding.portraits.items() if other not in records}
        return replace(branding, portraits=others | ({records[0]: name} if name else {}))

    def picture(self, name: str) -> bytes | None:
        kept = self._art(name).get()
        return base64.b64decode(kept) if kept else None
