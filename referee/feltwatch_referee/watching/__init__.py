"""Turns what lies on the table into hand events."""
