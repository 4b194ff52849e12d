"""Looks after a data folder: backing up, restoring, pruning and verifying."""
