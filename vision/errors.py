"""The reader's one error."""


class UnreadableError(Exception):
    """A photo, a set of taps or an edition cannot be used. The message names the file, the cause and the remedy."""
