"""Show the coach's advice: a bar for every choice, a hint, and who holds what."""

from collections.abc import Sequence
from typing import NamedTuple

from .._coach.advice import Advice, advice_for, grades_of, is_sure, reason_with
from .._coach.reason import Picture
from .._coach.voice import voice_for
from .._coach.wording.pictures import label
from .._engine.cards import Card, Choice
from .._engine.heavy import heavy
from .._engine.view import View
from .._scene.blocks import Block, Button, ChartBlock, Paragraph, fold, paragraph, quiet_note
from .._scene.pictures import picture_blocks, rival_blocks
from .._scene.scene import Status
from .._scene.table import Marks
from .._text.words import listed

COACH_SEED = 0
"""Hints and reviews share it, so that a review does not fault what a hint advised."""
WHO_HOLDS: Button = {"label": "Who holds what", "action": "holdings"}


class Hint(NamedTuple):
    """The coach's choice and its reason, the cards or bids to point at, and the figures."""

    status: Status
    marks: Marks
    picture: Picture
    blocks: list[Block]


def advice_blocks(
    view: View, advice: Sequence[Advice], names: Sequence[str], chosen: Choice | None = None
) -> list[Block]:
    """The tricks to expect after `chosen` and the best choice, each reason, and their basis."""
    compared = [each for each in advice if each is advice[0] or each.choice == chosen]
    reasons = (paragraph(reason_with(each, names), label(each.choice)) for each in advice)
    folded = fold("The reason for each choice", *reasons) if len(advice) > 1 else []
    return [_chart(view, compared), *folded, _basis(view, advice[0])]


def advice_panel(
    view: View,
    advice: Sequence[Advice],
    names: Sequence[str],
    chosen: Advice | None = None,
    *,
    is_open: bool = False,
) -> list[Block]:
    """The picture for the `chosen` advice or else the best, and then all the rest in a fold."""
    voice, choice = voice_for(view.seat, view.players, names), chosen.choice if chosen else None
    picture, more = (chosen or advice[0]).picture, advice_blocks(view, advice, names, choice)
    return [
        *picture_blocks(picture, voice, grades=grades_of(advice), chosen=choice),
        {"kind": "fold", "label": "More figures", "blocks": more, "open": is_open},
    ]


def holdings(view: View, names: Sequence[str]) -> list[Block]:
    """What each rival is likely to hold, going by this view alone."""
    from .._coach.holdings import who_holds_what  # Loads numpy.

    rivals = heavy(who_holds_what, view)
    blocks = rival_blocks(rivals, voice_for(view.seat, view.players, names))
    return blocks or [paragraph("No card of theirs is left to guess.", WHO_HOLDS["label"])]


def hint_for(view: View, names: Sequence[str]) -> Hint:
    """What the coach would do."""
    advice = advice_for(view, COACH_SEED)
    best, *others = advice
    equals = [each.choice for each in others if each.as_good_as_best and best.idea != "spoil"]
    text = reason_with(best, names)
    action = f"bid {best.choice}" if view.is_bidding else f"play the {best.choice}"
    headline = f"The coach would {action}." if others else f"You can only {action}."
    if len(equals) == len(others) > 1 and not is_sure(best):
        text += " The other choices come out about as well."
    else:
        text += also_good(advice, best)
    if is_sure(best):
        equals = [each.choice for each in others if is_sure(each) and each.as_good_as_best]
    marks: Marks = dict.fromkeys((best.choice, *equals), "hint")
    status: Status = {"tone": "hint", "headline": headline, "text": text}
    return Hint(status, marks, best.picture, advice_panel(view, advice, names))


def also_good(advice: Sequence[Advice], chosen: Advice) -> str:
    """Sentences to add about the other good choices. A proof is never likened to an estimate."""
    good = [each for each in advice if each.as_good_as_best and each.choice != chosen.choice]
    if chosen.idea == "spoil":  # They score alike, and the reason has told them apart.
        return ""
    text = ""
    if sure := [each.choice for each in good if is_sure(each)]:
        text += f" {named(sure)} makes the bid certain{' too' if is_sure(chosen) else ''}."
    if rest := [each.choice for each in good if not is_sure(each)]:
        doubt = " in the samples, but is not proved" if is_sure(advice[0]) else ""
        text += f" {named(rest)} comes out about as well{doubt}."
    return text


def named(choices: Sequence[Choice]) -> str:
    """Start a sentence with some choices.

    >>> named([1, 2]), named([Card("TH")])
    ('A bid of 1 or 2', 'The 10♥')
    """
    return f"{'The' if isinstance(choices[0], Card) else 'A bid of'} {listed(choices, 'or')}"


def _chart(view: View, compared: Sequence[Advice]) -> ChartBlock:
    bids = [each.choice for each in compared if isinstance(each.choice, int)]
    bids = bids or [view.bids[view.seat]]
    seen = [total for each in compared for total, p in enumerate(each.tricks) if p >= 0.005]
    totals = range(min(*seen, *bids), max(*seen, *bids) + 1)
    return {
        "kind": "chart",
        "label": "Tricks to expect",
        "type": "bars",
        "steps": [str(total) for total in totals],
        "series": [
            {"name": label(each.choice), "values": [each.tricks[total] for total in totals]}
            for each in compared
        ],
        "axis": "Tricks by the end of the round",
        "percent": True,
        "highlight": [totals.index(bid) for bid in bids],
    }


def _is_open(view: View) -> bool:
    """Two players with all but two cards: there are few layouts, each played in just one way."""
    return view.players == 2 and 2 * view.cards >= len(view.rules.deck) - 2


def _basis(view: View, best: Advice) -> Paragraph:
    if best.samples and _is_open(view):
        text = (
            "With so few cards left undealt, each of you can work out the other's hand. These "
            "chances suppose a rival who does not, and can be far too high against one who does."
        )
    elif best.samples:
        text = (
            f"Estimated from {best.samples:,} ways the unseen cards could lie, with rivals who "
            "chase their own bids. “As good” means too close to the best to tell apart."
        )
        if is_sure(best):
            text += " “Certain” is proved, for every way that they could lie."
    else:
        text = "Calculated, not sampled, for rivals who bid sensibly."
    return quiet_note(text)
