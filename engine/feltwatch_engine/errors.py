"""The one error that people are meant to read."""


class InputError(ValueError):
    """Something given to Feltwatch cannot be used. The message is one line and names the cause."""
