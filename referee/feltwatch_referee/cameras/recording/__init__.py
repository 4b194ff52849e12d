"""Takes the camera's scans, and writes the hands and the seats that they show into the books."""
