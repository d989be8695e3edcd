"""Rules on one line, as a link, a command or a typed round has them."""

import re
from typing import Any

from .card_text import plain
from .errors import OhHellError
from .notation import spelled_as_key
from .rules import PRESETS, Rules, changed_options, options_of, read_rules
from .scoring import SCORE_KEYS

_SWITCHES = {"true": True, "false": False}
_LISTS = ("hand_sizes", "trump")
OPTIONS = (*options_of(Rules()), *SCORE_KEYS)
_NO_EQUALS = re.compile(rf"^\s*({'|'.join(OPTIONS)})[\s:]++(?!.*=)", re.IGNORECASE)


def rules_from_text(text: str) -> Rules:
    """Read a preset, options or both. The keys of a scoring table stand among the options.

    >>> rules_from_text("british, hook=off hand_sizes=3,3,2").schedule(4)
    (3, 3, 2)
    """
    given: dict[str, Any] = {}
    key = ""
    for part in re.split(r"[,;]|\s(?=[\w-]{1,40}\s{0,9}=)", plain(text)):
        option, _, value = (word.strip() for word in _NO_EQUALS.sub(r"\1=", part).rpartition("="))
        if key in SCORE_KEYS and part.rstrip().isdecimal():  # A decimal comma, as in -0,5.
            given[key] = f"{given[key]}.{value}"
        elif not option and key in _LISTS and spelled_as_key(value) not in PRESETS:
            given[key] = f"{given[key]} {value}"
        elif option or value:
            if (key := spelled_as_key(option) or "preset") in given:
                raise OhHellError(f"{key} is given twice. Keep one.")
            given[key] = _SWITCHES.get(value.lower(), value)
    if table := {key: given.pop(key) for key in SCORE_KEYS if key in given}:
        if "scoring" in given:
            raise OhHellError(f"scoring names a whole table, so leave out {next(iter(table))}.")
        given["scoring"] = table
    return read_rules(given)


def rules_as_text(rules: Rules) -> str:
    """Write what `rules_from_text` reads.

    >>> rules_as_text(Rules(trump=("hearts", None), scoring={"made": 10}))
    'trump=hearts none, made=10'
    """
    options = changed_options(rules)
    if isinstance(options.get("scoring"), dict):
        options |= options.pop("scoring")
    return ", ".join(f"{key}={as_words(value)}" for key, value in options.items()) or "classic"


def as_words(value: object) -> str:
    """One option's value."""
    return " ".join(map(str, value if isinstance(value, tuple) else [value])).lower()
