"""Turns what the camera sees into verdicts, for any game. No devices, no clock, no storage."""
