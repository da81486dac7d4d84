"""The error that people can mend themselves."""

from companion.words import Phrase


class BadInputError(Exception):
    """A file, setting or request that cannot be used. The message names the cause and the remedy."""

    def __init__(self, words: Phrase | str) -> None:
        super().__init__(str(words))
        self.words = words
        """A phrase if players may read it on the page, so that it can be said in their language."""
