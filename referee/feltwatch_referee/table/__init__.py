"""One table: its seats, the hand being played, and what its dealer can do."""
