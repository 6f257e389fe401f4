"""The failure that a command reports to its user without a traceback."""


class FadestoneError(Exception):
    """Something went wrong that the user can put right: `cure` says how."""

    def __init__(self, cause: str, cure: str = "") -> None:
        super().__init__(f"{cause} {cure}".strip())
        self.cause = cause
        self.cure = cure
