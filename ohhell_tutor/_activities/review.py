"""Go back over a finished round with all hands shown, and see what each choice cost."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._coach.advice import reason_with
from .._coach.review import (
    GradedChoice,
    Review,
    choice_in_words,
    chosen_in_words,
    keeps_forced,
    ledger_lines,
    moment_name,
    moments_of,
    passes_up_proof,
    review,
    summary,
    thrown_away,
    trick_number,
    voice_of,
    was_certain,
)
from .._coach.voice import Voice
from .._engine.cards import Card
from .._engine.position import Position
from .._puzzles.puzzle import make_puzzle
from .._scene.activity import CLOSE, Animate, Next, Show, Step, passed
from .._scene.blocks import Block, Button, Cell, Choices, Grid, Mark, Paragraph, paragraph
from .._scene.clicks import Click
from .._scene.scene import Scene, Status
from .._scene.table import Seating
from .._text.names import is_you
from .._text.words import in_points, listed, seat_names
from . import narration
from .hints_and_advice import advice_blocks, label
from .puzzle.table import DecisionTable, Frame
from .replay import Replay
from .rules_form import scoring_in_words

COACH_SEED = 0
"""Hints and reviews share it, so that a review does not fault what a hint advised."""


@dataclass(frozen=True, slots=True)
class Findings:
    """What the coach and the solver make of one seat's round."""

    report: Review
    puzzles: tuple[Position, ...]
    """The positions in which a forced bid was thrown away."""


@dataclass(frozen=True, slots=True)
class RoundReview:
    """A screen to `Show`. Begin with `RoundReview.start`."""

    replay: Replay
    """The whole round. Step 0 is the deal, and shows the summary."""
    names: tuple[str, ...]
    seed: int
    findings: tuple[Findings, ...]
    """One for each seat looked at so far, with the seat on show first."""
    opening: str = ""
    """A sentence to begin the summary with."""
    address: Mapping[str, str] = field(default_factory=dict)
    """What names it in the address of its page."""

    @classmethod
    def start(
        cls, finished: Position, seat: int, names: Sequence[str], seed: int, opening: str = ""
    ) -> RoundReview:
        """Grade this seat's round and open on the summary."""
        findings = _findings(finished, seat, seed, names)
        replay = Replay(moments_of(finished), "The round", "", seat, {}, step=0)
        return cls(replay, tuple(names), seed, (findings,), opening)

    @property
    def report(self) -> Review:
        """The grades of the seat on show."""
        return self.findings[0].report

    def after(self, click: Click) -> Next[RoundReview]:
        """The next state. A click that makes no sense now gives back this same state."""
        number = click.value if type(click.value) is int else -1
        match click.action:
            case "go" if 0 <= number < len(self.replay.moments):
                return self._at(number)
            case "seat" if 0 <= number < len(self.names) and number != self.report.seat:
                return self._of_seat(number)
            case "puzzle" if decision := self._puzzle():
                return Step(self._at(decision.step), Show(_SecondChance(self._solving(decision))))
        replay = self.replay.after(click)
        if replay is self.replay:
            return self
        frames = replay.lead_up(Seating(self.names, self.report.seat))
        return Step(replace(self, replay=replay), Animate(frames))

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        report, finished, decision = self.report, self.replay.moments[-1], self._decision()
        seating = Seating(self.names, report.seat)
        replay = replace(self.replay, marks=_marks(decision) if decision else {})
        if decision:
            status = _verdict(decision, self._voice)
        elif replay.step:
            status = replay.status(seating)
        else:
            tone, headline, text = summary(report)
            status = {"tone": tone, "headline": headline, "text": text}
        opening = "" if replay.step else self.opening
        return {
            "title": "The review",
            "outcome": "made" if report.made else "missed",
            "goal": f"{opening} Every hand is shown, but each choice is graded on what "
            f"{self._voice.who(report.seat)} could see. {narration.trumps(finished)}".lstrip(),
            "table": replay.table(seating),
            "address": dict(self.address),
            "status": status,
            "buttons": self._buttons(),
            "blocks": self._blocks(decision),
        }

    @property
    def _voice(self) -> Voice:
        return voice_of(self.report)

    def _at(self, step: int) -> RoundReview:
        """Jump to a step without playing through the ones on the way."""
        return replace(self, replay=replace(self.replay, step=step, came_from=step))

    def _of_seat(self, seat: int) -> RoundReview:
        known = {each.report.seat: each for each in self.findings}
        first = known.pop(seat, None) or _findings(
            self.replay.moments[-1], seat, self.seed, self.names
        )
        replay = replace(self.replay, watched=seat, step=0, came_from=0)
        return replace(self, replay=replay, findings=(first, *known.values()), opening="")

    def _decision(self) -> GradedChoice | None:
        """The decision that has just been made, if this step is one."""
        return next((each for each in self.report.decisions if each.step == self.replay.step), None)

    def _puzzle(self) -> GradedChoice | None:
        """The decision that can be replayed from here. The summary offers the first."""
        return next(
            (
                each
                for each in self.report.decisions
                if self.replay.step in (0, each.step) and each.before in self.findings[0].puzzles
            ),
            None,
        )

    def _solving(self, decision: GradedChoice) -> DecisionTable:
        seat, names = self.report.seat, self.names
        if self._voice.you != seat:
            # A puzzle calls its solver "you", so nobody else may go by that name.
            names = seat_names(len(names), seat)
        note = f"In the round, the card played here was the {decision.chosen.choice}."
        if not is_you(names[seat]) or names != self.names:
            note = f"You play {self.names[seat]}'s hand. {note}"
        puzzle = make_puzzle(decision.before, title="A second chance", names=names, note=note)
        return DecisionTable.at(puzzle)

    def _buttons(self) -> list[Button]:
        step = self.replay.step
        buttons = self.replay.buttons()
        for button in buttons:
            button["primary"] = False
            if button["action"] == "forward":
                button["label"] = "Next"
        mistakes = [each.step for each in self.report.mistakes if each.step > step]
        ahead = mistakes or [each.step for each in self.report.decisions if each.step > step]
        jump: Button = {
            "label": "Next mistake" if mistakes else "Next decision",
            "action": "go",
            "value": ahead[0] if ahead else step,
            "enabled": bool(ahead),
            "primary": bool(ahead),
        }
        buttons += [jump, {"label": "Summary", "action": "go", "value": 0, "enabled": step > 0}]
        if self._puzzle():
            buttons.append({"label": "Replay as a puzzle", "action": "puzzle"})
        return [*buttons, {"label": "Close the review", "action": CLOSE}]

    def _blocks(self, decision: GradedChoice | None) -> list[Block]:
        report, puzzles, voice = self.report, self.findings[0].puzzles, self._voice
        blocks: list[Block] = []
        if decision:
            blocks += _alternative(decision, voice)
            if decision.before in puzzles:
                blocks.append(_lost_proof(decision, report.seat, voice))
            view = decision.before.view(report.seat)
            blocks += advice_blocks(view, decision.advice, self.names, decision.chosen.choice)
        if report.decisions:
            blocks.append(_decision_list(report, puzzles, self.replay.step))
        if self.replay.step == 0:
            if puzzles:
                blocks.append(_puzzles_found(report, puzzles))
            blocks += [_ledger(report), _LUCK, _scores(report.finished, self.names)]
            blocks.append(paragraph(scoring_in_words(report.finished.rules), "The rules used"))
        return [*blocks, self._players()]

    def _players(self) -> Choices:
        buttons: list[Button] = [
            {"label": name, "action": "seat", "value": seat, "pressed": seat == self.report.seat}
            for seat, name in enumerate(self.names)
        ]
        return {"kind": "choices", "label": "Whose decisions", "buttons": buttons}


