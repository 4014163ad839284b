"""The checker's findings in essays, with an encoder's second opinion if there is one."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING

from betyg.data.analysis import encoder_for
from betyg.options import AnalysisOptions
from featurizer.annotation.document import Document
from featurizer.checker import Finding, check
from featurizer.checker.checking import rule_sources
from featurizer.checker.second_opinion import SecondOpinion
from featurizer.pack import Pack

if TYPE_CHECKING:
    from featurizer.runtime.encoding import Encoder


def proofreading_encoder(analysis: AnalysisOptions, pack: Pack) -> "Encoder | None":
    """The encoder that the user asked for. One that can't find errors is refused, before any download."""
    if not analysis.encoder:
        return None
    from featurizer.encoder import refuse_without_error_head

    refuse_without_error_head(analysis.encoder, pack)
    encoder = encoder_for(analysis)
    encoder.error_head(pack)
    return encoder


def with_findings(
    documents: Iterable[Document], pack: Pack, encoder: "Encoder | None" = None, language: str | None = None
) -> Iterator[tuple[Document, list[Finding]]]:
    """Each essay with its findings. An encoder that has no error head for the language is left unused."""
    if encoder is None or not encoder.has_error_head(pack):
        return (
            (document, check(document, pack, suggest=True, vague=True, language=language))
            for document in documents
        )
    rules, (ahead, behind) = rule_sources(pack), tee(documents)
    return (
        (
            document,
            check(
                document,
                pack,
                suggest=True,
                vague=True,
                language=language,
                sources=[*rules, SecondOpinion(opinion)],
            ),
        )
        for opinion, document in zip(encoder.error_probabilities(ahead, pack), behind, strict=True)
    )
