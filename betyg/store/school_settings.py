"""What a school has decided for its teachers, in a school.toml that the page can't change."""

import sys
import tomllib
from pathlib import Path

import platformdirs

from betyg.wording.errors import UserError

FILE = "school.toml"


def allows_suggestions() -> bool:
    """The file lies beside Python's folder, where the installer puts it, or among the computer's settings."""
    folders = Path(sys.prefix).parent, platformdirs.site_config_path("betyg", appauthor=False)
    return all(_allows_suggestions(folder / FILE) for folder in folders if (folder / FILE).is_file())


def _allows_suggestions(path: Path) -> bool:
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise UserError("start.school_settings", path=path) from error
    if set(settings) - {"suggestions"} or not isinstance(allowed := settings.get("suggestions", True), bool):
        raise UserError("start.school_settings", path=path)
    return allowed
