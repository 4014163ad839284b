"""The warnings that compare one measure with a limit, and how each limit follows from the training essays."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from betyg.model.flags.flag import Flag
from classifiers.scale import Floats
from featurizer.features import feature_names
from featurizer.pack import MANIFEST, Pack

LEAST_ESSAYS = 10
"""Fewer training essays than this set no limit."""

FUNCTION_WORDS = ("pos_pn", "pos_ps", "pos_hp", "pos_dt", "pos_pp", "pos_kn", "pos_sn", "pos_ie")
SIGNALS = ("words", "wordlist_words", "pos_uo", "pos_rg", *FUNCTION_WORDS, *feature_names("signals"))
"""The named features that the checks read."""

FEW_WORDS = 5
FOREIGN_WORD_ORDER = 0.2
"""Danish and Norwegian share two thirds of their words with Swedish, as heavily misspelt Swedish does. But
their `word_order_gain` stays below this, and that of misspelt Swedish above it (benchmarks/odd_texts.py).
A feature table lacks that measure, so there the share of known words decides alone."""


@dataclass(frozen=True)
class Check:
    measure: str
    above: bool
    """Whether the warning is for values above the limit, or below it."""
    rate: float
    """The share of honest essays that may pass the limit."""
    bounds: tuple[float, float]
    """The limit stays within these, however few, alike or odd the training essays are."""
    default: float | None = None
    """The limit where there are no training essays, or they lack the measure."""
    least_words: int = 0
    """In a shorter text the measure says nothing."""
    offset: float | None = None
    """If given, the limit is found on the logarithm of the measure plus this."""

    def values(self, measures: pd.DataFrame) -> Floats:
        """Its measure, NaN where it isn't to be had or the essay is too short for it."""
        if self.measure not in measures:
            return np.full(len(measures), np.nan)
        values = measures[self.measure].to_numpy(float)
        if "words" not in measures:
            return values
        return np.where(measures["words"].to_numpy(float) < self.least_words, np.nan, values)

    def limit(self, training: Floats) -> float | None:
        training = training[np.isfinite(training)]
        if len(training) < LEAST_ESSAYS:
            return self.default
        sign = 1 if self.above else -1
        if self.offset is None:
            limit = sign * tail_quantile(sign * training, self.rate)
        else:
            logs = np.log(training.clip(1e-9) + self.offset)
            limit = math.exp(min(50, sign * tail_quantile(sign * logs, self.rate))) - self.offset
        return float(np.clip(limit, *self.bounds))

    def passed(self, values: Floats, limit: float) -> np.ndarray:
        return values > limit if self.above else values < limit


def tail_quantile(values: Floats, rate: float) -> float:
    """What a share `rate` of new values will exceed.

    The plain quantile needs far more than 1 / rate values, and odd ones move it at will. So it is held
    between those for `rate` and a tenth of it in an exponential tail through the 80th and 95th percentiles.
    """
    start, further, plain = np.quantile(values, [0.8, 0.95, 1 - rate])
    fitted = start + (further - start) * np.log(0.2 / np.array([rate, rate / 10])) / math.log(0.2 / 0.05)
    return float(np.clip(plain, *fitted))


