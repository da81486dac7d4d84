"""The Wi-Fi of an installed Pi: known networks, and a hotspot of its own when there is none."""
