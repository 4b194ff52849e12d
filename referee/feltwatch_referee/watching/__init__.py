"""Follows a table: keeps its sightings, and writes their story into the journal."""
