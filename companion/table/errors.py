"""Why the table may refuse a command. In each case nothing has changed."""

from companion.errors import BadInputError
from companion.games.game import Breach
from companion.words import Phrase


class IllegalError(BadInputError):
    def __init__(self, breach: Breach) -> None:
        super().__init__(breach.words)
        self.breach = breach


class StaleError(BadInputError):
    def __init__(self) -> None:
        super().__init__(Phrase("The game changed just before your tap. Have a look, then try again."))


class NoGameError(BadInputError):
    def __init__(self) -> None:
        super().__init__(Phrase("No game is on the table. Start one first."))


class SecretError(BadInputError):
    def __init__(self) -> None:
        super().__init__(Phrase("This would give away the order of the cards. Open the tracker first."))
