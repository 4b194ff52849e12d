"""Makes the shipped models: `python -m vision.training --help`."""
