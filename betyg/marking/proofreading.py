"""The checker's findings in essays, with the encoder's if there is one."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from betyg.data.analysis import encoder_for
from betyg.options import AnalysisOptions
from featurizer.annotation.document import Document
from featurizer.checker import Finding, check
from featurizer.pack import Pack

if TYPE_CHECKING:
    from featurizer.runtime.encoding import Encoder


def proofreading_encoder(analysis: AnalysisOptions, pack: Pack) -> "Encoder | None":
    """The encoder that the user asked for. One that can't find errors is refused, before any download."""
    if not analysis.encoder:
        return None
    from featurizer.encoder import refuse_without_adapter
    from featurizer.runtime.encoding import cannot_proofread

    refuse_without_adapter(analysis.encoder, pack)
    encoder = encoder_for(analysis)
    if encoder.finding_sources(pack) is None:
        raise cannot_proofread(encoder.files.name, pack)
    return encoder


def with_findings(
    documents: Iterable[Document], pack: Pack, encoder: "Encoder | None" = None, language: str | None = None
) -> Iterator[tuple[Document, list[Finding]]]:
    """Each essay with its findings. An encoder that has no adapter for the language is left unused."""
    sources = encoder.finding_sources(pack) if encoder else None
    return (
        (document, check(document, pack, suggest=True, vague=True, language=language, sources=sources))
        for document in documents
    )
