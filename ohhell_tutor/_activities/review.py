"""Go back over a finished round with all hands shown, and see what each choice cost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from .._coach import review as grading
from .._coach.advice import reason_with, wins_less
from .._coach.review import GradedChoice, Review
from .._coach.voice import Voice
from .._coach.wording.pictures import label
from .._engine.heavy import heavy
from .._engine.position import Position
from .._puzzles.puzzle import make_puzzle
from .._scene.activity import CLOSE, Animate, Next, Show, Step
from .._scene.blocks import Block, Button, Cell, Grid, fold, paragraph, quiet_note, side_roads
from .._scene.scene import Click, LineScene, Scene, Status
from .._scene.table import Marks, Seating
from .._text.words import in_points, is_you, listed, seat_names
from . import narration
from .game.rules_summary import round_in_words
from .hints_and_advice import COACH_SEED, WHO_HOLDS, advice_panel, holdings
from .move_list import line_scene
from .puzzle.table import DecisionTable, Frame, FramedTable
from .replay import Replay

_Findings = tuple[Review, tuple[Position, ...]]
_LUCK = (
    "A hand's worth is what the coach's bid scores on average. "
    "Luck is the rest: how the cards lay, how the others played, and any slip too small to tell."
)


@dataclass(frozen=True, slots=True)
class RoundReview:
    """A screen to `Show`. Begin with `RoundReview.start`."""

    replay: Replay
    """The whole round. Step 0 is the deal, and shows the summary."""
    report: Review
    """The grades of the seat on show."""
    puzzles: tuple[Position, ...]
    """The positions in which it threw away a forced bid."""
    opening: str = ""
    """A sentence to begin the summary with."""
    address: Mapping[str, str] = field(default_factory=dict)
    """What names it in the address of its page."""
    shows_rivals: bool = False
    """Whether each decision comes with what the others seemed to hold."""

    @classmethod
    def start(cls, finished: Position, seat: int, names: Sequence[str], opening: str = "") -> Self:
        """Grade this seat's round and open on the summary."""
        report, puzzles = _recent_findings(finished, seat, tuple(names))
        replay = Replay(grading.moments_of(finished), "The round", "", seat, {}, step=0)
        return cls(replay, report, puzzles, opening)

    def after(self, click: Click) -> Next[RoundReview]:
        report = self.report
        number = click.value if type(click.value) is int else -1
        match click.action:
            case "onward" if ahead := self._ahead:
                return self.at(ahead.step)
            case "holdings":
                return replace(self, shows_rivals=not self.shows_rivals)
            case "seat" if 0 <= number < len(report.voice.names) and number != report.seat:
                other = RoundReview.start(report.finished, number, report.voice.names)
                return replace(other, address=self.address)
            case "puzzle" if decision := self._puzzle():
                return Step(self.at(decision.step), Show(self._second_chance(decision)))
        replay = self.replay.after(click)
        if replay is self.replay:
            return self
        frames = replay.lead_up(Seating(report.voice.names, report.seat))
        return Step(replace(self, replay=replay), Animate(frames))

    def at(self, step: int) -> RoundReview:
        """Jump to a step without playing through the ones on the way, if there is such a step."""
        step = step if step in range(len(self.replay.moments)) else 0
        return replace(self, replay=replace(self.replay, step=step, came_from=step))

    def scene(self) -> Scene:
        report, seating = self.report, Seating(self.report.voice.names, self.report.seat)
        decision = next((each for each in report.decisions if each.step == self.replay.step), None)
        replay, marks, picture = self.replay, None, None
        if decision:
            marks, picture = _marks(decision), decision.chosen.picture
            status = _verdict(decision, report.voice)
        elif replay.step:
            status = replay.status(seating)
        else:
            tone, headline, text = grading.summary(report)
            status = {"tone": tone, "headline": headline, "text": text}
        who, now = report.voice.who(report.seat), replay.moments[replay.step]
        goal = (
            f"{self.opening} Every hand is shown, but each choice is graded on what {who} could "
            f"see. {narration.trumps(now)}"
        )
        return {
            "title": "The review",
            "outcome": "made" if report.made else "missed",
            "goal": "" if replay.step else goal.lstrip(),
            "table": seating.table(now, linger=True, marks=marks, picture=picture),
            "line": self._line(),
            "address": dict(self.address),
            "status": status,
            "buttons": self._buttons(decision),
            "blocks": list(self._blocks(decision)),
        }

    @property
    def _ahead(self) -> GradedChoice | None:
        """The next mistake, or else the next decision."""
        found = (*self.report.mistakes, *self.report.decisions)
        return next((each for each in found if each.step > self.replay.step), None)

    def _puzzle(self) -> GradedChoice | None:
        """The decision that can be replayed from here. The summary offers the first."""
        lost = (each for each in self.report.decisions if each.before in self.puzzles)
        return next((each for each in lost if self.replay.step in (0, each.step)), None)

    def _second_chance(self, decision: GradedChoice) -> FramedTable:
        seat, names = self.report.seat, self.report.voice.names
        if self.report.voice.you != seat:
            # A puzzle calls its solver "you", so nobody else may go by that name.
            names = seat_names(len(names), seat)
        note = f"In the round, the card played here was the {decision.chosen.choice}."
        if not is_you(names[seat]) or names != self.report.voice.names:
            note = f"You play {self.report.voice.names[seat]}'s hand. {note}"
        puzzle = make_puzzle(decision.before, title="A second chance", names=names, note=note)
        back: Button = {"label": "Back to the review", "action": CLOSE}
        return FramedTable(DecisionTable.at(puzzle), Frame(buttons=[back]), is_spent=False)

    def _line(self) -> LineScene:
        """The round, with a grade at the end of each row that holds a decision."""
        report, ahead = self.report, self._ahead
        marks = {each.step: _marks(each)[each.chosen.choice] for each in report.decisions}
        moments, names = self.replay.moments, report.voice.names
        line = line_scene(moments, self.replay.step, names, marks, leads=False)
        line["controls"][0]["label"] = "Summary"
        label = "Next mistake" if ahead and ahead.cost else "Next decision"
        line["controls"].append(
            {"label": label, "action": "onward", "enabled": bool(ahead), "primary": bool(ahead)}
        )
        line["moves"]["head"].append("Grade")
        grades = {each.step: self._grade(each) for each in report.decisions}
        for row in line["moves"]["rows"]:
            row.append(grades.get(row[1 + report.seat]["value"], {"text": ""}))
        return line

    def _grade(self, decision: GradedChoice) -> Cell:
        cost = in_points(-decision.cost) if decision.cost else ""
        note = f"{cost} {'puzzle' * (decision.before in self.puzzles)}".strip()
        return {"text": decision.grade.title(), "note": note}

    def _buttons(self, decision: GradedChoice | None) -> list[Button]:
        buttons = [WHO_HOLDS | {"pressed": self.shows_rivals}] if decision else []
        if self._puzzle():
            buttons.append({"label": "Replay as a puzzle", "action": "puzzle"})
        return [*buttons, {"label": "Close the review", "action": CLOSE}]

    def _blocks(self, decision: GradedChoice | None) -> Iterator[Block]:
        report, puzzles, names = self.report, self.puzzles, self.report.voice.names
        if decision:
            view = decision.before.view(report.seat)
            yield from holdings(view, names) if self.shows_rivals else ()
            yield from _alternative(decision, report.voice)
            yield from advice_panel(view, decision.advice, names, decision.chosen)
            if decision.before in puzzles:
                yield _lost_proof(decision, report.seat, report.voice)
        if self.replay.step == 0:
            if puzzles:
                yield _puzzles_found(report, puzzles)
            yield from (_ledger(report), quiet_note(_LUCK))
            rules = paragraph(round_in_words(report.finished.rules), "The rules used")
            yield from fold("The scores and the rules", _scores(report.finished, names), rules)
        buttons: list[Button] = [
            {"label": name, "action": "seat", "value": seat, "pressed": seat == report.seat}
            for seat, name in enumerate(names)
        ]
        yield from side_roads("Whose decisions", buttons)


