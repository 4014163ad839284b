"""The little that `featurizer` and `classifiers` both need. It imports neither."""
