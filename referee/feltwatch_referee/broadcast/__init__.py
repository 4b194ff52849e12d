"""What goes out to a video stream: the overlay and the table picture, both held back by one delay."""
