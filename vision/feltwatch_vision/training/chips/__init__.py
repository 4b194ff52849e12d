"""Trains the networks that find stacks of chips and count them."""
