"""What a feature measures, in a teacher's words. A user's own feature goes by its name."""

from betyg.wording.catalogue import Phrases
from featurizer.features import FEATURES


def feature_label(say: Phrases, name: str) -> str:
    """For a place beside a figure, whose unit says the rest."""
    if name not in FEATURES:
        return name
    return FEATURES[name].labels.get(say.language) or say(f"features.{name}")


def feature_description(say: Phrases, name: str) -> str:
    """The label, with what it is counted per.

    >>> feature_label(Phrases("sv"), "commas"), feature_description(Phrases("sv"), "commas")
    ('Kommatecken', 'Kommatecken, per ord')
    """
    if name not in FEATURES:
        return name
    return say("features.described", label=feature_label(say, name), unit=FEATURES[name].unit)
