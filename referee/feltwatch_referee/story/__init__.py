"""Finds the hand that best explains the sightings. Pure: no clock, no store and no picture."""
