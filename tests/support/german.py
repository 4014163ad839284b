"""The German pack, built by the command in docs/packs.md."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
DICTIONARY = Path("/usr/share/hunspell/de_DE.dic")


def build_german_pack(folder, data):
    """The pack's folder, and what the command said of it."""
    shutil.copytree(DOCS / "new-language", folder / "de")
    for treebank in (data / "de").iterdir():
        shutil.copy(treebank, folder)
    manual = (DOCS / "packs.md").read_text("utf-8").replace("\\\n", "")
    command = shlex.split(re.search(r"^betyg pack build --lang de .*", manual, re.MULTILINE)[0])
    built = subprocess.run(
        [sys.executable, "-m", *command, "--json"], cwd=folder, check=True, stdout=subprocess.PIPE
    )
    return folder / "de", json.loads(built.stdout)
