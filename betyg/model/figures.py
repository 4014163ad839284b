"""A feature's figure with its unit, as a teacher reads it: "1,2 per 100 ord"."""

import math

from betyg.wording import Phrases, features
from featurizer.features import FEATURES

PER_HUNDRED = frozenset({"percent", "per_100_words", "per_100_pairs", "per_100_nouns"})


def feature_label(name: str, say: Phrases) -> str:
    """What it measures, to stand beside `figure_text`. Anyone else's feature goes by its name."""
    return features.feature_label(say, name)


def figure_text(name: str, value: float, say: Phrases, *, with_unit: bool = True) -> str:
    """Without its unit, it is the same number, for a column where the unit has been said."""
    if name not in FEATURES or not math.isfinite(value):
        return say.number(value)
    unit = FEATURES[name].unit
    shown = value * 100 if unit in PER_HUNDRED else value
    decimals = 2 if unit == "index" and abs(shown) < 10 else 0 if abs(shown) >= 10 or shown % 1 == 0 else 1
    number = say.number(round(shown, decimals), f".{decimals}f")
    if not with_unit and unit != "percent":
        return number
    return say(f"units.{unit}", number=number, amount=round(shown, decimals))
