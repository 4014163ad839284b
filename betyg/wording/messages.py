"""A message that keeps its code and values, so that each reader gets it in her own language."""

from functools import partial
from typing import Any, Self

from betyg.wording.catalogue import FALLBACK, LANGUAGES, Phrases


class Message(str):
    """As a string it is the English phrase, followed by its hint.

    >>> message = Message("reading.empty_table", name="9A.csv")
    >>> message.say("sv")
    '9A.csv är tom. Den behöver en rad med kolumnnamn och data under den.'
    """

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, /, **values: Any) -> Self:
        self = super().__new__(cls, _with_hint(code, values, FALLBACK))
        self.code, self.values = code, values
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, **self.values), ()

    def say(self, language: str, *, hint: bool = False) -> str:
        if hint:
            return _with_hint(self.code, self.values, language)
        return Phrases(language)(self.code, **self.values)


def _with_hint(code: str, values: dict[str, Any], language: str) -> str:
    say = Phrases(language)
    return f"{say(code, **values)} {say.hint(code, **values)}".strip()


def in_language(text: str, language: str, *, hint: bool = False) -> str:
    """A `Message` in that language. Any other text, such as a user's own, as it is."""
    return text.say(language, hint=hint) if isinstance(text, Message) else text


def in_each_language(text: str) -> dict[str, str]:
    """The page keeps them all, so that a message follows when she changes its language."""
    return {language: in_language(text, language) for language in LANGUAGES}
