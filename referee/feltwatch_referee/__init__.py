"""Joins vision and the engine: hand events from the camera and the dealer, the store, and audits."""
