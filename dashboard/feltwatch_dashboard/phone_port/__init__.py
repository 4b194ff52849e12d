"""The TLS port, which carries all that a phone may change or keep private. A page may use a camera only over TLS."""
