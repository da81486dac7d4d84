"""Turns a scene into the picture that a camera would take of it."""
