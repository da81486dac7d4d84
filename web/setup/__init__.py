"""The pages before play: teaching a box, the shelf of boxes, and a new game."""
