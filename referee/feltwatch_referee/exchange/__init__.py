"""Hands and ledgers as files: PHH in and out, our own JSON, and CSV."""
