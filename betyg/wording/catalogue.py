"""Looking a phrase up, and filling it in."""

import math
import sys
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # Fluent and Babel are imported when first needed, which `--help` never does.
    from fluent.runtime import FluentBundle
    from fluent.syntax.ast import Resource

FOLDER = Path(__file__).parent
FALLBACK = "en"
LANGUAGES = tuple(sorted({file.parent.name for file in FOLDER.glob("*/*.ftl")}))
LISTED_ITEMS = 50
LISTED_CHARS = 100


class Phrases:
    """The catalogue of one language. A pack for a language that has none may bring its own `folder`.

    >>> say = Phrases("sv")
    >>> say("page.pupil_count", count=1), say("page.pupil_count", count=30), say.number(0.125, ".1%")
    ('1 elev', '30 elever', '12,5\\xa0%')
    """

    def __init__(self, language: str, folder: Path | None = None) -> None:
        own = folder if folder and folder.is_dir() else None
        self.language = language if own or language in LANGUAGES else FALLBACK
        self._shelves = [(self.language, own), (self.language, None), (FALLBACK, None)][own is None :]

    def __call__(self, code: str, /, **values: object) -> str:
        """The phrase with these values in it. A list shows its first items, and a tuple all of them."""
        bundle, message = self._look_up(code)
        return self._fill_in(code, bundle, message.value, values)

    def __contains__(self, code: str) -> bool:
        topic, _, name = code.partition(".")
        return topic in topics(FALLBACK) and _bundle(FALLBACK, topic, None).has_message(name)

    def hint(self, code: str, /, **values: object) -> str:
        """What a user of the commands can do about it. Empty if the phrase has no hint."""
        bundle, message = self._look_up(code)
        hint = message.attributes.get("hint")
        return self._fill_in(code, bundle, hint, values) if hint else ""

    def number(self, value: float, style: str | None = None) -> str:
        """With the language's decimal mark; by default to three significant digits, or as a whole number."""
        if math.isnan(value):
            return "–"
        style = style or (".0f" if abs(value) >= 100 else ".3g" if abs(value) >= 0.01 else ".3f")
        text = format(value, style) if value or "%" in style or "+" in style else "0"
        return text.translate(_number_signs(self.language))

    @property
    def decimal_mark(self) -> str:
        return _number_signs(self.language)[ord(".")]

    def _look_up(self, code: str) -> tuple["FluentBundle", Any]:
        topic, _, name = code.partition(".")
        for language, folder in self._shelves:
            if topic in topics(language, folder) and (bundle := _bundle(language, topic, folder)).has_message(
                name
            ):
                return bundle, bundle.get_message(name)
        raise KeyError(f"The catalogue has no phrase {code}.")

    def _fill_in(self, code: str, bundle: "FluentBundle", pattern: Any, values: dict[str, object]) -> str:
        text, errors = bundle.format_pattern(
            pattern, {key: self._written(one) for key, one in values.items()}
        )
        if errors:
            raise KeyError(f"The phrase {code} can't be filled in: {errors[0]}")
        return str(text)

    def _written(self, value: Any) -> str | int | float:
        """Numbers stay numbers, so that Fluent chooses their plural and writes them the language's way."""
        if isinstance(value, Integral):
            return int(value)
        if isinstance(value, Real):
            return float(value)
        if isinstance(value, list | tuple):
            shown = value[:LISTED_ITEMS] if isinstance(value, list) else value
            text = ", ".join(str(self._written(item))[:LISTED_CHARS] for item in shown)
            return (
                self("common.and_more", shown=text, more=more) if (more := len(value) - len(shown)) else text
            )
        return value.say(self.language) if hasattr(value, "say") else str(value)


@cache
def topics(language: str, folder: Path | None = None) -> frozenset[str]:
    return frozenset(file.stem for file in (folder or FOLDER / language).glob("*.ftl"))


@cache
def parsed(language: str, topic: str, folder: Path | None = None) -> "Resource":
    from fluent.syntax import parse

    return parse(
        ((folder or FOLDER / language) / f"{topic}.ftl").read_text(encoding="utf-8-sig"), with_spans=False
    )


@cache
def _bundle(language: str, topic: str, folder: Path | None) -> "FluentBundle":
    from fluent.runtime import FluentBundle, resolver

    # Fluent's limit guards against untrusted catalogues. It would refuse a list of a whole year's pupils.
    resolver.MAX_PART_LENGTH = sys.maxsize
    bundle = FluentBundle([language, FALLBACK], use_isolating=False)
    bundle.add_resource(parsed(language, topic, folder))
    return bundle


@cache
def _number_signs(language: str) -> dict[int, str]:
    from babel import numbers

    return {
        ord("."): numbers.get_decimal_symbol(language),
        ord(","): numbers.get_group_symbol(language),
        ord("%"): numbers.format_percent(0, locale=language).replace("0", ""),
    }
