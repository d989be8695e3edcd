"""The text twin of each part of a picture, for a screen reader and for `print`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..._engine.cards import Choice
from ..._text.words import in_percent, in_points, listed
from ..reason import Arrow, Bar, Count, Parting, Picture, Rival, Share, Stakes
from ..voice import Voice, number, the
from . import say, told

STANDINGS = {"sure": "sure", "doubtful": "doubtful", "loser": "likely loser"}
ESTIMATED = "Estimated. Where a card's chances come to less than 100%, it may not have been dealt."
SLIGHT = 0.005
"""A smaller chance than this gets no figure, unless it is that of making the bid."""


class Grade(NamedTuple):
    """What stands beside a choice's bar."""

    rank: Literal["best", "as good", "right", "wins less", ""] = ""
    is_proved: bool = False
    """Whether the bid is then sure to be made, or sure to fail. Only that earns 100% or 0%."""
    points: float | None = None
    gap: float = 0.0
    """The points by which it trails the best choice, give or take the `margin`."""
    margin: float = 0.0
    bar: Bar | None = None
    """For a choice that the picture leaves out. Where only `made` is known, the rest are 0."""


def label(choice: Choice) -> str:
    """Name a choice in a list.

    >>> label(2)
    'Bid 2'
    """
    return f"Bid {choice}" if isinstance(choice, int) else str(choice)


def count_told(count: Count) -> str:
    """The cards of each standing."""
    groups = {name: [c for c in count if count[c] == key] for key, name in STANDINGS.items()}
    return " ".join(f"{name.capitalize()}: {listed(own)}." for name, own in groups.items() if own)


def arrow_told(arrow: Arrow) -> str:
    return f"The {arrow.loser} loses to the {arrow.winner}."


def marks_told(picture: Picture) -> str:
    """All that is drawn on the cards themselves."""
    struck = [f"Thrown away on the wrong line: {the(picture.struck)}."] if picture.struck else []
    return " ".join([count_told(picture.count), *map(arrow_told, picture.arrows), *struck]).strip()


def parting_told(parting: Parting, voice: Voice) -> str:
    plays = ", ".join(
        f"{voice.does(seat, 'throw' if card == parting.struck else 'play')} the {card}"
        for seat, card in parting.trick
    )
    line = f"{label(parting.choice)} {'works' if parting.works else 'fails'}"
    return voice.sentences(
        line, f"in trick {parting.number}, {plays}", voice.does(parting.winner, "win")
    )


def percents(bar: Bar, grade: Grade) -> tuple[str, str, str]:
    """The figures for short, made and over."""
    short, over = (
        in_percent(chance, is_certain=False) if chance >= SLIGHT else ""
        for chance in (bar.short, bar.over)
    )
    return short, in_percent(bar.made, is_certain=grade.is_proved), over


def remark(bar: Bar, grade: Grade) -> str:
    """How a choice compares with the best."""
    if grade.is_proved and round(bar.made) == 1:
        return "certain"
    if grade.rank or grade.points is None:
        return grade.rank
    return in_points(-grade.gap) + (f" ±{in_points(grade.margin)}" if grade.margin >= 0.05 else "")


def bar_told(bar: Bar, grade: Grade, is_chosen: bool = False) -> tuple[str, ...]:
    """In pieces, which `print` sets in columns."""
    short, made, over = percents(bar, grade)
    return (
        label(bar.choice),
        f"made {made}",
        short and f"short {short}",
        over and f"over {over}",
        "" if grade.points is None else f"{in_points(grade.points)} points",
        remark(bar, grade) + (" against the best" if grade.gap and not grade.rank else ""),
        "chosen" * is_chosen,
    )


def stakes_title(stakes: Stakes, voice: Voice) -> str:
    if stakes.rival is None:
        return "The chance of winning the game"
    return f"The chance that {voice.whose(stakes.rival)} bid fails"


def stake_told(choice: Choice, chance: float, stakes: Stakes, voice: Voice) -> tuple[str, str]:
    aim = "wins the game" if stakes.rival is None else f"spoils {voice.whose(stakes.rival)} bid"
    return label(choice), f"{aim} {in_percent(chance, is_certain=False)}"


def share_heading(share: Share, voice: Voice) -> str:
    return f"In {in_percent(share.chance, is_certain=False)} of deals, {say(share.when, voice)}"


def share_told(share: Share, voice: Voice) -> str:
    bars = (", ".join(filter(None, bar_told(bar, Grade()))) for bar in share.bars)
    hand = count_told(share.hand or {})
    return f"{voice.sentences(share_heading(share, voice), *bars)} {hand}".strip()


def likely_trumps(rival: Rival) -> Iterator[tuple[int, float]]:
    """Each number of trumps that is worth a mention, with its chance."""
    return ((held, chance) for held, chance in enumerate(rival.trumps) if chance >= SLIGHT)


def rival_told(rival: Rival, voice: Voice) -> str:
    trumps = ((number(held) if held else "none", chance) for held, chance in likely_trumps(rival))
    parts = [f"{voice.names[rival.seat]}."]
    for name, chances in (("Trumps", trumps), ("Top cards", rival.tops.items())):
        if figures := [f"{what} {in_percent(p, is_certain=False)}" for what, p in chances]:
            parts.append(f"{name}: {', '.join(figures)}.")
    return " ".join([*parts, told([rival.shift] if rival.shift else [], voice)]).strip()
