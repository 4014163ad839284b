"""The one error for a user's mistake."""

from typing import Any

from betyg.wording.catalogue import Phrases
from betyg.wording.messages import Message


class UserError(ValueError):
    """A mistake that the user can mend. The message names the file, row or option, and the remedy.

    It is raised with the `code` of a phrase and the phrase's values, or with a finished `Message`.
    """

    def __init__(self, code: str, /, **values: Any) -> None:
        if not isinstance(code, Message):
            code = Message(code, **values) if code in Phrases("en") else Message("common.verbatim", text=code)
        self.message, self.code = code, code.code
        super().__init__(code)


def message_of(error: Exception) -> Message:
    """The libraries' errors are in English, and may name a phrase that says the same in any language."""
    if isinstance(error, UserError):
        return error.message
    if isinstance(code := getattr(error, "code", None), str) and code in Phrases("en"):
        return Message(code, **getattr(error, "values", {}))
    return Message("common.verbatim", text=str(error))
