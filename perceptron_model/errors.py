"""The one error that users are meant to see."""


class LabError(ValueError):
    """Bad input. The message is one line and names the cause."""
