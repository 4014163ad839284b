"""Text that looks the same is made the same, and keeps its way back to what was written."""

import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

import regex

_ORDINARY = regex.compile(r"[\t\n\r -_a-~¡-¬®-³µ-ÿ–—“”…]*+")
_SAME_LENGTH = (
    (regex.compile(r"(?![\t\n\v\f\r\x85])[\p{Cc}\p{Zs}]"), " "),
    (regex.compile(r"\p{Cs}"), "\N{REPLACEMENT CHARACTER}"),
    (regex.compile("[\N{HYPHEN}\N{NON-BREAKING HYPHEN}]"), "-"),
)
_APOSTROPHE = regex.compile(r"(?<=[\p{L}\p{N}])[’‘´`ʼ](?=\p{L})")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LIGATURE = regex.compile("[\ufb00-\ufb06]")
# Composing takes quadratic time in a run of marks, so they are taken 30 at a time, as in UAX #15.
_CLUSTER = regex.compile(
    r"""
      \xad\r?\n
    | (?!(?<=\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?)\u200d\p{Extended_Pictographic})
      \p{Default_Ignorable_Code_Point}
    | [^\s\p{M}]\p{M}{1,30} | \p{M}{1,30} | \p{Hangul_Syllable_Type=L}[\u1160-\u11ff]{1,2}
    | [\ufb00-\ufb06\p{NFC_Quick_Check=No}]
    """,
    regex.VERBOSE,
)


@dataclass(frozen=True)
class Cleaned:
    text: str
    shifts: list[tuple[int, int, int, int]]
    """For each stretch that changed its length: its start and end here, and its start and end as written."""

    def written(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the text as it was written."""
        return self._written(start)[0], self._written(end - 1)[1]

    def _written(self, position: int) -> tuple[int, int]:
        at = bisect_right(self.shifts, position, key=lambda shift: shift[0])
        _, end, written_start, written_end = self.shifts[at - 1] if at else (0, 0, 0, 0)
        if position < end:
            return written_start, written_end
        position += written_end - end
        return position, position + 1


def clean(text: str) -> Cleaned:
    """The text composed (NFC), without invisible characters and ligatures, and with one kind of space,
    hyphen and apostrophe."""
    if _ORDINARY.fullmatch(text):
        return Cleaned(text, [])
    for pattern, replacement in _SAME_LENGTH:
        text = pattern.sub(replacement, text)
    shifts: list[tuple[int, int, int, int]] = []

    def compose(match: regex.Match[str]) -> str:
        composed = _composed(match[0])
        if len(composed) != len(match[0]):
            start = match.start() + (shifts[-1][1] - shifts[-1][3] if shifts else 0)
            shifts.append((start, start + len(composed), *match.span()))
        return composed

    return Cleaned(_APOSTROPHE.sub("'", _CLUSTER.sub(compose, text)), shifts)


def _composed(cluster: str) -> str:
    if cluster.endswith("\n"):
        return ""
    return unicodedata.normalize("NFKC" if _LIGATURE.match(cluster) else "NFC", _INVISIBLE.sub("", cluster))
