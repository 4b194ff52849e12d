"""One data folder: its people, sessions and books, and the tables that play into them."""
