"""Fits the costs by which hands are followed, on simulated nights."""
