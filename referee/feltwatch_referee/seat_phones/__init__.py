"""Players' own phones, which read and hand in their hole cards, and act for their seats."""
