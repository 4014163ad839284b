"""Feature extraction as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from featurizer.annotation.document import EssayText
from featurizer.extractor import ENCODER_VECTOR, FeatureExtractor
from featurizer.features import feature_names
from featurizer.runtime.extraction import Progress


class Featurizer(FeatureExtractor, TransformerMixin, BaseEstimator):
    """Turn essays into a table of features. Each essay is analysed on its own, so there is nothing to fit.

    Parameters
    ----------
    lang : str or Path, default "sv"
        `sv`, `en` or the folder of a language pack.
    features : str or list of str, default "thesis"
        `thesis`, `full`, or names from docs/features.md.
    content : list of str, default ()
        Columns of arrays to add, such as `word_ngrams`. The table's `attrs["kinds"]` declares their kinds.
    tagger : {"udpipe", "stanza"}, default "udpipe"
    stanza_dir : str or Path, optional
        The folder of Stanza's models.
    pretokenized : bool, default False
        Whether a line is a sentence, with spaces between its tokens.
    cache : str or Path, optional
        A folder that keeps annotations and features between runs.
    jobs : int, default 1
        Worker processes, or -1 for one a core.
    feature_version : {1, 2}, default 2
        2 measures only the pupil's own prose. 1 reads the essay as one flat text, as older models expect.
    functions : dict, optional
        Features of your own, by name. Each takes an `Essay` and returns a number or None.
    encoder : Encoder, optional
        From `featurizer.encoder.load_encoder`. It adds the column `encoder_vector`.

    Raises
    ------
    FeaturizerError
        From `transform`, for an unknown feature, an unusable pack, or an essay that isn't text.

    Examples
    --------
    >>> essays = ["Hunden ser katten och katten ser hunden."]
    >>> Featurizer(features=["words", "ovix"]).transform(essays).round(3)
       words   ovix
    0    7.0  7.698
    """

    def fit(self, essays: Any = None, y: Any = None) -> "Featurizer":
        return self

    def transform(self, essays: Iterable[EssayText], progress: Progress | None = None) -> pd.DataFrame:
        """A row an essay, with the index of a Series that is given."""
        return super().transform(essays, progress)  # `set_output` wraps only the class's own method.

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        own = [*(self.functions or ()), *([ENCODER_VECTOR] if self.encoder else [])]
        return np.array([*feature_names(self.features, self.feature_version), *self._content(), *own], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