@lru_cache(maxsize=16)  # A learner goes to and fro between the seats.
def _recent_findings(finished: Position, seat: int, names: tuple[str, ...]) -> _Findings:
    return heavy(_findings, finished, seat, names)


def _findings(finished: Position, seat: int, names: tuple[str, ...]) -> _Findings:
    report = grading.review(finished, seat, COACH_SEED, names=names)
    return report, grading.thrown_away(finished, seat)


def _marks(decision: GradedChoice) -> Marks:
    if not decision.is_faulted:
        return {decision.chosen.choice: "good"}
    better = (each.choice for each in decision.advice if each.as_good_as_best)
    return {**dict.fromkeys(better, "good"), decision.chosen.choice: "bad"}


def _ledger(report: Review) -> Grid:
    """Play and luck, with the score at the foot."""
    *rows, foot = [[Cell(text=text) for text in line] for line in grading.ledger_lines(report)]
    head = ["From", "Points"]
    return {"kind": "grid", "label": "Play and luck", "head": head, "rows": rows, "foot": foot}


def _scores(finished: Position, names: Sequence[str]) -> Grid:
    seats = zip(names, finished.bids, finished.tricks_won, finished.scores, strict=True)
    rows = [[Cell(text=str(each)) for each in seat] for seat in seats]
    head = ["Player", "Bid", "Took", "Points"]
    return {"kind": "grid", "label": "This round", "head": head, "rows": rows}


