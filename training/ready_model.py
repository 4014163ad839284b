"""`python -m training.ready_model` trains the ready model in resources/encoder."""

from pathlib import Path

import click
import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge

from featurizer.representations.encoder.ready import FILE, LANGUAGE, OVERALL, ReadyModel
from featurizer.representations.encoder.source import DEFAULT_FINGERPRINT, shipped_folder
from training.vectors import stored_vectors

ESSAYS_A_LANGUAGE = 200
CRITERIA = ("grammar", "vocabulary", "coherence", "spelling")
LEVELS = {level: number for number, level in enumerate(["A1", "A2", "B1", "B2", "C1", "C2"])}
PENALTY = 10.0
"""For each essay. It is strong, since only the broadest directions carry over to another language."""


def graded_essays(data: Path, vectors: Path, jobs: int = 1) -> pd.DataFrame:
    """With `written_in`, `vector`, `log_words`, `OVERALL`, and those of `CRITERIA` that were graded."""
    merlin = pd.read_csv(data / "graded" / "merlin.csv.xz")
    levels = merlin.apply(lambda column: column.map(LEVELS))
    learners = merlin[["text"]].assign(
        written_in=merlin["language"],
        overall=levels["grade"],
        grammar=levels["grammar"],
        vocabulary=(levels["vocabulary_range"] + levels["vocabulary_control"]) / 2,
        coherence=levels["coherence"],
        spelling=levels["orthography"],
    )
    # Essay-BR's first criterion is command of the written norm, and its fourth is cohesion.
    names = {"text": "text", "grade": OVERALL, "c1": "grammar", "c4": "coherence"}
    pupils = pd.read_csv(data / "graded" / "essay-br.csv.xz")[list(names)].rename(columns=names)
    languages = pd.concat([learners, pupils.assign(written_in="pt")]).groupby("written_in")
    samples = (own.sample(frac=1, random_state=0)[:ESSAYS_A_LANGUAGE] for _, own in languages)
    essays = pd.concat(samples, ignore_index=True)
    return essays.assign(
        vector=list(stored_vectors(essays["text"], "en", vectors, jobs)),
        log_words=np.log(essays["text"].str.split().str.len()),
    )


def fitted_head(essays: pd.DataFrame, head: str) -> np.ndarray:
    """Each language is centred, and its grades standardised, by itself."""
    target, rows, grades = OVERALL if head == LANGUAGE else head, [], []
    for _, own in essays.dropna(subset=target).groupby("written_in"):
        known = own[["log_words"] if head == LANGUAGE else []]
        rows.append(unexplained(np.stack(own["vector"]), known))
        grades.append(unexplained(own[target].to_numpy() / own[target].std(), known))
    vectors = np.concatenate(rows)
    spread, ridge = vectors.std(axis=0), Ridge(PENALTY * len(vectors), fit_intercept=False)
    return ridge.fit(vectors / spread, np.concatenate(grades)).coef_ / spread


def unexplained(values: np.ndarray, known: pd.DataFrame) -> np.ndarray:
    """What is left of the values after a regression on the known columns."""
    columns = np.column_stack([np.ones(len(known)), known])
    return values - columns @ np.linalg.lstsq(columns, values)[0]


def left_out_scores(essays: pd.DataFrame, head: str) -> pd.Series:
    """Each essay's score from a head that has seen no essay in its language."""
    return pd.concat(
        pd.Series(np.stack(own["vector"]) @ fitted_head(essays.drop(own.index), head), own.index)
        for _, own in essays.groupby("written_in")
    )


def criterion_gains(essays: pd.DataFrame, criterion: str) -> pd.Series:
    """By language left out: its own head's Spearman correlation with the criterion, less the overall's."""
    scored = essays.assign(own=left_out_scores(essays, criterion), shared=left_out_scores(essays, OVERALL))
    return pd.Series(
        {
            language: spearmanr(own["own"], own[criterion])[0] - spearmanr(own["shared"], own[criterion])[0]
            for language, own in scored.dropna(subset=criterion).groupby("written_in")
        }
    )


def earns_a_head(gains: pd.Series) -> bool:
    return bool(gains.mean() > 0 and (gains > 0).mean() > 0.5)


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="The public data.")
@click.option(
    "--vectors", default=Path("out/benchmarks/encoder-vectors"), type=Path, help="Where they are kept."
)
def main(data: Path, vectors: Path) -> None:
    essays = graded_essays(data, vectors, jobs=-1)
    heads = [OVERALL, LANGUAGE, *(name for name in CRITERIA if earns_a_head(criterion_gains(essays, name)))]
    model = ReadyModel(DEFAULT_FINGERPRINT, {head: fitted_head(essays, head) for head in heads})
    model.save(shipped_folder() / FILE)
    click.echo(f"Trained on {len(essays):,} essays. The heads: {', '.join(heads)}.")


if __name__ == "__main__":
    main()
