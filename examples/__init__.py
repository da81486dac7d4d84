"""Worked examples. They are no part of the product."""
