"""Essays as sentences, tokens, lemmas and tags."""

from collections.abc import Iterator
from typing import Unpack

import pandas as pd

from betyg.api.inputs import EssaysLike, InputKeywords, as_source, input_options
from betyg.data.analysis import featurizer_for
from betyg.files.essays import read_essays
from betyg.notices import Progress, stage, warn
from betyg.wording.messages import Message
from featurizer.annotation.document import Document
from featurizer.pack import load_pack
from featurizer.passages.passage import kind_at

COLUMNS = ["id", "paragraph", "sentence", "start", "end", "form", "lemma", "tag", "pos", "passage"]


def tag(
    essays: EssaysLike, *, progress: Progress | None = None, **keywords: Unpack[InputKeywords]
) -> pd.DataFrame:
    """Split essays into sentences and tokens, and give each token its lemma and tag.

    Parameters
    ----------
    essays
        A DataFrame with a column of texts, a Series, a list or dict of texts, one text, or a path.
    progress
        Called with the stage's title, the steps done and the steps in all.
    **keywords
        How to read and tag the essays, such as `lang` and `tagger`. See docs/python.md.

    Returns
    -------
    DataFrame
        A row a token: the essay's `id`; its `paragraph` and `sentence`, from 1; `start` and `end` in the
        text; `form`, `lemma`, the pack's full `tag` and SUC's `pos`; and the kind of `passage` that it is in.

    Raises
    ------
    UserError
        If the essays can't be read.

    Examples
    --------
    >>> import betyg
    >>> betyg.tag(["Hundarna sover."])[["form", "lemma", "pos", "passage"]]
           form lemma  pos passage
    0  Hundarna  hund   NN    body
    1     sover  sova   VB    body
    2         .     .  MAD    body
    """
    rows = [
        (id, paragraph + 1, number, token.start, token.end, token.form, token.lemma, token.tag, token.pos,
         kind_at(document.passages, token.start))
        for id, document in tagged_essays(essays, progress, **keywords)
        for number, (tokens, paragraph) in enumerate(document.sentences, start=1)
        for token in tokens
    ]  # fmt: skip
    return pd.DataFrame(rows, columns=COLUMNS)


def tagged_essays(
    essays: EssaysLike, progress: Progress | None, **keywords: Unpack[InputKeywords]
) -> Iterator[tuple[str, Document]]:
    """Each essay's id and annotation. They are read at once, and tagged as they are asked for."""
    reading, analysis = input_options(keywords)
    read, featurizer = read_essays(as_source(essays, reading)[0], reading), featurizer_for(analysis)
    warn(*read.warnings)
    steps = stage(progress, Message("annotating.tagging"))
    return zip(read.ids, featurizer.documents(read.inputs(load_pack(featurizer.lang)), steps), strict=True)
