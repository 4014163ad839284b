"""From essays that have been read to their features."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from betyg import limits
from betyg.data.essays import Essays
from betyg.notices import Progress, stage, warn
from betyg.options import AnalysisOptions
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from featurizer.annotation.document import FEATURE_VERSION, EssayText
from featurizer.annotation.repeats import without_repeats
from featurizer.extractor import ENCODER_VECTOR, FeatureExtractor
from featurizer.features import FEATURES
from featurizer.pack import load_pack, shipped_packs
from featurizer.representations import KINDS
from featurizer.runtime.cache import default_folder

if TYPE_CHECKING:
    from featurizer.representations.encoder.hub import Download
    from featurizer.runtime.encoding import Encoder

Provenance = dict[str, str]
"""What made a set of features: `Featurizer.provenance`, and `pack_folder` if the pack is the user's own."""

OWN_PREFIX = "own_"
SAMPLE_ESSAYS = 40
LEAST_WORDS = 5
LEAST_FOREIGN = 3
"""Fewer essays than this in another language are flagged, not refused."""
FOREIGN_BELOW = 0.55
"""Text in another language has a smaller share than this of its words in the pack's word list."""


def own_name(name: str) -> str:
    """A user's feature keeps its name, unless one of ours has it."""
    return OWN_PREFIX + name if name in (*FEATURES, *KINDS, ENCODER_VECTOR) else name


def featurizer_for(
    analysis: AnalysisOptions,
    features: str | Sequence[str] = "thesis",
    content: Sequence[str] = (),
    like: Mapping[str, str] | None = None,
) -> FeatureExtractor:
    """What the user asked for; where they said nothing, what made the features `like` these.

    A record that names no version of the features is of the first. With no record, they are today's.
    """
    version = max(1, int(like.get("feature_version", 1))) if like else FEATURE_VERSION
    like = like or {}
    return FeatureExtractor(
        analysis.lang or like.get("pack_folder") or like.get("language", "sv"),
        features,
        [name for name in content if name != ENCODER_VECTOR],
        analysis.tagger or like.get("tagger", "udpipe"),
        analysis.stanza_dir,
        analysis.pretokenized,
        **_cache_and_jobs(analysis),
        feature_version=version,
        encoder=encoder_for(analysis, like) if ENCODER_VECTOR in content else None,
    )


def encoder_for(analysis: AnalysisOptions, like: Mapping[str, str] | None = None) -> "Encoder":
    """The one that made the features `like` these, or else the one that the user asked for."""
    from featurizer.encoder import encoder_of_model, load_encoder

    if like and "encoder" in like:
        return encoder_of_model(like, analysis.encoder, announce=_announce, **_cache_and_jobs(analysis))
    return load_encoder(analysis.encoder or "default", announce=_announce, **_cache_and_jobs(analysis))


def _announce(download: "Download") -> None:
    megabytes = round(download.size / limits.MB)
    warn(Message("encoder.downloading", name=download.name, megabytes=megabytes, folder=str(download.folder)))


def _cache_and_jobs(analysis: AnalysisOptions) -> dict[str, Any]:
    return {"cache": default_folder() if analysis.cache else None, "jobs": analysis.jobs or -1}


def provenance_of(featurizer: FeatureExtractor) -> Provenance:
    folder = load_pack(featurizer.lang).path
    is_shipped = any(folder.samefile(shipped) for shipped in shipped_packs().values())
    return featurizer.provenance() | ({} if is_shipped else {"pack_folder": str(folder)})


def warn_of_differences(trained: Mapping[str, str], now: Mapping[str, str]) -> None:
    """Warn if the features are made in another way than those that a model was trained on."""
    trained, now = ({"feature_version": "1", **record} if record else {} for record in (trained, now))
    changed = [
        Message(
            "documents.fingerprint_change", part=key.replace("_", " "), now=now[key], trained=trained[key]
        )
        for key in trained
        if key in now and key not in ("pack_folder", "encoder") and trained[key] != now[key]
    ]
    if changed:
        warn(Message("documents.other_fingerprint", changes="; ".join(changed)))


def extract(
    essays: Essays, featurizer: FeatureExtractor, progress: Progress | None, to_score: Sequence[int] = ()
) -> pd.DataFrame:
    """The essays' features. Those at the positions `to_score` are analysed as `betyg score` would."""
    inputs = pd.Series(checked_inputs(essays, featurizer), dtype=object)
    features = featurizer.transform(
        inputs, stage(progress, Message("documents.analysing", count=len(inputs)))
    )
    return counting_repeats_once(features, inputs[list(to_score)], featurizer) if len(to_score) else features


def counting_repeats_once(
    features: pd.DataFrame, inputs: pd.Series, featurizer: FeatureExtractor
) -> pd.DataFrame:
    """Those of `inputs` that repeat a passage are analysed again without it, so that it earns nothing."""
    repeating = inputs[features.loc[inputs.index, "repeated_share"] > 0]
    if repeating.empty:
        return features
    once = pd.Series(
        [without_repeats(document) for document in featurizer.documents(repeating)], repeating.index, object
    )
    again = featurizer.transform(once).assign(repeated_share=features["repeated_share"])
    return pd.concat([features.drop(index=again.index), again]).loc[features.index]


def checked_inputs(essays: Essays, featurizer: FeatureExtractor) -> list[EssayText]:
    """The featurizer's input, unless a sample shows that it is mostly in another language than the pack's."""
    pack = load_pack(featurizer.lang)
    inputs: list[EssayText] = list(essays.inputs(pack))
    if len(inputs) < LEAST_FOREIGN:
        return inputs
    places = np.unique(np.linspace(0, len(inputs) - 1, SAMPLE_ESSAYS).astype(int))
    probe = replace(
        featurizer, features=["words", "wordlist_words"], content=(), jobs=1, functions=None, encoder=None
    )
    sample = probe.transform([inputs[place] for place in places])
    foreign = sample.loc[sample["words"] >= LEAST_WORDS, "wordlist_words"] < FOREIGN_BELOW
    if foreign.sum() >= LEAST_FOREIGN and foreign.mean() > 0.5:
        tried = {"foreign": foreign.sum(), "tried": len(foreign)}
        raise UserError("documents.wrong_language", name=essays.name, language=pack.language, **tried)
    return inputs
