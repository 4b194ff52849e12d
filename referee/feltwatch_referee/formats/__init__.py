"""Hands as files: PHH in and out, our own JSON, and the ledger as CSV."""
