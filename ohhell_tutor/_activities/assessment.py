"""Show a learner their number, level, trend and leaks, on any page."""

from .._coach.assessment import FOR_A_LEVEL, Assessment, Leak, summary, with_margin
from .._coach.wording.leaks import KINDS
from .._progress.course import reading_named
from .._progress.rounds import review_address
from .._scene.blocks import Block, Figure, go_button, paragraph, quiet_note, side_roads
from .._text.words import in_points

_EXAMPLES = 3
_STRETCH = 7
"""The rounds behind each point of the chart: a quick game."""


def number_blocks(report: Assessment) -> list[Block]:
    """The points given up in a round, with their level and trend. Nothing before any round."""
    if not report.rounds:
        return []
    level = (report.level or f"{report.rounds} of {FOR_A_LEVEL} rounds").capitalize()
    over = f"over {report.rounds} rounds" if report.rounds > 1 else "in one round: too few to judge"
    figures: list[Figure] = [
        {"label": "Points given up in a round", "text": with_margin(report.loss), "note": over},
        {"label": "Level" if report.level else "Towards a level", "text": level},
    ]
    how = "Each choice is judged on what you could see, not on luck. Hinted rounds do not count."
    return [
        {"kind": "figures", "label": "Your play", "figures": figures},
        paragraph(" ".join(summary(report)[1:])),
        quiet_note(how),
    ]


def trend_blocks(report: Assessment) -> list[Block]:
    """A chart of the points given up, once there is enough to draw."""
    ends = range(report.rounds, _STRETCH - 1, -_STRETCH)[::-1]
    if len(ends) < 2:
        return []
    means = [round(max(sum(report.losses[end - _STRETCH : end]), 0) / _STRETCH, 1) for end in ends]
    return [
        {
            "kind": "chart",
            "label": "Points given up in a round, over time",
            "type": "bars",
            "steps": [f"{end - _STRETCH + 1}\N{EN DASH}{end}" for end in ends],
            "series": [{"name": "Points given up", "values": means}],
            "axis": "Rounds, oldest first. Lower is better.",
        }
    ]


def leak_blocks(report: Assessment) -> list[Block]:
    """Each leak, worst first, with the ways to its examples and its cure. Then those now closed."""
    closed = [paragraph(leak.sentence, "✓ A leak closed") for leak in report.closed]
    return [*(block for each in enumerate(report.leaks, 1) for block in _leak(*each)), *closed]


def _leak(number: int, leak: Leak) -> list[Block]:
    cure = f"Lesson {reading_named(leak.lesson).label}"
    buttons = [go_button(cure, page="lesson", lesson=leak.lesson)]
    for place, slip in enumerate(leak.slips[:_EXAMPLES], 1):
        label = f"Example {place}: {in_points(slip.points)} points"
        buttons.append(go_button(label, **review_address(slip.round, slip.step)))
    heading = f"Leak {number}" if number > 1 else "Your worst leak"
    return [paragraph(leak.sentence, heading), *side_roads(KINDS[leak.kind].name, buttons)]
