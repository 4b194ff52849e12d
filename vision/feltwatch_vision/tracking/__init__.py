"""Follows a table from frame to frame: motion, cards, piles and chips, camera bumps, and the table's plane."""
