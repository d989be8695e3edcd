"""How the tutor is set up. No other module reads or writes the environment.

A command reads it once, and adds its options. The site has its own built in. A notebook follows
the environment, so that any cell can set a variable for the cells after it.
"""

import os
from typing import NamedTuple


class Configuration(NamedTuple):
    """Each part is the text of a variable in docs/api.md, and is empty if that is not set."""

    home: str
    shared: str
    name: str
    search: str
    assignment: str
    lessons: str
    puzzles: str


VARIABLES = Configuration(
    home="OHHELL_TUTOR_HOME",
    shared="OHHELL_TUTOR_SHARED",
    name="OHHELL_TUTOR_NAME",
    search="OHHELL_TUTOR_SEARCH",
    assignment="OHHELL_TUTOR_ASSIGNMENT",
    lessons="OHHELL_TUTOR_LESSONS",
    puzzles="OHHELL_TUTOR_PUZZLES",
)
_fixed: Configuration | None = None


def configuration() -> Configuration:
    """The one in force."""
    return _fixed or Configuration(*[os.environ.get(variable, "") for variable in VARIABLES])


def configure(**changes: str) -> None:
    """Fix the configuration for the whole process, with these changes."""
    global _fixed
    _fixed = configuration()._replace(**changes)


def follow_environment() -> None:
    """Undo `configure`."""
    global _fixed
    _fixed = None


def hand_on(**others: str) -> None:
    """Give the configuration, and these variables, to any program or library started later."""
    for variable, text in (*zip(VARIABLES, configuration(), strict=True), *others.items()):
        if text:
            os.environ[variable] = text
        else:
            os.environ.pop(variable, None)


def environment_with(**others: str) -> dict[str, str]:
    """The environment for one program, with these variables too."""
    return {**os.environ, **others}


def inherited(variable: str) -> str:
    """One of another program's variables, such as those by which a hub tells a kernel its user."""
    return os.environ.get(variable, "")
