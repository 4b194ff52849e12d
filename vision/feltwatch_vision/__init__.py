"""Pictures in, cards on the table out. Knows no poker."""
