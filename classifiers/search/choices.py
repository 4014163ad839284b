"""What a caller's `clf` stands for: a family, a set of them, one of our estimators or her own regressor."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

from classifiers.errors import DataError
from classifiers.estimators import ESTIMATORS
from classifiers.scorers.registry import FAMILIES, REGRESSOR, SETS, Grid, ScorerFamily, family


def clf_name(clf: Any) -> str:
    if isinstance(clf, str):
        return clf
    return clf.name if type(clf) in ESTIMATORS.values() else REGRESSOR


def families(clf: Any) -> dict[str, ScorerFamily]:
    return {name: family(name) for name in SETS.get(clf_name(clf), (clf_name(clf),))}


def settled_grids(clf: Any, grids: Mapping[str, Grid], has_vectors: bool = False) -> dict[str, Grid]:
    """The user's grids by family, filled in. Raises a DataError for what can be refused before any work."""
    chosen, settled = families(clf), dict(grids)
    if has_vectors and not any(own.takes_vectors for own in chosen.values()):
        takers = " or ".join(name for name, own in FAMILIES.items() if own.takes_vectors)
        raise DataError(f"Only {takers} takes word vectors.", "training.vectors_unused", takers=takers)
    for name, own in chosen.items():
        if own.grid_settler and isinstance(clf, str):
            settled[name] = resolve_name(own.grid_settler)(grids.get(name, {}), has_vectors)
    return settled


def members(
    clf: Any, essays: int = 0, grades: int = 0, notify: Callable[[str], None] | None = None
) -> list[str]:
    """The families that `clf` stands for, less those that can't take a set of this size."""
    refusals = {name: own.refusal(essays, grades) for name, own in families(clf).items()}
    if refusal := refusals.get(clf_name(clf)):
        raise DataError(refusal)
    for name, refusal in refusals.items():
        if refusal and notify:
            notify(f"{name} is left out. {refusal}")
    return [name for name, refusal in refusals.items() if not refusal]
