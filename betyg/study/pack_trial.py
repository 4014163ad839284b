"""How a new pack does on correct text that it wasn't built from."""

from collections.abc import Sequence
from dataclasses import dataclass

from betyg.model.flags.checks import SIGNALS, false_alarm_rates, unsupported_checks
from featurizer.checker import check, checked_kinds
from featurizer.extractor import FeatureExtractor
from featurizer.pack import Pack


@dataclass(frozen=True)
class PackTrial:
    texts: int
    words: int
    known_words: float
    """The share that its dictionary has."""
    marks_per_1000_words: float
    checked_kinds: list[str]
    """The kinds of error that it looks for."""
    false_alarms: dict[str, float]
    """By check, the share of the texts that it warns of."""
    unsupported: list[str]
    """The checks that are switched off for that."""


def try_pack(pack: Pack, texts: Sequence[str]) -> PackTrial:
    extractor = FeatureExtractor(pack.path, SIGNALS)
    documents = list(extractor.documents(texts))
    table = extractor.transform(documents)
    words = int(table["words"].sum())
    return PackTrial(
        len(texts),
        words,
        float((table["wordlist_words"] * table["words"]).sum() / words),
        1000 * sum(len(check(document, pack)) for document in documents) / words,
        sorted(checked_kinds(pack)),
        false_alarm_rates(table),
        unsupported_checks(table),
    )
