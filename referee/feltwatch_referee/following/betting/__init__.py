"""From the stacks of chips that were seen in one hand to its likeliest betting. No ruling depends on it."""
