"""Amounts, stakes, betting, pots and the bank."""
