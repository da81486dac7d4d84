"""Café International: its practice box and its players."""
