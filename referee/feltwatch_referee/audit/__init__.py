"""Gives rulings on a photo, a video or a saved case, and stores nothing."""
