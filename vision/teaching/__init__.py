"""Learns a box from its photos."""
