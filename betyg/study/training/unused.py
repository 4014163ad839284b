"""An option or a column that has no effect on training says so."""

from betyg.data import headers
from betyg.data.essays import Essays
from betyg.data.feature_table import is_numeric
from betyg.notices import warn
from betyg.options import AnalysisOptions, SearchOptions
from betyg.study.training.dataset import Dataset
from betyg.study.training.pooling import PROMPT_NAMES
from betyg.wording.formatting import listed
from classifiers.inputs import InputKind
from classifiers.search.choices import clf_name, families


def warn_of_unused(dataset: Dataset, analysis: AnalysisOptions, search: SearchOptions) -> None:
    source, chosen, clf = dataset.input.source, families(search.clf).values(), f"--clf {clf_name(search.clf)}"
    reads_named = any(InputKind.NAMED in family.reads for family in chosen)
    has_text = isinstance(source, Essays)
    for_text = {"--lang": analysis.lang, "--tagger": analysis.tagger, "--pretokenized": analysis.pretokenized}
    for_named = {"--set": search.feature_set, "--feature": dataset.own_features or search.functions}
    unused = {
        **{
            name: "a feature table, which is analysed already"
            for name, on in for_text.items()
            if on and not has_text
        },
        **{
            name: f"{clf}, which reads no named features"
            for name, on in for_named.items()
            if on and not reads_named
        },
    }
    if analysis.stanza_dir and analysis.tagger != "stanza":
        unused["--stanza-dir"] = "the default tagger. Add --tagger stanza"
    if search.search != SearchOptions.search and not any(family.finalists for family in chosen):
        unused["--search"] = f"{clf}, whose candidates are all tried on every fold"
    warn(*(f"{option} has no effect with {reason}." for option, reason in unused.items()))
    if has_text and (columns := _unused_numbers(dataset)):
        warn(f"{source.name}: the numbers in {listed(columns)} are not used. See --feature and --trait.")


def _unused_numbers(dataset: Dataset) -> list[str]:
    table = dataset.input.source.table
    used = {*dataset.input.not_features, *dataset.own_features, *dataset.grades.names}
    labels = headers.named(table.columns, headers.ID + PROMPT_NAMES)
    others = (name for name in table.columns if name not in (*used, *labels) and not headers.is_unnamed(name))
    return [name for name in others if table.cells[name].nunique() > 1 and is_numeric(table.cells[name])]
