"""Finds an encoder's files, in a folder or on the Hugging Face Hub. Only JSON and safetensors are read."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from featurizer.representations.encoder import hub
from featurizer.representations.encoder.errors import EncoderError
from featurizer.representations.encoder.hub import CONFIG, DEFAULT_NAME, FILES, Download

DEFAULT_FINGERPRINT = "58858f085777661e"
MODEL_TYPES = ("bert", "roberta", "xlm-roberta", "camembert")
PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")

Announce = Callable[[Download], None]


@dataclass(frozen=True)
class EncoderFiles:
    name: str
    """What finds the encoder again: its name on the hub, or its folder's absolute path."""
    folder: Path
    fingerprint: str
    layers: int


def shipped_folder() -> Path:
    """What we have trained on top of the default. It lies outside the packs, whose fingerprints it spares."""
    return Path(str(files("betyg_resources"))) / "encoder"


def missing_packages() -> list[str]:
    return [package for package in PACKAGES if find_spec(package) is None]


def pending_download(name: str | Path) -> Download | None:
    """What `find_encoder` would fetch. For the default, the answer needs no network."""
    place = _folder_or_hub_name(name)
    return None if isinstance(place, Path) or hub.cached_folder(place) else hub.planned_download(place)


def find_encoder(
    name: str | Path,
    *,
    download: bool,
    announce: Announce | None = None,
    progress: hub.Progress | None = None,
) -> EncoderFiles:
    """A folder of that name wins over a model on the hub. The hub is asked only for files not yet here."""
    place = _folder_or_hub_name(name)
    folder = place if isinstance(place, Path) else _from_hub(place, download, announce, progress)
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise EncoderError(
            f"The encoder's folder {folder} lacks {' and '.join(missing)}. It needs {', '.join(FILES)}. "
            "Weights in pytorch_model.bin are a pickle, which can run code, and are never read.",
            "lacks_files",
            folder=str(folder),
            missing=missing,
            needed=FILES,
        )
    layers = _checked_config(folder, str(place))["num_hidden_layers"]
    versions = tuple((stat.st_size, stat.st_mtime_ns) for stat in ((folder / file).stat() for file in FILES))
    # A fixed revision never changes, and reading a gigabyte to see that would take seconds at each start.
    is_default = place == DEFAULT_NAME and tuple(size for size, _ in versions) == hub.DEFAULT_SIZES
    fingerprint = DEFAULT_FINGERPRINT if is_default else _fingerprint(folder, versions)
    return EncoderFiles(str(place), folder, fingerprint, layers)


def _folder_or_hub_name(name: str | Path) -> Path | str:
    if missing := missing_packages():
        raise EncoderError(
            f"The encoder needs packages that aren't installed ({', '.join(missing)}). "
            "Install them with: pip install 'betyg[encoder]'",
            "missing_extra",
            packages=missing,
        )
    name = DEFAULT_NAME if name == "default" else name
    if (folder := Path(name).expanduser()).is_dir():
        return folder.resolve()
    if isinstance(name, str) and _HUB_NAME.fullmatch(name):
        return name
    raise EncoderError(f"There is no encoder folder {str(name)!r}.", "no_folder", name=str(name))


def _from_hub(name: str, download: bool, announce: Announce | None, progress: hub.Progress | None) -> Path:
    if folder := hub.cached_folder(name):
        return folder
    if not download:
        raise EncoderError(f"The encoder {name} isn't on this computer.", "not_downloaded", name=name)
    folder = hub.fetch_config(name)
    _checked_config(folder, name)
    if announce:
        announce(hub.planned_download(name))
    hub.fetch(name, progress)
    return folder


def _checked_config(folder: Path, name: str) -> dict[str, Any]:
    try:
        config = dict(json.loads((folder / CONFIG).read_bytes()))
        kind = config["model_type"]
        is_supported = (
            kind in MODEL_TYPES
            and config["num_hidden_layers"] >= 1
            and config.get("hidden_act", "gelu") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
        )
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise EncoderError(
            f"{folder / CONFIG} is no encoder's configuration ({error!r}). Download the model again.",
            "bad_configuration",
            file=str(folder / CONFIG),
            cause=repr(error),
        ) from error
    if not is_supported:
        raise EncoderError(
            f"betyg can't run the encoder {name}, a model of the type {kind!r}. Choose one of the types "
            f"{', '.join(MODEL_TYPES)}, with absolute positions and GELU.",
            "unsupported",
            name=name,
            kind=str(kind),
            kinds=MODEL_TYPES,
        )
    return config


@cache
def _fingerprint(folder: Path, versions: tuple[tuple[int, int], ...]) -> str:
    """`versions`, the files' sizes and times, makes a changed file be read again."""
    digest = hashlib.sha256()
    for name in FILES:
        with (folder / name).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
