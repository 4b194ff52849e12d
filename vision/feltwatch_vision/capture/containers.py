"""Whether a video file is as long as its container says. Durations cannot tell: trims and sound make them differ."""

from typing import BinaryIO

_MATROSKA, _SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"free", b"skip", b"wide", b"moof")


def _mp4_length(file: BinaryIO) -> int:
    end = 0
    while (header := _read_at(file, end))[4:8] in _MP4_BOXES:
        size = int.from_bytes(header[:4])
        if (size := int.from_bytes(header[8:]) if size == 1 else size) < 8:
            break
        end += size
    return end


def _read_at(file: BinaryIO, place: int) -> bytes:
    file.seek(min(place, 2**40))
    return file.read(16)


def promised_length(file: BinaryIO) -> int | None:
    """The least number of bytes that an MP4, MOV, AVI, MKV or WebM says it has. None if it does not say."""
    file.seek(0)
    start = file.read(128)
    if start[4:8] in _MP4_BOXES:
        return _mp4_length(file)
    if start[:4] == b"RIFF":
        return int.from_bytes(start[4:8], "little") + 8
    # A Matroska segment's size is eight bytes that begin with 01, and all ones while it is still being recorded.
    if start[:4] == _MATROSKA and (at := start.find(_SEGMENT + b"\x01")) > 0 and start[at + 5] != 0xFF:
        return at + 12 + int.from_bytes(start[at + 5 : at + 12])
    return None
