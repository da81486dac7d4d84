"""English draughts, as the worked example of docs/adding-a-game.md."""
