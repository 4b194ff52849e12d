"""What a host sends to the group after a night: the facts for its picture and its video, and the video itself."""
