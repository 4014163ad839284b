"""The spelling and grammar checker."""

from featurizer.checker.checking import check, checked_kinds
from featurizer.checker.finding import KINDS, Finding

__all__ = ["KINDS", "Finding", "check", "checked_kinds"]
