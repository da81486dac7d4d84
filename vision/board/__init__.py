"""Finds the board in a picture."""
