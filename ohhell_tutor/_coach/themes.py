"""Every theme, and the ideas behind a choice with the hands hidden. docs/themes.md defines them."""

from collections.abc import Iterator, Mapping

from .._engine.cards import Card
from .._engine.errors import OhHellError, quoted
from .._engine.view import View
from .._text.words import listed
from .estimate.hand_facts import Holding
from .estimate.outlook import Comparison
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
        Theme(
            "Sure thing",
            "One card makes the bid however the unseen cards lie. Count what is gone, and find it.",
        ),
    )
}
_BY_ROLE = {
    "over": ("shed-it-early", "stay-out", "plan-to-lose"),
    "under": ("take-your-chance", "wait-for-it", "prepare-a-winner"),
}
"""By whether the card that decides is the right one, the wrong one or a third."""

ALL_THEMES: Mapping[str, Theme] = {**THEMES, **BID_THEMES, **HIDDEN_THEMES}


def hidden_themes_of(view: View, pair: Comparison) -> Iterator[str]:
    """The keys of the ideas that tell the right choice from the tempting one."""
    better, worse, makes, contrast = pair
    holding = Holding.of(view)
    if makes[0] == 100:
        yield "sure-thing"
    if isinstance(better, int) and isinstance(worse, int):
        yield "bid-less" if better < worse else "bid-more"
        if holding.table_strength == (1 if better < worse else -1):
            yield "read-the-bids"
    elif isinstance(card := contrast.card, Card):
        yield _BY_ROLE[contrast.miss][(better, worse, card).index(card)]
        is_now = card in (better, worse) and holding.is_ahead(card)
        if is_now and holding.ruffers(card, is_now=True):
            yield "mind-the-void"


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
