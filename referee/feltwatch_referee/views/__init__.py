"""Builds what the pages show."""
