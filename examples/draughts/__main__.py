"""`python -m examples.draughts` is the `companion` command, with draughts added to its games."""

from companion.cli.main import main
from companion.games.catalogue import GAMES
from examples.draughts.game import Draughts

GAMES[Draughts.key] = Draughts()
main()
