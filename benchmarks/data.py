"""The public graded essays, and their features, which are kept in out/ or $BETYG_BENCHMARKS."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from betyg.files.output import write_atomically

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
OUT = Path(os.environ.get("BETYG_BENCHMARKS") or ROOT / "out" / "benchmarks")


def asap() -> pd.DataFrame:
    return pd.read_csv(DATA / "graded" / "asap.csv.xz", dtype={"id": str})


def ellipse() -> pd.DataFrame:
    return pd.read_csv(DATA / "graded" / "ellipse.csv.xz", dtype={"id": str})


def coctaill() -> pd.DataFrame:
    return pd.read_csv(DATA / "graded" / "coctaill-sentences.csv", dtype={"id": str})


def features_of(
    essays: pd.DataFrame,
    lang: str,
    features: str | Sequence[str] = "thesis",
    content: Sequence[str] = (),
    jobs: int = 1,
) -> pd.DataFrame:
    """The essays' feature table. A value is kept until the model's provenance would warn of a change."""
    from featurizer.extractor import FeatureExtractor
    from featurizer.features import FEATURES, feature_names
    from featurizer.representations import KINDS

    extractor = FeatureExtractor(lang, list(FEATURES), list(KINDS), cache=OUT / "annotations", jobs=jobs)
    path = OUT / f"features-{hashlib.sha256(repr(extractor.provenance()).encode()).hexdigest()[:16]}.pickle"
    keys = essays["text"].map(text_key)
    wanted = [*feature_names(features), *content]
    known = pd.read_pickle(path) if path.exists() else pd.DataFrame()
    if not set(wanted) <= set(known):
        known = pd.DataFrame()
    if len(new := essays["text"].set_axis(keys).drop(known.index, errors="ignore").drop_duplicates()):
        known = pd.concat([known, extractor.transform(new)])
        with write_atomically(path) as temporary:
            known.to_pickle(temporary)
    table = known.loc[keys, wanted].set_axis(essays.index)
    table.attrs["kinds"] = {name: KINDS[name] for name in content}
    return table


def text_key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
