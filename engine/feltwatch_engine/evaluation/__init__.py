"""Which hand wins and why, and the odds before the cards are all out."""
