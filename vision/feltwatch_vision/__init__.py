"""Pictures in, cards on the table out. It knows cards, rows and zones, but no game and no hand's rank."""
