"""What is said of each kind of leak, and where it is cured."""

from typing import NamedTuple


class Kind(NamedTuple):
    """One way of giving up points."""

    task: str
    name: str
    habit: str
    lesson: str
    themes: tuple[str, ...]
    """Those of the hidden-hand puzzles that practise it."""


KINDS = {
    "overbid": Kind("bid", "Bidding too high", "You bid too high", "04", ("bid-less",)),
    "underbid": Kind("bid", "Bidding too low", "You bid too low", "04", ("bid-more",)),
    "lead": Kind(
        "lead",
        "Leading the wrong card",
        "You lead the wrong card",
        "07",
        ("doubtful-card-first", "shed-it-early", "prepare-a-winner"),
    ),
    "grab": Kind(
        "follow",
        "Grabbing tricks",
        "You try to win tricks that you should let go",
        "05",
        ("stay-out", "wait-for-it", "the-winner-keeps"),
    ),
    "duck": Kind(
        "follow",
        "Ducking tricks",
        "You duck tricks that you should try to win",
        "13",
        ("take-your-chance", "doubtful-card-first"),
    ),
    "wrong-card": Kind(
        "follow",
        "Following with the wrong card",
        "You are right to win or to duck, but do it with the wrong card",
        "06",
        ("shed-it-early", "plan-to-lose"),
    ),
}
CIRCUMSTANCES = {
    "one-card": ("in one-card rounds", "03"),
    "high-bids": ("when others have bid a lot", "09"),
    "low-bids": ("when others have bid little", "09"),
    "first": ("when you have heard no other bid", ""),
    "last": ("when your turn comes last", ""),
    "many-trumps": ("when you hold several trumps", ""),
    "full": ("when you want no more tricks", ""),
    "short": ("when you still need tricks", ""),
    "void": ("when you cannot follow suit", ""),
    "no-trump": ("at no trump", "15"),
}
"""The words for each, and its lesson if that is a better cure than the kind's own."""
