"""Fetches an encoder's files from the Hugging Face Hub, which is told nothing but the files' names."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from featurizer.representations.encoder.errors import EncoderError

DEFAULT_NAME = "FacebookAI/xlm-roberta-base"
DEFAULT_REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
"""Fixed, since the shipped adapters and the ready model were trained on these weights."""
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
DEFAULT_SIZES = (615, 9_096_718, 1_115_567_652)
"""Of `FILES`, in bytes. With them the download can be offered before the hub is asked anything."""

Progress = Callable[[int, int], None]
"""Called with the bytes fetched and the bytes in all. What it raises ends the download."""


class Download(NamedTuple):
    name: str
    size: int
    """In bytes."""
    folder: Path

    def __str__(self) -> str:
        return f"Downloading the encoder {self.name}, {self.size / 1e6:,.0f} MB, to {self.folder}."


def cached_folder(name: str) -> Path | None:
    """Where the model lies, if all of it has been fetched."""
    paths = [_cached(name, file) for file in FILES]
    return paths[0].parent if paths[0] and all(paths) else None


def planned_download(name: str) -> Download:
    return Download(name, sum(_missing_sizes(name).values()), Path(_client().constants.HF_HUB_CACHE))


def fetch_config(name: str) -> Path:
    """The folder, with the small file that tells whether the rest is worth fetching."""
    with _explained(name):
        return Path(_client().hf_hub_download(name, CONFIG, revision=_revision(name))).parent


def fetch(name: str, progress: Progress | None = None) -> None:
    """A file that is cut short is deleted, and one that is whole is kept for the next try."""
    from tqdm import tqdm

    sizes, fetched = _missing_sizes(name), 0

    class ReportingBar(tqdm):
        def __init__(self, **_: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal fetched
            fetched += int(n or 0)
            if progress:
                progress(fetched, sum(sizes.values()))

    with _explained(name):
        for file in sizes:
            _client().hf_hub_download(
                name, file, revision=_revision(name), tqdm_class=ReportingBar if progress else None
            )


def _missing_sizes(name: str) -> dict[str, int]:
    missing, hub = [file for file in FILES if not _cached(name, file)], _client()
    if name == DEFAULT_NAME:
        return {file: DEFAULT_SIZES[FILES.index(file)] for file in missing}
    with _explained(name):
        return {file: hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0 for file in missing}


def _cached(name: str, file: str) -> Path | None:
    with _explained(name):
        path = _client().try_to_load_from_cache(name, file, revision=_revision(name))
    return Path(path) if isinstance(path, str) else None


def _revision(name: str) -> str | None:
    return DEFAULT_REVISION if name == DEFAULT_NAME else None


def _client() -> ModuleType:
    """Without telemetry, and without Xet, whose transfers run in threads that `progress` can't stop."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub.constants
    import huggingface_hub.errors

    # The variable is read at the first import, which may have been someone else's.
    huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    huggingface_hub.constants.HF_HUB_DISABLE_XET = True
    return huggingface_hub


@contextmanager
def _explained(name: str) -> Iterator[None]:
    errors = _client().errors
    try:
        yield
    except (errors.HTTPError, errors.EntryNotFoundError, errors.HFValidationError, OSError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise EncoderError(
            f"The encoder {name} is no folder here, and can't be downloaded ({cause}).",
            "download_failed",
            name=name,
            cause=cause,
        ) from error
