"""The practice boxes, a simulated camera, and players for it."""
