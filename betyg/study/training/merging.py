"""Merging neighbouring grades into fewer classes (Smolentzov 2013, 5.4)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from betyg.data.grades import Grades
from betyg.wording.errors import UserError
from classifiers.scale import Scale


def merged(grades: Grades, merges: Sequence[str]) -> Grades:
    """Each merge is `VG,MVG`, or with a name of its own `pass=G,VG,MVG`. The classes are a step apart."""
    if not merges:
        return grades
    scale = grades.scale
    names, taken = list(scale.labels), set[int]()
    for merge in merges:
        name, _, listed = merge.rpartition("=")
        levels = _levels(listed, scale)
        if taken.intersection(levels):
            raise UserError("grades.merged_twice", merge=merge)
        taken.update(levels)
        for level in levels:
            names[level] = name.strip() or "/".join(scale.labels[member] for member in levels)
    classes = np.cumsum([0, *(low != high for low, high in pairwise(names))])
    labels = tuple(dict(zip(classes, names, strict=True)).values())
    if len(labels) < 2:
        raise UserError("grades.merged_to_one")
    merged_scale = Scale(labels, tuple(map(float, range(len(labels)))))
    return Grades(merged_scale, np.interp(grades.values, scale.values, classes))


def _levels(listed: str, scale: Scale) -> list[int]:
    values = [scale.value(grade) for grade in listed.split(",")]
    if None in values:
        raise UserError("grades.merge_off_scale", merge=listed, scale=scale)
    levels = sorted(set(scale.index(np.array(values)).tolist()))
    if levels[-1] - levels[0] != len(levels) - 1:
        raise UserError("grades.merge_apart", merge=listed, scale=scale)
    return levels
