"""Draws cards, tables and films of them, with no outside art."""
