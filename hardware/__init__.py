"""Cameras, lights and buttons. Knows no game."""
