"""Measures the product on simulated games. `docs/practice.md` explains the figures."""
