"""Savannah Café, a card-driven race."""
