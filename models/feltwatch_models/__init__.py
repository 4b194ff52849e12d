"""The shipped models. See models/README.md."""
