"""The live loop from a source of frames to the referee, and the camera's health."""
