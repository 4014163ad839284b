"""The features. Each is declared once, with `@feature`, in a module of this package."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module

from featurizer.annotation.document import FEATURE_VERSION
from featurizer.errors import FeaturizerError
from featurizer.features.registry import DECLARED, FAMILIES, SETS, Feature

__all__ = ["FAMILIES", "FEATURES", "SETS", "Feature", "feature_names"]

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

FEATURES: dict[str, Feature] = {
    declared.name: declared
    for declared in sorted(
        DECLARED.values(),
        key=lambda declared: (
            SETS.index(declared.set),
            declared.since,
            declared.number or 0,
            declared.compute.__module__,
        ),
    )
}
"""In the order of a feature table's columns."""


def feature_names(
    wanted: str | Iterable[str] = "thesis", feature_version: int = FEATURE_VERSION
) -> list[str]:
    """The names in a set (`full` is the thesis's 46, then the rest), or the given names, checked."""
    if isinstance(wanted, str):
        if wanted not in SETS:
            raise FeaturizerError(f"features must be thesis, full or a list of names, not {wanted!r}.")
        sets = ("thesis", "full") if wanted == "full" else (wanted,)
        return [
            name
            for name, declared in FEATURES.items()
            if declared.set in sets and declared.since <= feature_version
        ]
    names = list(wanted)
    if unknown := [name for name in names if name not in FEATURES]:
        raise FeaturizerError(
            f"This betyg has no feature called {', '.join(map(repr, unknown))}. docs/features.md lists them."
        )
    return names
