class DataError(ValueError):
    """Grades, features or settings that can't be used. The message names the cause and the remedy.

    An application can word it in its own terms from `code` and `values`, where it has them.
    """

    def __init__(self, message: str, code: str | None = None, /, **values: object) -> None:
        super().__init__(message)
        self.code, self.values = code, values


class MissingExtraError(DataError):
    """A scorer needs a library that isn't installed."""
