"""A tournament: its levels, seats, places and prizes."""
