"""Reads the pieces on a place or in a zone."""
