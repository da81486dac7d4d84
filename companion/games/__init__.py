"""The games: their rules, their boards, and how each one's table reads."""
