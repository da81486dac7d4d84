"""The reader's errors."""


class UnreadableError(Exception):
    """A photo, a set of taps or an edition cannot be used. The message names the file, the cause and the remedy."""


class UnlearntError(UnreadableError):
    """Pieces lie where they were tapped, but what was learnt of them does not find them again."""
