"""The table that a run learns from: the user's own, or what its classifiers and warnings read in essays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

import pandas as pd

from betyg.data.analysis import Provenance, extract, featurizer_for, own_name, provenance_of
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.model.flags import norms
from betyg.model.flags.checks import SIGNALS
from betyg.model.model import prompt_indicators
from betyg.notices import Progress, warn
from betyg.options import AnalysisOptions, SearchOptions
from betyg.study.training.dataset import Dataset
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from betyg.wording.messages import Message
from classifiers.inputs import InputKind
from classifiers.scorers.cross_prompt import CrossPromptScorer
from classifiers.scorers.registry import family
from classifiers.search.choices import families
from featurizer.extractor import ENCODER_VECTOR
from featurizer.features import FAMILIES, FEATURES, feature_names
from featurizer.pack import Pack, load_pack
from featurizer.representations import KINDS


@dataclass(frozen=True)
class TrainingFeatures:
    table: pd.DataFrame
    """With `columns`, and what the warnings read."""
    provenance: Provenance
    named: list[str]
    thesis_columns: list[str]
    """What the thesis's four classifiers are limited to."""
    kinds: dict[str, InputKind] = field(default_factory=dict)
    """The columns of arrays that the classifiers read."""
    pack: Pack | None = None

    @property
    def columns(self) -> list[str]:
        return [*self.named, *self.kinds]

    def adding(self, more: pd.DataFrame) -> "TrainingFeatures":
        """With further named features, which every classifier gets."""
        table, added = (
            pd.concat([self.table.drop(columns=list(more), errors="ignore"), more], axis=1),
            list(more),
        )
        return replace(
            self, table=table, named=self.named + added, thesis_columns=self.thesis_columns + added
        )

    def without(self, unwanted: Sequence[str]) -> "TrainingFeatures":
        """Each is a feature, a family of ours, a column of arrays or a kind of them."""
        left_out: set[str] = set()
        for wanted in unwanted:
            found = [name for name in self.columns if wanted in (name, self.kinds.get(name))]
            found = found or [
                name for name in self.named if name in FEATURES and FEATURES[name].family == wanted
            ]
            if not found:
                raise self._not_read(wanted)
            left_out.update(found)
        named, thesis = (
            [n for n in names if n not in left_out] for names in (self.named, self.thesis_columns)
        )
        if not (named and thesis):
            raise UserError("training.without_all")
        kinds = {name: kind for name, kind in self.kinds.items() if name not in left_out}
        return replace(self, named=named, thesis_columns=thesis, kinds=kinds)

    def _not_read(self, wanted: str) -> UserError:
        present = {FEATURES[name].family for name in self.named if name in FEATURES}
        several = [*(name for name in FAMILIES if name in present), *dict.fromkeys(self.kinds.values())]
        if near := get_close_matches(wanted, [*several, *self.columns], cutoff=0.7):
            return UserError("training.without_near", feature=wanted, near=" or ".join(near))
        return UserError(
            "training.without_unknown", feature=wanted, known=listed([*several, *self.columns], 16)
        )


def features_of(
    dataset: Dataset, analysis: AnalysisOptions, search: SearchOptions, progress: Progress | None
) -> TrainingFeatures:
    if isinstance(essays := dataset.input.source, Essays):
        own = {own_name(name): essays.table.numbers(name) for name in dataset.own_features}
        if twice := own.keys() & search.functions.keys():
            raise UserError("training.feature_twice", feature=min(twice))
        features = _extracted(essays, dataset.reserved_positions.tolist(), analysis, search, progress)
    elif search.functions or analysis.encoder:
        code = "training.encoder_needs_text" if analysis.encoder else "training.function_needs_text"
        raise UserError(code, name=essays.name)
    else:
        features = _given(dataset.input, search.feature_set)
        own = {
            name: essays.table.numbers(name) for name in dataset.own_features if name not in features.named
        }
    features = features.adding(pd.DataFrame(own, features.table.index))
    for name in (*own, *search.functions):
        if features.table[name].iloc[dataset.training_positions].nunique() < 2:
            warn(Message("training.constant_feature", feature=name))
    if dataset.prompts is not None and None in dataset.splits:
        features = features.adding(prompt_indicators(pd.Series(dataset.prompts), dataset.known_prompts))
    return features


def _extracted(
    essays: Essays,
    reserved: list[int],
    analysis: AnalysisOptions,
    search: SearchOptions,
    progress: Progress | None,
) -> TrainingFeatures:
    chosen = [family(CrossPromptScorer.name)] if search.cross_prompt else families(search.clf).values()
    named = feature_names(search.feature_set or ("thesis" if all(f.eliminates for f in chosen) else "full"))
    kinds = {name: InputKind(kind) for name, kind in KINDS.items() if any(kind in f.reads for f in chosen)}
    if analysis.encoder:
        if not any(InputKind.VECTORS in f.reads for f in chosen):
            raise UserError("training.encoder_unused")
        kinds[ENCODER_VECTOR] = InputKind.VECTORS
    featurizer = featurizer_for(
        analysis, list(dict.fromkeys([*named, *SIGNALS])), list(dict.fromkeys([*kinds, *norms.CONTENT]))
    )
    featurizer.functions = search.functions
    table = extract(essays, featurizer, progress, to_score=reserved)
    thesis, pack = feature_names(search.feature_set or "thesis"), load_pack(featurizer.lang)
    own = list(search.functions)
    return TrainingFeatures(table, provenance_of(featurizer), named + own, thesis + own, kinds, pack)


def _given(given: EssayInput, feature_set: str | None) -> TrainingFeatures:
    table = given.given_features
    version = int(given.record.provenance.get("feature_version", 1))
    names = feature_names(feature_set, version) if feature_set else list(table)
    if not set(names) <= set(table):
        raise UserError("training.set_lacking", name=given.source.name, set=feature_set)
    return TrainingFeatures(table, given.record.provenance, names, names)
