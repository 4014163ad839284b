"""Old names, until nothing imports them."""

from betyg.data.analysis import OWN_PREFIX, own_name
from featurizer.extractor import ENCODER_VECTOR, FeatureFunction
from featurizer.extractor import FeatureExtractor as Analyser

__all__ = ["ENCODER_VECTOR", "OWN_PREFIX", "Analyser", "FeatureFunction", "own_name"]