CHECKS = {
    "too_short": Check("relative_length", False, 0.002, (0.125, 0.5), offset=0),
    "too_long": Check("relative_length", True, 0.001, (2, 3.5), offset=0),
    "repeated": Check("repeated_share", True, 0.001, (0.12, 0.17), 0.15),
    "scrambled": Check("word_order_gain", False, 0.001, (0.15, 0.25), 0.2, least_words=20),
    "unrelated_sentences": Check("unrelated_sentences", True, 0.005, (0.2, 0.4), 0.4, least_words=20),
    "long_word_padding": Check("stray_long_words", True, 0.001, (0.08, 0.2), 0.14, least_words=20),
    "off_topic": Check("topic_fit", False, 0.01, (0, math.inf), least_words=20, offset=0.01),
    "other_language": Check("wordlist_words", False, 0.002, (0.25, 0.62), 0.6, least_words=FEW_WORDS),
    "other_language.few_words": Check("known_of_few", False, 0.002, (0, 0.01), 0.01),
    "other_language.word_order": Check("known_out_of_order", False, 0.002, (0, 0.75), 0.75, least_words=20),
    "other_language.tagged": Check("pos_uo", True, 0.001, (0.4, 1), 0.4, least_words=3),
    "mixed_language": Check("pos_uo", True, 0.001, (0.12, 1), 0.12, least_words=20),
    "not_prose.numbers": Check("pos_rg", True, 0.002, (0.5, 1), 0.5),
    "not_prose.list": Check("function_words", False, 0.002, (0, 0.15), 0.15, least_words=20),
    "not_prose.word_order": Check("word_order_gain", False, 0.002, (-1, 0.1), 0.1, least_words=60),
    "near_copy": Check("similarity", True, 0.001, (0.4, 0.5), 0.45),
    "task_copy": Check("share_of_task", True, 0.001, (0.5, 0.5), 0.5),
    "unusual": Check("oddness", True, 0.006, (1, math.inf)),
}
"""By the flag's name, and after a full stop the test's, where a flag has several. Models store their limits
under these keys. The bounds lie where about one in a thousand of ASAP's and ELLIPSE's essays passes."""

DEFAULT_LIMITS = {key: check.default for key, check in CHECKS.items() if check.default is not None}
OF_THE_TEXT_ALONE = frozenset({"repeated"})
"""No pack can make these go wrong."""

MOST_FALSE_ALARMS = 0.02
"""A pack can't support a check that would flag more than this share of sound text."""


def supported(limits: Mapping[str, float], pack: Pack | None) -> dict[str, float]:
    """Without the checks that the pack lists as `unsupported`, by their key or their flag."""
    unsupported = set(pack.declarations(MANIFEST).get("unsupported", ())) if pack else set()
    return {key: limit for key, limit in limits.items() if not {key, key.partition(".")[0]} & unsupported}


def false_alarm_rates(table: pd.DataFrame) -> dict[str, float]:
    """For each check that needs no training, the share of these sound texts that it flags."""
    measures = text_measures(table)
    return {
        key: float(CHECKS[key].passed(CHECKS[key].values(measures), limit).mean())
        for key, limit in DEFAULT_LIMITS.items()
        if CHECKS[key].measure in measures and key not in OF_THE_TEXT_ALONE
    }


def unsupported_checks(table: pd.DataFrame) -> list[str]:
    """What a pack should declare, given the `SIGNALS` of sound texts that it wasn't built from.

    One check that fails condemns its measure, since essays are further from a pack's text than these are.
    """
    rates = false_alarm_rates(table)
    failed = {_rests_on(key) for key, rate in rates.items() if rate > MOST_FALSE_ALARMS}
    return [key for key in rates if _rests_on(key) in failed]


def _rests_on(key: str) -> str:
    return "word_order_gain" if key.endswith(".word_order") else CHECKS[key].measure


def text_measures(table: pd.DataFrame) -> pd.DataFrame:
    """The measures that need neither training nor other essays, of those that the table has the means for."""
    measures = table.filter(SIGNALS)
    words, known, gain = (
        measures.reindex(columns=["words", "wordlist_words", "word_order_gain"]).to_numpy(float).T
    )
    return measures.assign(
        function_words=measures.reindex(columns=FUNCTION_WORDS).to_numpy(float).sum(axis=1),
        known_of_few=np.where(words < FEW_WORDS, known, np.nan),
        known_out_of_order=np.where(gain >= FOREIGN_WORD_ORDER, np.nan, known),
    )


def raised_flags(measures: pd.DataFrame, limits: Mapping[str, float]) -> dict[int, list[Flag]]:
    """The flags of the essays that pass a limit, by the table's index."""
    raised = defaultdict(list)
    for key, limit in limits.items():
        name, _, test = key.partition(".")
        values = CHECKS[key].values(measures)
        for at in np.flatnonzero(CHECKS[key].passed(values, limit)):
            raised[int(measures.index[at])].append(Flag(name, float(values[at]), limit, test=test))
    return raised
