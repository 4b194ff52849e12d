"""Where things lie: the camera's position, the zones, and cards in rows and groups."""
