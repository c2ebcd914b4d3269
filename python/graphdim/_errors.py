"""What graphdim raises and warns of."""


class Error(ValueError):
    """The base of graphdim's errors. The message names the cause."""


class OptionError(Error):
    """An option that is unknown, malformed or out of range, whatever the data."""


class DataError(Error):
    """Data that cannot be used: NaN, ragged rows, too few points."""


class UnsupportedInput(Error):
    """Sound data of a kind that the call does not take."""


class FailureWarning(UserWarning):
    """One of several estimates failed. Its place holds a `Failure`."""
