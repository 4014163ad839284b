"""What a teacher calls each kind of error, by the packs' proofreading/kinds.toml."""

from functools import cache

from featurizer.pack import PROOFREADING, Pack, load_pack, shipped_packs

FILE = f"{PROOFREADING}/kinds.toml"
FALLBACK_LANGUAGE = "en"


def kind_name(kind: str, language: str, pack: Pack | None = None) -> str:
    """The pack's own name goes first, and then that of the shipped pack in the language."""
    return _names(language, pack if pack and pack.language == language else None)[kind]


@cache
def _names(language: str, own: Pack | None) -> dict[str, str]:
    shipped = [load_pack(name) for name in (FALLBACK_LANGUAGE, language) if name in shipped_packs()]
    packs = [pack for pack in (*shipped, own) if pack and pack.has(FILE)]
    return {kind: str(name) for pack in packs for kind, name in pack.declarations(FILE).items()}
