"""One module for each command. OpenCV and Flask are imported only once a command runs."""
