"""Turns what the camera sees into verdicts. No devices, no clock, no storage."""
