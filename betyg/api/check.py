"""Essays in, a table of their language errors out."""

from collections.abc import Iterator
from typing import Unpack

import pandas as pd

from betyg import notices
from betyg.api.inputs import EssaysLike, InputKeywords, as_source, input_options
from betyg.data.analysis import checked_inputs, featurizer_for
from betyg.data.essays import Essays
from betyg.files.essays import read_essays
from betyg.marking.proofreading import proofreading_encoder, with_findings
from betyg.options import AnalysisOptions
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from featurizer import checker
from featurizer.annotation.document import Document
from featurizer.checker.language import is_in_another_language
from featurizer.pack import load_pack
from featurizer.passages.borrowing import shared_task
from featurizer.passages.dividing import divide


def check(
    essays: EssaysLike,
    *,
    language: str | None = None,
    progress: notices.Progress | None = None,
    **keywords: Unpack[InputKeywords],
) -> pd.DataFrame:
    """Find the spelling and grammar errors in each essay.

    Parameters
    ----------
    essays
        A DataFrame with a column of texts, a Series, a list or dict of texts, one text, or a path.
    language
        Of the messages and topics, such as `sv` for English essays. By default that of the essays.
    progress
        Called with the stage's title, the steps done and the steps in all.
    **keywords
        How to read and analyse the essays, such as `lang="en"`. See docs/python.md.

    Returns
    -------
    pandas.DataFrame
        A row a finding, in the order of the essays and of their text, under its essay's index label: `id`,
        `start`, `end`, `rule`, `kind`, `message`, `suggestions`, `certainty` and `topic` (docs/checker.md).
        `attrs` has the numbers of `essays` and `words`.

    Raises
    ------
    UserError
        If the essays can't be read, or are in another language than the pack's.

    Examples
    --------
    >>> import betyg
    >>> betyg.check(["Vi bor i en hus."])[["start", "end", "suggestions", "certainty"]]
       start  end suggestions certainty
    0      9   11      (ett,)   certain
    """
    reading, analysis = input_options(keywords)
    source, index = as_source(essays, reading)
    read = read_essays(source, reading)
    notices.warn(*read.warnings)
    rows, positions, words = [], [], 0
    for position, (document, findings) in enumerate(proofread(read, analysis, progress, language=language)):
        words += sum(token.is_word for sentence in document.sentences for token in sentence.tokens)
        rows += [(read.ids[position], *finding) for finding in findings]
        positions += [position] * len(findings)
    labels = None if index is None else index.take(positions)
    errors = pd.DataFrame(rows, labels, ["id", *checker.Finding._fields]).astype({"start": int, "end": int})
    errors.attrs = {"essays": len(read.ids), "words": words}
    return errors


def proofread(
    essays: Essays,
    analysis: AnalysisOptions,
    progress: notices.Progress | None,
    *,
    task: str = "",
    language: str | None = None,
) -> Iterator[tuple[Document, list[checker.Finding]]]:
    """Each essay as it was annotated, and its findings. Lines that most essays share count as the task's.

    An essay in another language gets no findings, and one message instead.
    """
    featurizer = featurizer_for(analysis)
    pack = load_pack(featurizer.lang)
    inputs, encoder = checked_inputs(essays, featurizer), proofreading_encoder(analysis, pack)
    is_plain = not (essays.tagged or analysis.pretokenized)
    if is_plain and (task := "\n".join(filter(None, [task, shared_task(essays.texts)]))):
        inputs = [divide(draft.text, pack, draft.styles, task) for draft in essays.drafts]
    documents = featurizer.documents(inputs, notices.stage(progress, Message("check.checking")))
    foreign, readable = [], 0
    for draft, (document, findings) in zip(
        essays.drafts, with_findings(documents, pack, encoder, language), strict=True
    ):
        is_foreign = is_in_another_language(document, pack)
        foreign += [draft.name] * is_foreign
        readable += bool(document.sentences)
        yield document, [] if is_foreign else findings
    if foreign and len(foreign) == readable:
        raise UserError("check.another_language", name=essays.name, language=pack.language)
    if foreign:
        notices.warn(Message("check.some_in_another_language", essays=foreign, language=pack.language))
