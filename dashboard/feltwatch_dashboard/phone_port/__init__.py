"""The TLS port for paired phones, since a page may use a camera only over TLS."""
