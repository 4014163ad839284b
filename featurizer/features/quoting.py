"""How much the pupil quotes. The words aren't hers, but choosing them is, and some tasks ask for it."""

from featurizer.features.essay import Essay, shared
from featurizer.features.registry import Unit, feature
from featurizer.passages.passage import count_words


@shared
def _lengths(essay: Essay) -> list[int]:
    """A quotation that stands twice counts once."""
    quoted = {essay.text[start:end] for start, end, kind in essay.whole.passages if kind == "quotation"}
    return list(map(count_words, quoted))


@feature(family="content", formula="quotations", unit=Unit.QUOTATIONS, since=2)
def quotations(essay: Essay) -> float:
    return len(_lengths(essay))


@feature(family="length", formula="Q, the words in quotations", unit=Unit.WORDS, since=2)
def quoted_words(essay: Essay) -> float:
    return sum(_lengths(essay))


@feature(family="length", formula="(N + Q)^(1/4)", unit=Unit.INDEX, since=2)
def length_with_quotations(essay: Essay) -> float:
    return float((essay.n_words + quoted_words(essay)) ** 0.25)
