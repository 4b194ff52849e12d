"""What the host can do in a tournament, and the advice that they are given."""
