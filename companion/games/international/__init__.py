"""Café International, tile laying at café tables."""
