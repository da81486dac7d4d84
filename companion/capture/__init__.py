"""The camera's thread, which reads each frame and keeps the last minute's."""
