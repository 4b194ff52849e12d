"""Makes the shipped models: `python -m feltwatch_vision.training --help`."""
