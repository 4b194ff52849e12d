"""Draws the pictures that people see: labelled photos, the table from above, and cards' letters and pips."""
