"""The options in an overlay's address."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter

from feltwatch_engine.validation import validated
from feltwatch_referee.broadcast.picture import PictureStyle

Part = Literal[
    "title",
    "players",
    "board",
    "pot",
    "odds",
    "outs",
    "swaps",
    "winner",
    "standings",
    "replay",
    "clock",
    "names",
    "breaks",
]
PARTS: tuple[Part, ...] = get_args(Part)
_CHROMAS = {"green": "00ff00", "blue": "0000ff", "magenta": "ff00ff"}


def _colour(text: str) -> str:
    digits = _CHROMAS.get(text.lower(), text.lower().removeprefix("#"))
    if len(digits) != 6 or digits.strip("0123456789abcdef"):
        raise ValueError(f"choose {', '.join(_CHROMAS)} or six hex digits")
    return f"#{digits}"


class OverlayOptions(BaseModel):
    """How the overlay looks. docs/streaming.md describes each option."""

    parts: Annotated[tuple[Part, ...], BeforeValidator(lambda text: text.replace(",", " ").split())] = PARTS
    position: Literal["left", "right", "bottom", "top"] = "left"
    scale: Annotated[float, Field(ge=0.5, le=2)] = 1
    deck: Literal["two-colour", "four-colour"] = "two-colour"
    chroma: Annotated[str, AfterValidator(_colour)] | None = None
    picture: PictureStyle | None = None
    hold: Annotated[float, Field(ge=0, le=60)] = 8
    face: bool = False
    sample: bool = False
    look: Literal["saved"] | None = None


OPTIONS = tuple(OverlayOptions.model_fields)
_SHAPE = TypeAdapter(OverlayOptions)


def options_in(query: Mapping[str, str]) -> dict[str, str]:
    """Without the rest of an address's query, such as its key."""
    return {name: value for name, value in query.items() if name in OPTIONS}


def read_options(options: Mapping[str, str], saved: Mapping[str, str] | None = None) -> OverlayOptions:
    """With `look=saved`, any that are not given are those `saved` on the Stream page."""
    return validated(_SHAPE, {**saved, **options} if saved and "look" in options else options)
