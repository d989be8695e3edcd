"""A game's report: its score split into cards, choices and luck, and its turning points."""

from collections.abc import Callable, Sequence, Sized

from ..._coach.review import choice_in_words, moments_of
from ..._engine.scoring import whole_if_possible
from ..._progress.rounds import KeptRound, Played
from ..._scene.blocks import Block, Cell, Figure, paragraph, quiet_note
from ..._text.words import counted, in_points

Way = Callable[[KeptRound, Played, int], Cell]
"""Gives a cell that opens a round's review at a step, where 0 is its summary."""
_TURNING = 1.0
"""A smaller gap may be only noise."""
_MOST_TURNS = 3
_SPLIT = (
    "Cards is what your hands were worth with the coach's bids, and luck is the rest. Choices "
    "counts the small gaps too, and is measured afresh, so a round's review may differ a little."
)


def report(rounds: Sequence[KeptRound], way: Way) -> list[Block]:
    """Of the rounds that have been graded so far, in the order of the game."""
    readable = [(each, played) for each in rounds if (played := each.played)]
    graded = [(each, played, grades) for each, played in readable if (grades := each.grades)]
    blocks = still_to_grade(waiting := [each for each, _ in readable if not each.grading])
    if not graded:
        return blocks
    score = sum(played.finished.scores[played.seat] for _, played, _ in graded)
    worth = round(sum(grades.worth for *_, grades in graded), 1)
    cost = round(max(sum(grades.graded.loss() for *_, grades in graded), 0), 1)
    luck = score - worth + cost
    figures: list[Figure] = [
        {"label": "Cards", "text": in_points(worth)},
        {"label": "Choices", "text": in_points(-cost)},
        {"label": "Luck", "text": "+" * (luck >= 0.05) + in_points(luck)},
        {"label": f"Score in {counted(len(graded), 'round')}", "text": f"{score:g}"},
    ]
    blocks.append({"kind": "figures", "label": "Where your score came from", "figures": figures})
    gaps = [(gap, each, played) for each, played, grades in graded for gap in grades.graded.gaps]
    worst = sorted(gaps, key=lambda found: -found[0].points)[:_MOST_TURNS]
    rows: list[list[Cell]] = [
        [
            way(each, played, gap.step) | {"text": when},
            {"text": choice},
            {"text": in_points(gap.points)},
        ]
        for gap, each, played in worst
        if gap.points >= _TURNING and 0 < gap.step <= len(each.entry.choices)
        for when, choice in [_decision(played, gap.step)]
    ]
    if rows:
        head = ["When", "Your choice", "Cost"]
        blocks.append({"kind": "grid", "label": "Turning points", "head": head, "rows": rows})
    elif not waiting:
        blocks.append(paragraph("No choice of yours cost as much as a point.", "Turning points"))
    remarks = [_lead([played for _, played in readable]), _SPLIT]
    if helped := sum(not each.counts for each in rounds):
        remarks.append(f"Your level leaves out {counted(helped, 'round')} with help or seen cards.")
    return [*blocks, quiet_note(" ".join(filter(None, remarks)))]


def still_to_grade(rounds: Sized) -> list[Block]:
    """A word to say that the figures are not yet whole, if they are not."""
    text = f"The coach has {counted(len(rounds), 'round')} still to grade. You need not wait."
    return [paragraph(text)] if len(rounds) else []


def totals_after(played: Played) -> list[float]:
    """By seat, once this round has been scored."""
    now = played.finished
    pairs = zip(now.totals or (0,) * now.players, now.scores, strict=True)
    return [whole_if_possible(before + points) for before, points in pairs]


def _decision(played: Played, step: int) -> tuple[str, str]:
    now, when = played.finished, f"Round {played.number}"
    if step <= now.players:
        return f"{when}, bid", choice_in_words(now.bids[step - 1])
    trick = moments_of(now)[step - 1].trick_number
    return f"{when}, trick {trick}", choice_in_words(now.plays[step - 1 - now.players].card)


def _lead(rounds: Sequence[Played]) -> str:
    """When the lead was last won or lost, alone or shared, if every round is here to show it."""
    if len(rounds) < 2 or len(rounds) != rounds[-1].number or not rounds[-1].finished.totals:
        return ""
    leads = [totals_after(each)[each.seat] == max(totals_after(each)) for each in rounds]
    changes = [at + 1 for at in range(1, len(leads)) if leads[at] != leads[at - 1]]
    if not changes:
        return "You led after every round." if leads[0] else ""
    return f"You {'came to the top' if leads[-1] else 'lost the lead'} in round {changes[-1]}."
