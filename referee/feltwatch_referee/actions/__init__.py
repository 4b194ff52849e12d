"""What a dealer can do. Each action checks itself, and says why it is refused."""
