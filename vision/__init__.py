"""Reads taught pieces on a taught board. Knows no game."""
