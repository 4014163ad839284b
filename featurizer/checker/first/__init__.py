"""The checker as version 1 of the features counts it: the pack's own rules.toml and detector.npz.

Stored models rest on these counts, so nothing here may change. tests/featurizer/test_checker_first.py holds
the released findings.
"""
