"""Trains the two networks that find stacks of chips and count them."""