def _verdict(decision: GradedChoice, voice: Voice) -> Status:
    """Grade one choice, and give its reason."""
    text = reason_with(decision.chosen, voice.names)
    start = f"{grading.moment_name(decision)}: {grading.choice_in_words(decision.choice)}"
    if decision.before.is_bidding:
        start = grading.choice_in_words(decision.choice).capitalize()
    if decision.is_faulted:
        cost = f"costing about {in_points(decision.cost)} points"
        cost = cost if decision.cost else "if the aim is to win the game"
        headline = f"{start} was a {decision.grade}, {cost}."
        return {"tone": "bad", "headline": headline, "text": text}
    praise = "is the coach's choice too" if decision.chosen is decision.coach else "was fine"
    return {"tone": "good", "headline": f"{start} {praise}.", "text": text}


def _alternative(decision: GradedChoice, voice: Voice) -> list[Block]:
    """Say what the coach would have done, unless that is what was done."""
    best = decision.coach
    if decision.is_faulted:
        text = reason_with(best, voice.names)
        heading = f"Better: {label(best.choice).replace('Bid', 'bid')}"
        return (
            [] if best.idea == decision.chosen.idea == "scoreboard" else [paragraph(text, heading)]
        )
    if grading.passes_up_proof(decision):
        chosen = grading.choice_in_words(decision.choice)
        close = f"{chosen} came so close in the samples that it is not counted as a mistake"
        return [paragraph(voice.sentences(grading.was_certain(decision), close))]
    if decision.chosen.as_good_as_best:
        return []
    gap = in_points(decision.gap) if decision.gap >= 0.05 else "under 0.1"
    by = "for the win" if wins_less(decision.chosen) else f"by {gap} points"
    text = (
        f"The coach leans to {grading.choice_in_words(best.choice)}, {by}. "
        "That is too small or too unsure a gap to call a mistake."
    )
    return [paragraph(text)]


def _lost_proof(decision: GradedChoice, seat: int, voice: Voice) -> Block:
    """Say that a forced bid was let go, and whether the player could have known."""
    proof = (
        f"with all hands face up, {voice.who(seat)} could have forced the bid here, "
        f"and the {decision.chosen.choice} gave that up"
    )
    coach_finds_it = grading.keeps_forced(decision.before, decision.coach.choice)
    if grading.passes_up_proof(decision):
        sight = f"{grading.was_certain(decision)}, even with the other hands hidden"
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


def _puzzles_found(report: Review, puzzles: tuple[Position, ...]) -> Block:
    """Point to the decisions that can be replayed."""
    tricks = [each.before.trick_number for each in report.decisions if each.before in puzzles]
    text = (
        f"With all hands face up, the bid could have been forced at "
        f"{'trick' if len(tricks) == 1 else 'tricks'} {listed(tricks)}. "
        "You can replay that as a puzzle. Hindsight does not count in the grades."
    )
    return paragraph(text, "In hindsight")
