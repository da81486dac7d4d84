"""The error that people can mend themselves."""


class BadInputError(Exception):
    """A file, setting or request that cannot be used. The message names the cause and the remedy."""
