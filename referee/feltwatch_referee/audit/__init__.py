"""Rules a photo, a video or a hand history, and stores nothing."""
