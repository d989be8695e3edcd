"""Every theme, and the ideas behind a choice with the hands hidden. docs/themes.md defines them."""

from collections.abc import Mapping

from .._engine.errors import OhHellError, quoted
from .._text.words import listed
from .proof.themes import BID_THEMES, THEMES, Theme

HIDDEN_THEMES = {
    theme.key: theme
    for theme in (
        Theme("Bid less", "A card that is easier to lose than to win with is no trick."),
        Theme("Bid more", "If a card is hard to lose, count it and play to win with it."),
        Theme(
            "Read the bids",
            "High bids before yours mean strong cards against you, and low bids mean ducking.",
        ),
        Theme("Trump length", "Count trumps together: many are hard to lose, and a few may fall."),
        Theme("Doubtful card first", "Try a doubtful card while another can still make up for it."),
        Theme("The winner keeps", "If a card will win later anyway, be rid of a spare one now."),
        Theme(
            "Shed it early",
            "Lose the card that may win a trick too many, at the safest chance that you get.",
        ),
        Theme(
            "Stay out",
            "Keep back a card that might win this trick, when the trick would be one too many.",
        ),
        Theme(
            "Plan to lose",
            "Make another card easier to lose later: keep its cover, or make a void.",
        ),
        Theme(
            "Take your chance",
            "Use a card now, when it is much less likely to win later.",
        ),
        Theme(
            "Wait for it",
            "Save a hoped-for winner until it has a better chance than it has in this trick.",
        ),
        Theme(
            "Prepare a winner",
            "Play now so that another card is likelier to win later: guard it, or clear its way.",
        ),
        Theme(
            "Mind the void",
            "A player who has shown out of a suit may ruff it, whether you want the trick or not.",
        ),
        Theme("Telltale", "A bid or a void changes the answer: ask what it says of that hand."),
        Theme(
            "Sure thing",
            "One card makes the bid however the unseen cards lie. Count what is gone, and find it.",
        ),
        Theme("Spoil", "Once your bid is lost, give a rival a trick too many, or keep one short."),
        Theme("Scoreboard", "Near the end, play to finish first, even if that scores less."),
    )
}

RIVALRY = ("spoil", "scoreboard")
"""The two of them that ask for something other than making the bid."""

ALL_THEMES: Mapping[str, Theme] = {**THEMES, **BID_THEMES, **HIDDEN_THEMES}


def theme_named(text: str) -> Theme:
    """Find a theme by its key or its name, whatever the case, spaces and punctuation.

    >>> theme_named("Cash, then get out").key, theme_named("UNDERRUFF").key
    ('cash-then-get-out', 'under-ruff')
    """
    for theme in ALL_THEMES.values():
        if isinstance(text, str) and _letters(text) == _letters(theme.key):
            return theme
    raise OhHellError(
        f"There is no theme called {quoted(text)}. Choose {listed(ALL_THEMES, 'or')}."
    )


def theme_name(key: str) -> str:
    """The name to show for a key. An author's own label is shown as it is."""
    return ALL_THEMES[key].name if key in ALL_THEMES else key


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
