"""The catalogue as plain values, for the page to fill in."""

from collections.abc import Iterable, Sequence
from typing import Any

from fluent.syntax import ast

from betyg.wording.catalogue import FALLBACK, parsed, topics

PlainPattern = str | dict[str, Any]
"""Text with `{blanks}`; or `select`, the value that chooses, with its `variants` and the `default` key."""


def plain_catalogue(language: str, wanted: Iterable[str]) -> dict[str, dict[str, PlainPattern]]:
    """The phrases by topic and name, without their hints. What the language lacks is in English."""
    return {topic: plain_topic(FALLBACK, topic) | plain_topic(language, topic) for topic in wanted}


def plain_topic(language: str, topic: str) -> dict[str, PlainPattern]:
    entries = parsed(language, topic).body if topic in topics(language) else []
    return {
        entry.id.name: _plain(entry.value.elements)
        for entry in entries
        if isinstance(entry, ast.Message) and entry.value
    }


def _plain(elements: Sequence[Any]) -> PlainPattern:
    text = ""
    for at, element in enumerate(elements):
        part = getattr(element, "expression", element)
        if isinstance(part, ast.SelectExpression):
            return _plain_choice(part, elements[:at], elements[at + 1 :])
        if isinstance(part, ast.VariableReference):
            text += f"{{{part.id.name}}}"
        else:
            text += part.parse()["value"] if isinstance(part, ast.StringLiteral) else part.value
    return text


def _plain_choice(choice: Any, before: Sequence[Any], after: Sequence[Any]) -> PlainPattern:
    variants = {
        getattr(variant.key, "name", None) or variant.key.value: variant for variant in choice.variants
    }
    return {
        "select": choice.selector.id.name,
        "variants": {key: _plain([*before, *own.value.elements, *after]) for key, own in variants.items()},
        "default": next(key for key, variant in variants.items() if variant.default),
    }
