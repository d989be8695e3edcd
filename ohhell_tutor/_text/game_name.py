"""The name under which the game is shown, which a school may want milder."""

from .._configuration import configuration
from .names import one_line

USUAL_NAME = "Oh Hell"
LONGEST_NAME = 40

_OTHER_NAMES = {f"{USUAL_NAME} is also called": "The names of this game include"}
_JOKES = {
    "how the game got its name": "why a trick can be bad news",
    "That is when people say the name of the game.": "That is when people groan.",
}
"""They need a name that one might groan, such as Oh Well. They make no sense with Blackout."""


def game_name() -> str:
    """The name of the game as the reader should see it. It is plain text, so escape it."""
    return tidy_name(configuration().name)[:LONGEST_NAME].strip() or USUAL_NAME


def tutor_name() -> str:
    """What the top bar and the browser's tab say."""
    return f"{game_name()} tutor"


def tidy_name(typed: str) -> str:
    """A name on one line, without the quotes that Windows leaves round a variable's value.

    >>> tidy_name(' "Oh   Well" ')
    'Oh Well'
    """
    name = one_line(typed)
    return name[1:-1].strip() if name.startswith('"') and name.endswith('"') else name


def without_the_names_jokes(lesson: str, name: str) -> str:
    """Reword the sentences of a shipped lesson that hold only under the usual name."""
    sentences = _OTHER_NAMES | ({} if name.lower().startswith(("oh ", "oh,")) else _JOKES)
    for usual, other in sentences.items() if name != USUAL_NAME else ():
        lesson = lesson.replace(usual, other)
    return lesson
