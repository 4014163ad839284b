"""Equations, inequalities and chemical reactions that are typed as text."""

from collections.abc import Iterator

import regex

from featurizer.passages.cues import compiled
from featurizer.passages.passage import Passage

_RELATION = r"<?[-=]{1,2}>|[<>]=|(?<= )[<>]|[<>](?! )|[=≤≥≈≠→⇌↔⇒⇔]"
_OPERATOR = rf"{_RELATION}|[-+−–*/·⋅∙×÷^±]"
_LETTERS = r"(?:sqrt|\p{Lu}\p{Ll}{0,2}|\p{Ll}{1,3})(?!\p{Ll})"
"""A symbol, an element or a product such as `mgh`. More letters are a word."""
_BRACKETED = r"[(\[](?:(?!\p{Ll}{4})[^()\[\]\n]|\([^()\n]{1,30}\)){1,40}+[)\]]"
_PIECE = rf"(?:\d++(?:[.,]\d++)?|{_LETTERS}|{_BRACKETED}|[\p{{No}}⁺⁻%°′_√])"
_UNIT = r"(?:[kMcdmµμn]?(?:mol|Hz|Pa|Wh|[mgslLNJWVAKΩ])|min|kr|h|°C|%)[²³23]?(?!\w)"
_COMPOUND = rf"\p{{Lu}}\p{{Ll}}?(?=[\p{{N}}\p{{Lu}}(]){_PIECE}{{1,16}}+"
_OPERAND = rf"[∑∫±−-]?{_PIECE}{{1,24}}+(?:(?<=\d) (?:{_UNIT}|{_COMPOUND}))?(?!\w)"
_FORMULA = rf"(?<![\w=]){_OPERAND}(?:[ \t]?(?:{_OPERATOR})[ \t]?{_OPERAND}){{1,40}}+"
_SIGN = regex.compile(_RELATION)


def formulas(text: str) -> Iterator[Passage]:
    """
    >>> text = "Vi fick v = 12 m / 4 s = 3 m/s där, och 2 H2 + O2 -> 2 H2O."
    >>> [text[start:end] for start, end, _ in formulas(text)]
    ['v = 12 m / 4 s = 3 m/s', '2 H2 + O2 -> 2 H2O']
    """
    if _SIGN.search(text):
        for formula in compiled(_FORMULA).finditer(text):
            if _SIGN.search(formula[0]):
                yield Passage.of(formula, "formula")
