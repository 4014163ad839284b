"""Learned rules: a rule's patterns name the candidates, and its judge says how likely each is an error.

A judge is two logistic regressions. The first weighs hashed patterns of the words, tags and clauses around
the candidate. The second joins its verdict with what the language models say of the suggested correction.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from zlib import crc32

import numpy as np

from featurizer.annotation.document import Token
from featurizer.checker.clauses import Syntax, is_finite, is_nominal
from featurizer.checker.clues import OPEN_CLASSES
from featurizer.checker.context import Gap, zipf
from featurizer.checker.storage import stored_arrays
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.spelling import speller
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/judges.npz"
FORMAT = 1
"""A stored judge fits only the clues that it was trained on: raise this with any change to them."""
SLOTS = 2**18
SIGHT = 25
"""How many tokens to each side the clues reach, which keeps the time linear in a sentence's length."""
LARGEST_GAIN = 4.0


@dataclass(frozen=True)
class Judge:
    weights: np.ndarray
    """Whole numbers of one byte, one for each slot."""
    coefficients: np.ndarray
    """For the sum of the weights, for each measure, and the intercept."""

    def log_odds(self, slots: np.ndarray, measures: list[float]) -> float:
        """That it is an error, if half of the writer's chances for this error were taken."""
        return float(np.dot(self.coefficients, [self.weights[slots].sum(dtype=np.int32), *measures, 1]))


def slots(syntax: Syntax, start: int, stop: int) -> np.ndarray:
    clues = [*_near_clues(syntax, start, stop), *_far_clues(syntax, start, stop)]
    hashes = (crc32(f"{number} {clue}".encode(errors="replace")) for number, clue in enumerate(clues))
    return np.fromiter(hashes, np.int64) % SLOTS


def _near_clues(syntax: Syntax, start: int, stop: int) -> Iterator[str]:
    """The three tokens before, the first and the last one marked, and the four after."""
    places = [start - 3, start - 2, start - 1, start, stop - 1, stop, stop + 1, stop + 2, stop + 3]
    tokens = [syntax.tokens[at] if 0 <= at < len(syntax.tokens) else None for at in places]
    words = [syntax.words[at] if token else "" for at, token in zip(places, tokens, strict=True)]
    tags = [token.tag if token else "" for token in tokens]
    classes = [token.pos if token else "" for token in tokens]
    mixed = [
        tag if pos in OPEN_CLASSES else word for word, tag, pos in zip(words, tags, classes, strict=True)
    ]
    yield from words[1:8] + tags[1:8]
    yield from (token.lemma if token else "" for token in (tokens[2], tokens[5], tokens[6]))
    yield from (words[3][-2:], words[3][-1:] + tags[3], words[5][-2:], words[6][-2:])
    for row in (words, mixed, tags):
        yield from (f"{row[a]} {row[b]}" for a, b in ((1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (2, 5)))
    for row in (mixed, classes):
        yield from (" ".join(row[:3]), " ".join(row[5:8]), " ".join(row[2:6]), " ".join(row[1:5]))
        yield f"{row[2]} {row[5]} {row[6]}"
    yield from (
        f"{words[2]} {tags[5]}",
        f"{tags[2]} {words[5]}",
        f"{words[5]} {tags[6]}",
        " ".join(classes[5:]),
    )


def _far_clues(syntax: Syntax, start: int, stop: int) -> Iterator[str]:
    left, right = range(start - 1, max(start - SIGHT, -1), -1), range(stop, len(syntax.tokens))[:SIGHT]
    before, after = syntax.outline(max(start - SIGHT, 0), start), syntax.outline(stop, stop + SIGHT)
    yield from (before[-size:] for size in range(1, 7))
    yield from (after[:size] for size in range(1, 7))
    yield from (f"{before[-a:]} {after[:b]}" for a, b in ((1, 1), (2, 2), (3, 2), (2, 3), (3, 3)))
    segment = after.partition(",")[0]
    mains = [str(min(part.count("F") - sum(map(part.count, "CAR")), 2)) for part in (before, segment)]
    yield from (before[:2], before[:3], " ".join(mains), f"{mains[0]} {after[:2]}", f"{mains[0]} {after[:3]}")
    yield f"{' '.join(mains)} {before[:1]} {after[:1]} {',' in before}"
    yield f"{before.rpartition(',')[2][:3]} {after[:2]}"
    verbs = "".join(letter for letter in before if letter in "FIStMCR")
    yield from (
        verbs[-1:],
        verbs[-2:],
        verbs[-3:],
        f"{verbs[-2:]} {after[:1]}",
        f"{'I' in verbs} {after[:1]}",
    )

    def nearest(places: range, test: Callable[[Token], bool]) -> tuple[str, str]:
        found = next((syntax.tokens[at] for at in places if test(syntax.tokens[at])), None)
        return (found.lemma.lower(), found.tag) if found else ("", "")

    for places in (left, right):
        yield from nearest(places, lambda token: token.pos == "VB")
        yield nearest(places, is_finite)[0]
        yield from nearest(places, is_nominal)
        yield nearest(places, lambda token: token.pos in ("JJ", "PC"))[1] + after[:2]
        yield nearest(places, lambda token: token.pos == "PN")[0]
        yield str(any("PLU" in syntax.tokens[at].feats for at in places)) + after[:1]
    clause = syntax.clauses[start]
    subject = " ".join(sorted(syntax.subject_facts(start)))
    is_ahead = clause.finite is None or start < clause.finite
    yield from (subject, f"{subject} {verbs[-1:]}", f"{subject} {syntax.words[start]}")
    yield f"{clause.is_main} {is_ahead} {after[:2]}"
    yield from (syntax.words[0], syntax.words[-1], f"{min(start, 6)} {min(len(right), 6)}")


def measures(syntax: Syntax, start: int, stop: int, suggestion: str, pack: Pack) -> list[float]:
    """How the written words and the suggested ones compare in the pack's statistics."""
    written, new = syntax.words[start:stop], list(map(plain, suggestion.split())) or ["."]
    gap = Gap.around(syntax.words, start, stop)
    gains = np.subtract(gap.fit(" ".join(new), pack), gap.fit(" ".join(written), pack))
    before, after = (gap.before or ("",))[-1], (gap.after or ("",))[0]
    pairs = (
        (before, written[0]),
        (written[-1], after),
        (before, new[0]),
        (new[-1], after),
        (written[0], written[-1]),
    )
    seen = [reference(pack, "edited").has_bigram(*pair) for pair in pairs]
    frequencies = [zipf(pack, word) for word in (written[0], written[-1], new[0])]
    known = [frequencies[2] > 1, speller(pack).accepts(written[0]), speller(pack).accepts(new[0])]
    return [*gains.clip(-LARGEST_GAIN, LARGEST_GAIN), *seen, *frequencies, *known]


def save_judges(judges: dict[str, Judge], pack: Pack) -> None:
    np.savez_compressed(
        pack.path / FILE,
        format=FORMAT,
        rules=list(judges),
        weights=[judge.weights for judge in judges.values()],
        coefficients=[judge.coefficients for judge in judges.values()],
    )
    load_judges.cache_clear()


@cache
def load_judges(pack: Pack) -> dict[str, Judge]:
    """By the rule's whole name. A learned rule with no judge marks nothing."""
    path = pack.path / FILE
    if not path.is_file():
        return {}
    with stored_arrays(path, FORMAT) as stored:
        return dict(
            zip(stored["rules"].tolist(), map(Judge, stored["weights"], stored["coefficients"]), strict=True)
        )
