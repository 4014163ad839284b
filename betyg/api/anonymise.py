"""Essays without their pupils' names, to pass on."""

from typing import Unpack

import pandas as pd

from betyg import notices
from betyg.api.inputs import EssaysLike, InputKeywords, as_source, input_options
from betyg.data import headers
from betyg.files.essays import read_essays
from betyg.school.masking import class_masker, masked
from betyg.school.matching import writer_of
from betyg.school.pupil import Pupil
from betyg.wording.errors import UserError
from featurizer.pack import load_pack

WRITER_COLUMNS = ("författare", "skribent", "author", "writer")
"""Too loose to say whose an essay is, since a review has an author of each kind. Enough to mask by."""


def anonymise(essays: EssaysLike, **keywords: Unpack[InputKeywords]) -> pd.DataFrame:
    """Mask the pupils' names, e-mail addresses and identity numbers, as the page masks them.

    Parameters
    ----------
    essays
        A DataFrame with a column of texts, a Series, a list or dict of texts, one text, or a path. The pupils
        are those that the ids, a column of names, the files' names or the texts' own name blocks tell.
    **keywords
        How to read the essays: `class_list` adds the pupils who handed in nothing, and `lang` tells which
        words are ordinary. See docs/python.md.

    Returns
    -------
    DataFrame
        `id`, a running number from 1, and `text`, in the input's order. Each text keeps its length, and one
        that can't be read is empty. `attrs["masked"]` counts the masked places.

    Raises
    ------
    UserError
        If the essays can't be read.

    Examples
    --------
    >>> import betyg
    >>> betyg.anonymise({"Greta Holm": "Bo Ek och jag läser. /greta", "Bo Ek": "Vi vill bo hos Greta."})
       id                         text
    0   1  •• •• och jag läser. /•••••
    1   2        Vi vill bo hos •••••.
    """
    reading, analysis = input_options(keywords)
    read = read_essays(as_source(essays, reading)[0], reading)
    if read.tagged:
        raise UserError("pupils.tagged", name=read.name)
    notices.warn(*read.warnings)
    pack = load_pack(analysis.lang or "sv")
    pupils = [*read.roster.pupils, *(writer_of(draft) for draft in read.drafts if not draft.pupils)]
    for column in headers.named(read.table.columns, WRITER_COLUMNS):
        pupils += map(Pupil, set(read.table.cells[column]))
    masker = class_masker(pupils, read.drafts, pack)
    spans = [masker.spans(draft.text, draft.pupils) for draft in read.drafts]
    table = pd.DataFrame({"id": range(1, len(spans) + 1), "text": list(map(masked, read.texts, spans))})
    table.attrs["masked"] = sum(map(len, spans))
    return table
