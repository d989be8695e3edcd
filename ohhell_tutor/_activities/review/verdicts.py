"""What a review says: the verdict on each decision, and the tables round it."""

from collections.abc import Sequence

from ..._coach.advice import reason_with
from ..._coach.review import (
    GradedChoice,
    Review,
    choice_in_words,
    chosen_in_words,
    keeps_forced,
    ledger_lines,
    moment_name,
    passes_up_proof,
    trick_number,
    was_certain,
)
from ..._coach.voice import Voice
from ..._engine.position import Position
from ..._scene.blocks import Cell, Grid, Paragraph, paragraph
from ..._scene.scene import Status
from ..._text.words import in_points, listed
from ..hints_and_advice import label


def ledger(report: Review) -> Grid:
    """Play and luck, with the score at the foot."""
    *rows, foot = [[Cell(text=name), Cell(text=points)] for name, points in ledger_lines(report)]
    return {
        "kind": "grid",
        "label": "Play and luck",
        "head": ["From", "Points"],
        "rows": rows,
        "foot": foot,
    }


def scores(finished: Position, names: Sequence[str]) -> Grid:
    """How everyone fared."""
    seats = zip(names, finished.bids, finished.tricks_won, finished.scores, strict=True)
    rows = [[Cell(text=str(each)) for each in seat] for seat in seats]
    head = ["Player", "Bid", "Took", "Points"]
    return {"kind": "grid", "label": "This round", "head": head, "rows": rows}


def decision_list(report: Review, puzzles: tuple[Position, ...], step: int) -> Grid:
    """One row for each decision. Its first cell leads there, from any other step."""
    rows: list[list[Cell]] = []
    for decision in report.decisions:
        verdict: Cell = {"text": decision.grade.title(), "mark": "bad" if decision.cost else "good"}
        if decision.cost:
            verdict["note"] = in_points(-decision.cost)
        choice: Cell = {"text": str(decision.chosen.choice)}
        if decision.before in puzzles:
            choice["note"] = "puzzle"
        when: Cell = {"text": moment_name(decision)}
        if decision.step != step:
            when |= {"action": "go", "value": decision.step}
        rows.append([when, choice, verdict])
    return {"kind": "grid", "label": "Decisions", "head": ["When", "Choice", "Grade"], "rows": rows}


def verdict(decision: GradedChoice, voice: Voice) -> Status:
    """Grade one choice, and give its reason."""
    text = reason_with(decision.chosen, voice.names)
    start = f"{moment_name(decision)}: {chosen_in_words(decision)}"
    if decision.before.is_bidding:
        start = chosen_in_words(decision).capitalize()
    if decision.cost:
        cost = f"costing about {in_points(decision.cost)} points"
        headline = f"{start} was a {decision.grade}, {cost}."
        return {"tone": "bad", "headline": headline, "text": text}
    if decision.chosen is decision.coach:
        return {"tone": "good", "headline": f"{start} is the coach's choice too.", "text": text}
    return {"tone": "good", "headline": f"{start} was fine.", "text": text}


def alternative(decision: GradedChoice, voice: Voice) -> list[Paragraph]:
    """Say what the coach would have done, unless that is what was done."""
    best = decision.coach
    if decision.cost:
        text = reason_with(best, voice.names)
        heading = f"Better: {label(best.choice).replace('Bid', 'bid')}"
        return [paragraph(text, heading)]
    if passes_up_proof(decision):
        close = f"{chosen_in_words(decision)} came so close in the samples that it is not "
        close += "counted as a mistake"
        return [paragraph(voice.sentences(was_certain(decision), close))]
    if decision.chosen.as_good_as_best:
        return []
    gap = in_points(decision.gap) if decision.gap >= 0.05 else "under 0.1"
    text = (
        f"The coach leans to {choice_in_words(best.choice)}, by {gap} points. "
        "That is too small or too unsure a gap to call a mistake."
    )
    return [paragraph(text)]


def lost_proof(decision: GradedChoice, seat: int, voice: Voice) -> Paragraph:
    """Say that a forced bid was let go, and whether the player could have known."""
    proof = (
        f"with all hands face up, {voice.who(seat)} could have forced the bid here, "
        f"and the {decision.chosen.choice} gave that up"
    )
    coach_finds_it = keeps_forced(decision.before, decision.coach.choice)
    if passes_up_proof(decision):
        sight = f"{was_certain(decision)}, even with the other hands hidden"
    elif decision.chosen.as_good_as_best or (coach_finds_it is False and not decision.cost):
        sight = (
            "finding that needed sight of the other hands: "
            f"on what {voice.who(seat)} could see, it was no mistake"
        )
    elif coach_finds_it:
        sight = "the coach picks a right card here without seeing the other hands"
    elif coach_finds_it is None:
        sight = ""
    else:
        sight = "finding that needed sight of the other hands: the coach's card gives it up too"
    return paragraph(voice.sentences(proof, sight), "In hindsight")


def puzzles_found(report: Review, puzzles: tuple[Position, ...]) -> Paragraph:
    """Point to the decisions that can be replayed."""
    tricks = [trick_number(each) for each in report.decisions if each.before in puzzles]
    text = (
        f"With all hands face up, the bid could have been forced at "
        f"{'trick' if len(tricks) == 1 else 'tricks'} {listed(tricks)}. "
        "You can replay that as a puzzle. Hindsight does not count in the grades."
    )
    return paragraph(text, "In hindsight")
