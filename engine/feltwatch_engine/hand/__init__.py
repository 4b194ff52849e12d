"""One hand: its events, its state, what is due, what is irregular, and the ruling."""
