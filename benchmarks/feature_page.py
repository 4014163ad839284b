"""The lists in docs/features.md, from the features' declarations."""

from benchmarks.harness import Rows, Trial, benchmark
from betyg.wording import Phrases
from betyg.wording.features import feature_description
from featurizer.features import FEATURES


def _listed(feature_set: str) -> Rows:
    return [
        {
            "column": f"`{name}`",
            "family": feature.family,
            "what it measures": feature_description(Phrases("en"), name),
            "formula": feature.formula.replace("|", "\\|"),
        }
        for name, feature in FEATURES.items()
        if feature.set == feature_set
    ]


@benchmark
def thesis(trial: Trial) -> Rows:
    """The thesis's 46."""
    return _listed("thesis")


@benchmark
def full(trial: Trial) -> Rows:
    """What the full set adds."""
    return _listed("full")


@benchmark
def signals(trial: Trial) -> Rows:
    """The measures behind the warnings."""
    return _listed("signals")