@dataclass(frozen=True, slots=True)
class _SecondChance:
    """A puzzle over its review."""

    table: DecisionTable

    def after(self, click: Click) -> Next[_SecondChance]:
        return passed(self, "table", click)

    def scene(self) -> Scene:
        return self.table.scene(Frame(buttons=[{"label": "Back to the review", "action": CLOSE}]))


_LUCK: Block = {
    "kind": "paragraph",
    "text": "A hand's worth is what the coach's bid scores on average. "
    "Luck is the rest: how the cards lay, how the others played, and any slip too small to tell.",
    "quiet": True,
}


def _findings(finished: Position, seat: int, seed: int, names: Sequence[str]) -> Findings:
    return Findings(review(finished, seat, seed, names=names), thrown_away(finished, seat))


def _marks(decision: GradedChoice) -> dict[Card | int, Mark]:
    if not decision.cost:
        return {decision.chosen.choice: "good"}
    better = (each.choice for each in decision.advice if each.as_good_as_best)
    return {**dict.fromkeys(better, "good"), decision.chosen.choice: "bad"}


def _ledger(report: Review) -> Grid:
    """Play and luck, with the score at the foot."""
    *rows, foot = [[Cell(text=name), Cell(text=points)] for name, points in ledger_lines(report)]
    return {
        "kind": "grid",
        "label": "Play and luck",
        "head": ["From", "Points"],
        "rows": rows,
        "foot": foot,
    }


def _scores(finished: Position, names: Sequence[str]) -> Grid:
    """How everyone fared."""
    seats = zip(names, finished.bids, finished.tricks_won, finished.scores, strict=True)
    rows = [[Cell(text=str(each)) for each in seat] for seat in seats]
    head = ["Player", "Bid", "Took", "Points"]
    return {"kind": "grid", "label": "This round", "head": head, "rows": rows}


def _decision_list(report: Review, puzzles: tuple[Position, ...], step: int) -> Grid:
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


def _verdict(decision: GradedChoice, voice: Voice) -> Status:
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


def _alternative(decision: GradedChoice, voice: Voice) -> list[Paragraph]:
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


def _lost_proof(decision: GradedChoice, seat: int, voice: Voice) -> Paragraph:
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


def _puzzles_found(report: Review, puzzles: tuple[Position, ...]) -> Paragraph:
    """Point to the decisions that can be replayed."""
    tricks = [trick_number(each) for each in report.decisions if each.before in puzzles]
    text = (
        f"With all hands face up, the bid could have been forced at "
        f"{'trick' if len(tricks) == 1 else 'tricks'} {listed(tricks)}. "
        "You can replay that as a puzzle. Hindsight does not count in the grades."
    )
    return paragraph(text, "In hindsight")
