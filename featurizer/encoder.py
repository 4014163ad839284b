"""Gives the encoder that a user asks for, or the very one that a model was trained with."""

from collections.abc import Mapping
from pathlib import Path

from featurizer.pack import Pack
from featurizer.representations.encoder.adapter import adapted_languages
from featurizer.representations.encoder.errors import EncoderError
from featurizer.representations.encoder.hub import DEFAULT_NAME, Progress
from featurizer.representations.encoder.source import Announce, find_encoder
from featurizer.runtime.encoding import PRECISIONS, Encoder, cannot_proofread


def load_encoder(
    name: str | Path = "default",
    *,
    download: bool = True,
    announce: Announce | None = None,
    progress: Progress | None = None,
    cache: Path | None = None,
    jobs: int | None = 1,
) -> Encoder:
    """The encoder of that name, in float32 if there is a GPU and otherwise in int8.

    Parameters
    ----------
    name
        `default`, a model's name on the Hugging Face Hub, or a folder.
    download
        Whether a model that isn't on this computer may be fetched.
    announce
        Called before a download with its name, size and folder.
    progress
        Called during a download with the bytes fetched and the bytes in all. To cancel, let it raise.
    cache
        The folder in which to keep encoded essays, or None.
    jobs
        The number of threads, or -1 for one a core.

    Raises
    ------
    FeaturizerError
        If the extra isn't installed, or the model can't be found or run.
    """
    files = find_encoder(name, download=download, announce=announce, progress=progress)
    from featurizer.representations.encoder.network import has_gpu

    return Encoder(files, "float32" if has_gpu() else "int8", cache, jobs)


def refuse_without_adapter(name: str | Path, pack: Pack) -> None:
    """Raise if the name or the language alone shows that this encoder can't find errors."""
    may_be_default = name in ("default", DEFAULT_NAME) or Path(name).expanduser().is_dir()
    if not may_be_default or pack.language not in adapted_languages():
        raise cannot_proofread(str(name), pack)


def encoder_of_model(
    provenance: Mapping[str, str],
    asked: str | Path | None = None,
    *,
    announce: Announce | None = None,
    cache: Path | None = None,
    jobs: int | None = 1,
) -> Encoder:
    """The encoder that `Encoder.provenance` describes, in the same precision. Any other is refused.

    `asked` is where the user says that it is. Without it nothing is downloaded.
    """
    trained, fingerprint = provenance["encoder"], provenance.get("encoder_fingerprint")
    precision = provenance.get("encoder_precision", "int8")
    if precision not in PRECISIONS:
        raise EncoderError(
            f"The model's encoder ran in {precision!r}, which this betyg can't. Upgrade it.",
            "unknown_precision",
            precision=precision,
        )
    try:
        files = find_encoder(asked or trained, download=bool(asked), announce=announce)
    except EncoderError as error:
        if asked or error.code not in ("encoder.no_folder", "encoder.not_downloaded"):
            raise
        raise EncoderError(
            f"The model was trained with the encoder {trained}, which isn't on this computer.",
            "model_needs_it",
            name=trained,
        ) from error
    if files.fingerprint != fingerprint:
        raise EncoderError(
            f"The model was trained with the encoder {trained} (fingerprint {fingerprint}), but {files.name} "
            f"has the fingerprint {files.fingerprint} and would give other grades.",
            "other_weights",
            trained=trained,
            wanted=str(fingerprint),
            name=files.name,
            found=files.fingerprint,
        )
    return Encoder(files, precision, cache, jobs)
