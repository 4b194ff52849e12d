"""Follows cards from frame to frame: motion, covered zones, bumps, and the plane of a fixed camera."""
