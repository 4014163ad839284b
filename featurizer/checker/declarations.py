"""A pack's rule book, as tables. Older packs keep theirs in two files, which are joined here."""

from typing import Any

from featurizer.errors import FeaturizerError
from featurizer.pack import PROOFREADING, Pack

RULES = f"{PROOFREADING}/rules.toml"
FORMAT = 2
FIRST_RULES = "rules.toml"
FIRST_FORMAT = 1
"""In this format, RULES holds amendments to FIRST_RULES."""

_UNKNOWN_WORD = {
    "kind": "spelling",
    "message": "“{text}” is not in the dictionary.",
    "patterns": ["[UNKNOWN+LOWER] -> {1:spelling}"],
}
_UNKNOWN_CAPITALISED_WORD = {
    "kind": "spelling",
    "certainty": "doubt",
    "message": "“{text}” is not in the dictionary. Check the spelling, unless it is a name.",
    "patterns": ["[UNKNOWN+CAPITAL] -> {1:nearest}"],
    "require": "near_listed_word",
}


def declared_rules(pack: Pack) -> dict[str, Any]:
    """A pack that declares no rules checks spelling. Its language may give every noun a capital."""
    if pack.has(RULES):
        declared = _read(pack, RULES, FORMAT, FIRST_FORMAT)
        return declared if declared["format"] == FORMAT else _amended(first_rules(pack), declared)
    if pack.has(FIRST_RULES):
        return first_rules(pack)
    return {"rules": {"spelling": _UNKNOWN_WORD, "spelling_or_name": _UNKNOWN_CAPITALISED_WORD}}


def first_rules(pack: Pack) -> dict[str, Any]:
    if pack.has(FIRST_RULES):
        return _read(pack, FIRST_RULES, FIRST_FORMAT)
    return {"rules": {"spelling": _UNKNOWN_WORD}}


def _amended(base: dict[str, Any], added: dict[str, Any]) -> dict[str, Any]:
    """Classes, rewrites and rules that stand in both files are joined. Else the amendments' entry wins."""
    classes, rewrites = dict(base.get("classes", {})), dict(base.get("rewrites", {}))
    for name, test in added.get("classes", {}).items():
        classes[name] = f"{classes.get(name, '')} {test}"
    for name, table in added.get("rewrites", {}).items():
        rewrites[name] = rewrites.get(name, {}) | table
    return {
        **base,
        **added,
        "shapes": base.get("shapes", {}) | added.get("shapes", {}),
        "classes": classes,
        "rewrites": rewrites,
        "rules": _joined_rules(base.get("rules", {}), added.get("rules", {})),
    }


def _joined_rules(base: dict[str, Any], added: dict[str, Any]) -> dict[str, Any]:
    """Rules that nothing amends come first, and the others in the amendments' order."""
    rules = {name: rule for name, rule in base.items() if name not in added}
    for name, amendment in added.items():
        if name not in base and "kind" not in amendment:
            continue  # The user has turned the rule off by deleting it from rules.toml.
        rule = rules[name] = {} if amendment.get("replace") else dict(base.get(name, {}))
        dropped = amendment.get("drop", [])
        for key, value in rule.items():
            if isinstance(value, list):
                rule[key] = [entry for entry in value if entry not in dropped]
        for key, value in amendment.items():
            if key not in ("drop", "replace"):
                rule[key] = rule.get(key, []) + value if isinstance(value, list) else value
    return rules


def _read(pack: Pack, name: str, *formats: int) -> dict[str, Any]:
    declared = pack.declarations(name)
    if declared.get("format") not in formats:
        raise FeaturizerError(f"{pack.path / name} must begin with `format = {formats[0]}` for this betyg.")
    return declared
