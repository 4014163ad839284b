"""The parts of `classifiers.select`."""
