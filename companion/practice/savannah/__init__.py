"""Savannah Café: its practice box and its players."""
