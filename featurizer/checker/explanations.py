"""What a finding tells the pupil, as a pack's declarations word it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import regex

from featurizer.annotation.document import Token
from featurizer.checker.finding import KINDS
from featurizer.checker.kinds import kind_name
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack

LONGEST_QUOTE = 60


class Advice(NamedTuple):
    message: str
    topic: str

    def filled_in(self, text: str, last: str = "", new: str = "", tip: str = "") -> str:
        return self.message.format(text=_cut(text), last=_cut(last), new=_cut(new), tip=tip).rstrip()


def explanations_of(declared: dict[str, Any], pack: Pack) -> dict[str, Advice]:
    """By language, from a table with a kind, a message, and perhaps a topic and translations."""
    kind, explanations = one_of(declared["kind"], "kind", KINDS), {}
    for language, texts in {pack.language: declared, **declared.get("translated", {})}.items():
        if re.search("[{}]", re.sub("{text}|{last}|{new}|{tip}", "", texts["message"])):
            raise ValueError("a message may have no other braces than {text}, {last}, {new} and {tip}")
        topic = texts.get("topic", "").strip() or kind_name(kind, language, pack)
        explanations[language] = Advice(texts["message"], topic)
    return explanations


def one_of(value: Any, key: str, allowed: Sequence[object]) -> Any:
    if value not in allowed:
        raise ValueError(f"{key} must be one of {', '.join(map(str, allowed))}, not {value!r}")
    return value


@contextmanager
def reading(path: Path, place: str) -> Iterator[None]:
    """Tells a fault in a file of declarations with its place."""
    try:
        yield
    except FeaturizerError:
        raise
    except KeyError as error:
        raise FeaturizerError(f"{path}, {place}: {error} is missing.") from error
    except (ValueError, regex.error) as error:
        raise FeaturizerError(f"{path}, {place}: {error}.") from error
    except (TypeError, AttributeError) as error:
        raise FeaturizerError(f"{path}, {place}: a value has the wrong type ({error}).") from error


def joined(tokens: Sequence[Token]) -> str:
    """The tokens with a space wherever the text has any."""
    rest = [" " * (left.end < right.start) + right.form for left, right in pairwise(tokens)]
    return tokens[0].form + "".join(rest)


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
