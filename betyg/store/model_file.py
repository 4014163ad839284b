"""model.betyg: a zip of JSON and plain arrays. docs/formats.md describes it."""

import zipfile
from dataclasses import asdict
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from betyg import limits
from betyg.data.essay_input import MODEL_WRITTEN
from betyg.model.flags.norms import Norms
from betyg.model.model import CalibratedScorer, Model, PromptModel, named_columns
from betyg.model.typical import TypicalValues
from betyg.store import arrays
from betyg.store.model_formats import FORMAT, upgrade
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message
from classifiers.calibration.confidence import Confidence
from classifiers.drift import FeatureSummary
from classifiers.errors import MissingExtraError
from classifiers.scorers.cross_prompt import CrossPromptScorer
from classifiers.scorers.registry import restore_scorer

NAME = "model.betyg"
DOCUMENT = "model.json"


def save_model(model: Model, path: Path) -> None:
    parts = {
        prompt or "": _export(part)
        | {
            "norms": part.norms.export(),
            "typical": asdict(part.typical),
            "summary": part.summary and part.summary.export(),
            "traits": {name: _export(trait) for name, trait in part.traits.items()},
        }
        for prompt, part in model.prompt_models.items()
    }
    about = {
        "format": FORMAT,
        "betyg": version("betyg"),
        "features": model.columns,
        "provenance": model.provenance,
        "prompt_column": model.prompt_column,
        "prompts": model.prompts,
        "caveats": model.caveats,
        "cross_prompt": model.cross_prompt and model.cross_prompt.export(),
        "stray_limit": model.stray_limit,
    }
    arrays.write(path, DOCUMENT, {**about, "parts": parts})


def _export(calibrated: CalibratedScorer) -> dict[str, Any]:
    scorer = calibrated.scorer
    return {
        "classifier": scorer.name,
        "scorer": scorer.export(),
        "confidence": calibrated.confidence.export(),
    }


def model_path(path: str | PathLike[str]) -> Path:
    """The model file itself, given it or its run's folder."""
    return Path(path) / NAME if Path(path).is_dir() else Path(path)


def load_model(path: str | PathLike[str]) -> Model:
    """Read a trained model. No code from the file is run.

    Parameters
    ----------
    path : str or Path
        A model.betyg, or the folder of a run.

    Returns
    -------
    Model

    Raises
    ------
    UserError
        If the file is missing, damaged, no model, or from a newer betyg.
    """
    path = model_path(path)
    if not path.is_file() or (path.suffix != ".betyg" and not _holds_model(path)):
        raise UserError("models.no_model" if path.exists() else "models.missing", path=path)
    with arrays.opened(path, DOCUMENT, Message("models.kind"), FORMAT, limits.MODEL_BYTES) as stored:
        upgrade(stored)
        cross_prompt = stored["cross_prompt"]
        if bool(stored["parts"]) == bool(cross_prompt):
            raise ValueError("it holds no scorer")
        return Model(
            {str(prompt) or None: _part(part) for prompt, part in stored["parts"].items()},
            {str(key): str(value) for key, value in stored["provenance"].items()},
            None if stored["prompt_column"] is None else str(stored["prompt_column"]),
            [str(prompt) for prompt in stored["prompts"]],
            [MODEL_WRITTEN if caveat == MODEL_WRITTEN else str(caveat) for caveat in stored["caveats"]],
            CrossPromptScorer.restore(cross_prompt) if cross_prompt else None,
            float(stored["stray_limit"]),
        )


def _holds_model(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, DOCUMENT).exists()


def _part(stored: dict[str, Any]) -> PromptModel:
    overall = _calibrated(stored)
    typical = TypicalValues.restore(stored["typical"])
    if typical.names != named_columns(overall.scorer):
        raise ValueError("its scorer and its typical values have different features")
    return PromptModel(
        overall.scorer,
        overall.confidence,
        Norms.restore(stored["norms"]),
        typical,
        FeatureSummary.restore(stored["summary"]) if stored["summary"] else None,
        {str(name): _calibrated(trait) for name, trait in stored["traits"].items()},
    )


def _calibrated(stored: dict[str, Any]) -> CalibratedScorer:
    try:
        scorer = restore_scorer(stored["classifier"], stored["scorer"])
    except MissingExtraError as error:
        raise UserError(message_of(error)) from error
    calibrated = CalibratedScorer(scorer, Confidence.restore(stored["confidence"]))
    "".join(scorer.scale_.labels).encode()  # Fails unless the labels are text that can be written.
    # Arrays that don't fit together show here, and not half-way through someone's essays.
    named = named_columns(scorer)
    blank = pd.DataFrame({name: [np.nan if name in named else None] for name in scorer.columns_})
    with np.errstate(all="ignore"):
        calibrated.confidence.probability(scorer.scale_.values, scorer.scale_.values)
        calibrated.grade(blank)
    return calibrated
