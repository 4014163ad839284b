"""`python -m installer` gathers Python, betyg and its libraries, and packs them with NSIS.

It needs micromamba and makensis on the PATH, and uv in this environment.
"""

import json
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

import click

HERE = Path(__file__).parent
ROOT = HERE.parent
SOURCE = (
    "betyg",
    "classifiers",
    "featurizer",
    "betyg_common",
    "resources",
    "pyproject.toml",
    "README.md",
    "LICENSE",
)
UNUSED = """
    bin etc lib conda-meta include libs Library Scripts Tools share **/*.pdb **/*.lib **/__pycache__
    DLLs/_tkinter.pyd Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/test Lib/tkinter Lib/turtledemo
    Lib/site-packages/bin Lib/site-packages/*/**/tests Lib/site-packages/share/hunspell/*_expanded.*
    Lib/site-packages/pyarrow/include Lib/site-packages/pyarrow/*flight* Lib/site-packages/onnx/test
"""


@click.command()
@click.option("-o", "--output", type=click.Path(path_type=Path), default=ROOT / "out" / "windows")
@click.option("--quick", is_flag=True, help="Compress less, for testing.")
def main(output: Path, quick: bool) -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    files, setup = output.resolve() / "files", output.resolve() / f"betyg-{version}-setup.exe"
    shutil.rmtree(files, ignore_errors=True)
    licences = add_python(files / "python") | add_betyg(files / "python" / "Lib" / "site-packages")
    remove_unused(files / "python")
    (files / "LICENSES.txt").write_text(
        "".join(f"{'=' * 20} {name} {'=' * 20}\n\n{text}\n\n" for name, text in licences.items()), "utf-8-sig"
    )
    size = sum(path.stat().st_size for path in files.rglob("*") if path.is_file())
    settings = {"VERSION": version, "FILES": files, "SETUP": setup, "KILOBYTES": size // 1024}
    settings["COMPRESSOR"] = "zlib" if quick else "/SOLID lzma"
    run(
        "makensis",
        "-V2",
        "-INPUTCHARSET",
        "UTF8",
        *(f"-D{key}={value}" for key, value in settings.items()),
        HERE / "betyg.nsi",
    )
    click.echo(f"{setup}: {setup.stat().st_size / 1e6:.0f} MB to download, {size / 1e6:.0f} MB installed.")


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True)


def add_python(prefix: Path) -> dict[str, str]:
    """Returns each package's licence."""
    channel = ("--override-channels", "--channel", "conda-forge", "--platform", "win-64")
    run(
        "micromamba",
        "create",
        "-qy",
        "--no-deps",
        "--always-copy",
        *channel,
        "-p",
        prefix,
        "-f",
        HERE / "python.txt",
    )
    # Windows looks beside python.exe, and only an activated environment has Library/bin on its PATH.
    for library in prefix.glob("Library/bin/*.dll"):
        library.replace(prefix / library.name)
    licences = {}
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        licences[f"{package['name']} {package['version']}"] = _joined(package["license"], list(texts))
    return licences


def add_betyg(site_packages: Path) -> dict[str, str]:
    """With the libraries in constraints.txt, and the encoder's. Returns each one's licence."""
    with TemporaryDirectory() as folder:  # setuptools would reuse stale files in the checkout's build/.
        for name in SOURCE:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, Path(folder, name))
        run(
            sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy",
            "--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11",
            "--python", sys.executable, "--constraint", ROOT / "constraints.txt",
            "--target", site_packages, f"{folder}[encoder]",
        )  # fmt: skip
    next(site_packages.glob("betyg-*/direct_url.json")).unlink()
    licences = {}
    for package in sorted(distributions(path=[str(site_packages)]), key=lambda package: package.name.lower()):
        about = package.metadata
        named = about.get("License-Expression") or about.get("License") or ""
        classes = [line for line in about.get_all("Classifier") or [] if line.startswith("License")]
        texts = [
            Path(str(file.locate()))
            for file in package.files or []
            if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "THIRDPARTY"))
            and ".py" not in file.name
        ]
        licences[f"{package.name} {package.version}"] = _joined("\n".join([named, *classes]), texts)
    credits = sorted(site_packages.glob("betyg_resources/*/sources.toml"))
    return licences | {"The data that betyg's models were trained on": _joined("", credits)}


def _joined(summary: str, files: list[Path]) -> str:
    texts = (path.read_text("utf-8", "replace") for path in files if path.is_file())
    return "\n\n".join([summary.strip(), *texts]).strip()


def remove_unused(prefix: Path) -> None:
    for pattern in UNUSED.split():
        for path in list(prefix.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
