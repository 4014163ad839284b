"""Walking decision trees that are stored as plain arrays, so that a stored model holds no code."""

import numpy as np

WALKS_AT_ONCE = 12_000
"""With more, the arrays of one step don't fit in the processor's cache."""


def leaves_reached(
    rows: np.ndarray, roots: np.ndarray, column: np.ndarray, limit: np.ndarray, children: np.ndarray
) -> np.ndarray:
    """[row, tree]: the node where each row ends.

    `column`, `limit` and `children` have an entry for each node of all the trees. A row goes to the second
    child if its cell in that column is above the limit, and else to the first. A leaf is its own child.

    >>> stump = np.array([0, 0, 0]), np.array([0.5, 0, 0]), np.array([[1, 2], [1, 1], [2, 2]])
    >>> leaves_reached(np.array([[0.2], [0.9]]), np.array([0]), *stump).tolist()
    [[1], [2]]
    """
    cells, starts = rows.ravel(), np.arange(len(rows)) * rows.shape[1]
    column, children = column.astype(np.intp, copy=False), children.astype(np.intp, copy=False)
    leaves = np.repeat(roots.astype(np.intp)[:, None], len(rows), axis=1)
    trees = max(1, WALKS_AT_ONCE // max(1, len(rows)))
    for first in range(0, len(roots), trees):
        nodes = leaves[first : first + trees]
        for _ in range(len(column)):
            is_above = cells.take(column.take(nodes) + starts) > limit.take(nodes)
            nodes, before = children.take(2 * nodes + is_above), nodes
            if np.array_equal(nodes, before):
                break
        leaves[first : first + trees] = nodes
    return np.ascontiguousarray(leaves.T)
