"""Walking decision trees that are stored as plain arrays, so that a stored model holds no code."""

import numpy as np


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
    leaves = np.tile(roots.astype(np.intp), len(rows))
    walks, nodes = np.arange(len(leaves)), leaves
    starts = np.repeat(np.arange(len(rows)) * rows.shape[1], len(roots))
    for _ in range(len(column)):
        is_above = rows.take(starts + column.take(nodes)) > limit.take(nodes)
        nodes, before = children.take(2 * nodes + is_above), nodes
        # Dropping the walks that have ended costs a step's time, so it waits until half of them have.
        if 2 * np.count_nonzero(moving := nodes != before) <= len(nodes):
            leaves[walks] = nodes
            walks, nodes, starts = walks[moving], nodes[moving], starts[moving]
            if not len(walks):
                break
    return leaves.reshape(len(rows), len(roots))
