"""What the play screen shows: the table's view, and what one device is in the middle of."""
