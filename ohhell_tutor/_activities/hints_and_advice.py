"""Show the coach's advice: every choice with its figures, a chart, and a hint."""

from collections.abc import Sequence

from .._coach.advice import GAME_EFFORT, Advice, advice_for, is_sure, reason_with, shown_chance
from .._engine.cards import Card, Choice
from .._engine.view import View
from .._scene.blocks import Block, Cell, ChartBlock, Grid, Paragraph, paragraph, quiet_note
from .._scene.scene import Status
from .._scene.table import Marks
from .._text.words import in_points, listed

COACH_SEED = 0
"""Hints and reviews share it, so that a review does not fault what a hint advised."""


def advice_blocks(
    view: View, advice: Sequence[Advice], names: Sequence[str], chosen: Choice | None = None
) -> list[Block]:
    """Lay out advice that comes best first. `chosen` is set beside the best choice."""
    compared = [each for each in advice if each is advice[0] or each.choice == chosen]
    blocks: list[Block] = [_grid(advice, chosen), _chart(view, compared)]
    if len(advice) > 1:
        reasons: list[Block] = [
            paragraph(reason_with(each, names), label(each.choice)) for each in advice
        ]
        blocks.append({"kind": "fold", "label": "The reason for each choice", "blocks": reasons})
    return [*blocks, _basis(advice[0])]


def hint_for(view: View, names: Sequence[str]) -> tuple[Status, Marks, list[Block]]:
    """The coach's choice and its reason, the cards or bids to point at, and the figures."""
    advice = advice_for(view, COACH_SEED, GAME_EFFORT)
    best, *others = advice
    equals = [each.choice for each in others if each.as_good_as_best]
    text = reason_with(best, names)
    action = f"bid {best.choice}" if view.is_bidding else f"play the {best.choice}"
    headline = f"The coach would {action}." if others else f"You can only {action}."
    if len(equals) == len(others) > 1 and not is_sure(best):
        text += " The other choices come out about as well."
    else:
        text += also_good(advice, best)
    if is_sure(best):
        equals = [each.choice for each in others if is_sure(each)]
    marks: Marks = dict.fromkeys((best.choice, *equals), "hint")
    status: Status = {"tone": "hint", "headline": headline, "text": text}
    return status, marks, advice_blocks(view, advice, names)


def also_good(advice: Sequence[Advice], chosen: Advice) -> str:
    """Sentences to add about the other good choices. A proof is never likened to an estimate."""
    good = [each for each in advice if each.as_good_as_best and each.choice != chosen.choice]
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


def label(choice: Choice) -> str:
    """Name a choice in a list.

    >>> label(2), label(Card("TH"))
    ('Bid 2', '10♥')
    """
    return f"Bid {choice}" if isinstance(choice, int) else str(choice)


def _grid(advice: Sequence[Advice], chosen: Choice | None) -> Grid:
    rows = []
    for each in advice:
        name: Cell = {"text": label(each.choice)}
        points: Cell = {"text": in_points(each.points)}
        if each.choice == chosen:
            name["note"] = "chosen"
        if each.as_good_as_best:
            points["mark"] = "good"
            points["note"] = "best" if each is advice[0] else "as good"
        chance: Cell = {"text": shown_chance(each), "bar": each.chance}
        if is_sure(each):
            chance["note"] = "certain"
        rows.append([name, chance, points])
    head = ["Choice", "Makes the bid", "Average points"]
    return {"kind": "grid", "label": "The choices", "head": head, "rows": rows}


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


def _basis(best: Advice) -> Paragraph:
    if best.samples:
        text = (
            f"Estimated from {best.samples:,} ways the unseen cards could lie, with rivals who "
            "chase their own bids. “As good” means too close to the best to tell apart."
        )
        if is_sure(best):
            text += " “Certain” is proved, for every way that they could lie."
    else:
        text = "Calculated, not sampled, for rivals who bid sensibly."
    return quiet_note(text)
