"""The API behind Tonight, the screen that sets a night up."""

from flask import Blueprint

blueprint = Blueprint("tonight", __name__)
