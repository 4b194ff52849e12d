"""Points and money, summed: for one session, for the tab that runs across them, and for the season."""
