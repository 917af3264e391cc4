"""The errors that users can fix. Every interface shows them without a traceback."""


class InputError(ValueError):
    """Data or settings that cannot give a right answer. The message names the cause."""


class MissingData(InputError):
    """A source that a result needs is in neither the cache nor a mirror."""
