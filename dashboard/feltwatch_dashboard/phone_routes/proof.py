"""How a paired phone says who it is, and sends a picture."""

import re

from flask import request

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.phone import LARGEST_PICTURE


def key_and_sender() -> tuple[str, str]:
    """The pairing key and the phone's own id. They are in headers, which no other site's page can set."""
    if not re.fullmatch(r"[0-9a-f-]{8,64}", sender := request.headers.get("Phone-Sender", "")):
        raise InputError("the sender must be 8 to 64 hex digits")
    return request.headers.get("Phone-Key", ""), sender


def posted_picture() -> bytes:
    request.max_content_length = LARGEST_PICTURE
    return request.get_data()
