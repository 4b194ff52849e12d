"""What the pages are sent. Each type is beside the code that fills it."""
