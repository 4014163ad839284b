"""Table 3 of Lilja (2018): nine networks, each with three kinds of embeddings."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from classifiers.agreement.kappa import qwk
from classifiers.scale import Floats, Scale
from classifiers.scorers.lstm.vocabulary import WordVectors
from classifiers.search.candidates import Candidate
from classifiers.search.checkpoint import Checkpoint, fingerprint
from classifiers.search.runner import Runner
from classifiers.search.trials import TrainingSet, splits_of
from classifiers.splits import Ints


class Variant(NamedTuple):
    layers: int
    bidirectional: bool
    units: int
    pooling: str
    embeddings: str

    @property
    def model(self) -> str:
        """The paper's name for the network, such as `2-BLSTM MoT (50)`."""
        depth = f"{self.layers}-" if self.layers > 1 else ""
        return f"{depth}{'B' * self.bidirectional}LSTM{' MoT' * (self.pooling == 'mean')} ({self.units})"


EMBEDDINGS = {"random": "Random", "learned": "Pre-trained learned", "fixed": "Pre-trained fixed"}
_NETWORKS = [
    (1, False, 100, "last"),
    *((layers, both, units, "mean") for layers in (1, 2) for both in (False, True) for units in (50, 100)),
]
VARIANTS = [Variant(*network, embeddings) for network in _NETWORKS for embeddings in EMBEDDINGS]


def cross_validated(
    essays: TrainingSet,
    folds: Ints,
    vectors: WordVectors | None,
    params: Mapping[str, Any],
    jobs: int,
    checkpoint: Path | None,
    progress: Callable[[int, int], None],
) -> list[dict[str, Any]]:
    """A `cell` for each variant that the vectors allow. Every finished fit is kept in `checkpoint`."""
    candidates = {}
    for variant in VARIANTS:
        point = {**params, **variant._asdict()}
        if variant.embeddings == "random":
            candidates[variant] = Candidate("lstm", 0, tuple(point.items()))
        elif vectors:
            candidates[variant] = Candidate("lstm", 0, (*point.items(), ("vectors", vectors)))
    saved = Checkpoint(checkpoint, fingerprint(essays, folds, [])) if checkpoint else None
    runner = Runner(essays, [], jobs, saved, progress)
    splits = splits_of("fold", np.arange(len(folds)), folds)
    runner.run(list(candidates.values()), splits, share=1)
    cells = []
    for variant, candidate in candidates.items():
        grades, _ = runner.out_of_fold(candidate, splits)
        cells.append(cell(variant, [(essays.values[s.test], grades[s.test]) for s in splits], essays.scale))
    return cells


def cell(variant: Variant, folds: Sequence[tuple[Floats, Floats]], scale: Scale) -> dict[str, Any]:
    """The paper's four figures, from each fold's human and predicted grades."""
    kappas = np.array([qwk(human, grades) for human, grades in folds])
    kappas = kappas[~np.isnan(kappas)] if np.isfinite(kappas).any() else kappas
    exact = np.array([np.mean(scale.nearest(human) == grades) for human, grades in folds])
    figures = {"qwk": kappas.mean(), "qwk_sd": kappas.std(), "exact": exact.mean(), "exact_sd": exact.std()}
    return {"model": variant.model, **variant._asdict(), **{name: float(x) for name, x in figures.items()}}


def as_text(cells: Sequence[Mapping[str, Any]]) -> str:
    """In the paper's form: a network a row, with the standard deviations over the folds under the means."""
    found = {(cell["model"], cell["embeddings"]): cell for cell in cells}
    kinds = [kind for kind in EMBEDDINGS if any(kind == embeddings for _, embeddings in found)]
    lines = [
        _line("", [EMBEDDINGS[kind].center(22) for kind in kinds]),
        _line("Model", [_pair("Avg. QWK", "Avg. Acc")] * len(kinds)),
        _line("", [_pair("(Std. dev)", "(Std. dev)")] * len(kinds)),
    ]
    for model in dict.fromkeys(model for model, _ in found):
        row = [found.get((model, kind)) for kind in kinds]
        means = [_pair(f"{c['qwk']:.2f}", f"{c['exact']:.2%}") if c else _pair("-", "-") for c in row]
        spreads = [
            _pair(f"({c['qwk_sd']:.2f})", f"({c['exact_sd']:.2%})") if c else _pair("", "") for c in row
        ]
        lines += [_line(model, means), _line("", spreads)]
    return "\n".join(lines)


def _pair(kappa: str, exact: str) -> str:
    return kappa.center(11) + exact.center(11)


def _line(name: str, columns: Sequence[str]) -> str:
    return "  ".join([name.ljust(17), *columns]).rstrip()
