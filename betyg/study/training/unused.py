"""An option or a column that has no effect on training says so."""

from betyg.data import headers
from betyg.data.essays import Essays
from betyg.data.feature_table import is_numeric
from betyg.notices import warn
from betyg.options import AnalysisOptions, SearchOptions
from betyg.study.training.dataset import Dataset
from betyg.study.training.related import PROMPT_NAMES
from betyg.wording.formatting import listed
from betyg.wording.messages import Message
from classifiers.inputs import InputKind
from classifiers.search.choices import clf_name, families


def warn_of_unused(dataset: Dataset, analysis: AnalysisOptions, search: SearchOptions) -> None:
    source, chosen, clf = dataset.input.source, families(search.clf).values(), clf_name(search.clf)
    for_text = {"lang": analysis.lang, "tagger": analysis.tagger, "pretokenized": analysis.pretokenized}
    for_named = {"set": search.feature_set, "feature": dataset.own_features or search.functions}
    if not isinstance(source, Essays):
        warn(*(Message("training.unused_with_table", option=name) for name in filter(for_text.get, for_text)))
    if not any(InputKind.NAMED in family.reads for family in chosen):
        for name in filter(for_named.get, for_named):
            warn(Message("training.unused_without_features", option=name, clf=clf))
    if analysis.stanza_dir and analysis.tagger != "stanza":
        warn(Message("training.stanza_dir_unused"))
    if search.search != SearchOptions.search and not any(family.finalists for family in chosen):
        warn(Message("training.search_unused", clf=clf))
    if isinstance(source, Essays) and (columns := _unused_numbers(dataset)):
        warn(Message("training.numbers_unused", name=source.name, columns=listed(columns)))


def _unused_numbers(dataset: Dataset) -> list[str]:
    table = dataset.input.source.table
    used = {*dataset.input.not_features, *dataset.own_features, *dataset.grades.names}
    labels = headers.named(table.columns, headers.ID + PROMPT_NAMES)
    others = (name for name in table.columns if name not in (*used, *labels) and not headers.is_unnamed(name))
    return [name for name in others if table.cells[name].nunique() > 1 and is_numeric(table.cells[name])]
