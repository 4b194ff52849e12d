"""Turns pictures into the cards on a table. It knows cards, rows and zones, but no game's rules."""
