"""Where pictures come from: webcams, streams, video files and stills."""
