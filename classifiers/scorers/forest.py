"""Forests as plain arrays.

The nodes of all trees lie in one row, each before its children, and `roots` has each tree's first. A split's
left child is the next node and `link` is its right child. A leaf has the feature -1, and its `link` is a
row in a table of outcomes.
"""

import numpy as np

from betyg_common.forest import leaves_reached
from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.state import State, stored

LEAF = -1


def outcomes_reached(forest: State, matrix: Floats) -> Ints:
    """The `link` of the leaf that each essay ends in, with a row a tree."""
    roots, feature, threshold, link = (forest[name] for name in ("roots", "feature", "threshold", "link"))
    nodes, is_leaf = np.arange(len(feature)), feature == LEAF
    children = np.column_stack([nodes + ~is_leaf, np.where(is_leaf, nodes, link)])
    # scikit-learn's trees see their input in single precision.
    return link[leaves_reached(matrix.astype(np.float32), roots, feature, threshold, children)].T


def checked_forest(state: State, features: int, outcomes: int) -> State:
    """The four arrays, from a state that may be damaged."""
    roots = stored(state, "roots", None, kinds="i")
    feature = stored(state, "feature", None, kinds="i")
    link = stored(state, "link", len(feature), kinds="i")
    if not len(roots) or roots[0] < 0 or roots[-1] >= len(feature) or (roots[1:] <= roots[:-1]).any():
        raise ValueError("'roots' doesn't point to the trees")
    if feature.min() < LEAF or feature.max() >= features:
        raise ValueError("a tree splits on a feature that isn't there")
    # Every step leads to a later node of the same tree, so every walk ends.
    nodes = np.arange(len(feature))
    ends = np.append(roots, len(feature))[np.searchsorted(roots, nodes, side="right")]
    inside = np.where(feature == LEAF, (link >= 0) & (link < outcomes), (link > nodes) & (link < ends))
    if not inside.all():
        raise ValueError("a node points outside its tree")
    return {
        "roots": roots,
        "feature": feature,
        "threshold": stored(state, "threshold", len(feature)),
        "link": link,
    }
