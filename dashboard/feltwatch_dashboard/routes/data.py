"""Downloading all that Feltwatch keeps, and opening such a download."""

from flask import Blueprint

blueprint = Blueprint("data", __name__)
