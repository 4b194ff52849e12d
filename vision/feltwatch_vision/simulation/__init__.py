"""Draws simulated cards, tables and videos of them, with no outside art."""
