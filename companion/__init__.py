"""A camera referee for real board games. Every Python module is internal."""
