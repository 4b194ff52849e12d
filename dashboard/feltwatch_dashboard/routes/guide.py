"""The guide to a first night, and the demo that it offers."""

from flask import Blueprint

blueprint = Blueprint("guide", __name__)
