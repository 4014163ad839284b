"""A flag in a teacher's words."""

import math

from betyg.model.figures import feature_label
from betyg.model.flags.flag import Flag, has_grounds
from betyg.wording import Phrases
from betyg.wording.features import feature_description
from betyg.wording.messages import in_language
from featurizer.features import FEATURES

LESSER_SIGNS = frozenset({"too_short", "too_long", "scrambled", "off_topic", "unusual"})


def title(flag: Flag, say: Phrases) -> str:
    return say(f"flags.{flag.name}")


def evidence(flag: Flag, say: Phrases) -> str:
    if flag.name == "second_look":
        given, expected, *similar = flag.about
        beside = f" {say('suggest.similar', essays=', '.join(similar))}" if similar else ""
        return say("suggest.second_look", given=given, expected=expected) + beside
    about = [
        _in_a_sentence(item, say) if flag.name == "unusual" else in_language(item, say.language)
        for item in flag.about
    ]
    key = "_".join(filter(None, [f"evidence.{flag.name}", flag.test]))
    figures = _figures(flag.value, say, "") | _figures(flag.limit, say, "limit_")
    value, limit = say.number(flag.value, ".2f"), say.number(flag.limit, ".2f")
    return say(key, value=value, limit=limit, about="; ".join(about), quote=flag.quote, **figures).strip()


def _in_a_sentence(feature: str, say: Phrases) -> str:
    label = feature_label(feature, say)
    return label[0].lower() + label[1:] if feature in FEATURES else label


def _figures(number: float, say: Phrases, prefix: str) -> dict[str, str]:
    """The number in each way that a phrase may ask for."""
    count = say.number(number, ".0f")
    words = say("units.words", number=count, amount=round(number) if math.isfinite(number) else 0)
    return {f"{prefix}count": count, f"{prefix}share": say.number(number, ".0%"), f"{prefix}words": words}


def described(flag: Flag, say: Phrases) -> dict[str, str]:
    return {"flag": flag.name, "title": title(flag, say), "evidence": evidence(flag, say)}


def feature_text(name: str, say: Phrases) -> str:
    """What one of our features measures. Anyone else's goes by its name."""
    return feature_description(say, name)


def in_a_line(flags: list[Flag], say: Phrases) -> str:
    """Where there is no grade, the reason for that stands without the lesser signs of the same thing."""
    if not has_grounds(flags):
        flags = [flag for flag in flags if flag.name not in LESSER_SIGNS]
    return " ".join(f"{title(flag, say)}: {evidence(flag, say)}" for flag in flags)
