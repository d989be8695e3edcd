"""What a decision table asks of its judge, and the two judges of a choice with the hands hidden."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from ..._coach.advice import Advice, advise, check_turn, reason_with, wins_less
from ..._coach.estimate.outlook import TRIVIAL
from ..._coach.reason import Picture
from ..._coach.voice import voice_for
from ..._coach.wording.pictures import Grade
from ..._engine.cards import Card, Choice
from ..._engine.errors import OhHellError, placed, quoted
from ..._engine.notation import parse_card, parse_number
from ..._engine.position import Position, after_choice, mover
from ..._engine.view import View, standings_told
from ..._puzzles.puzzle import CERTAIN, Puzzle, best_of, motive_of, odds_of
from ..._puzzles.referee import Verdict, referee_for
from ..._scene.activity import Next
from ..._scene.blocks import Block, Button, Mark, paragraph, quiet_note, side_roads
from ..._scene.pictures import picture_blocks
from ..._scene.scene import Click, Outcome, Status, choice_in
from ..._scene.table import Marks, Seating, total_badges
from ..._text.words import in_points, listed, seat_names
from ..game import commentary, panels
from ..hints_and_advice import advice_panel, also_good, named
from ..narration import choice_name, house_rules, trumps
from ..replay import Move, Replay

RETRY: Button = {"label": "Retry", "action": "retry"}
SOLUTION: Button = {"label": "Solution", "action": "solution"}
_ONE_OF_MANY = (
    "The hands now face up are one layout of many that fit what you saw. Go by the figures: a "
    "wrong choice that happens to work here is still wrong."
)


class Ruling(NamedTuple):
    """How things stand, as a judge has it."""

    title: str
    goal: str
    seen: Position | View
    """As much as the learner may see."""
    status: Status
    marks: Marks
    opposition: str = ""
    """How the others play."""
    why: Sequence[Block] = ()
    """What a success adds to the status."""
    picture: Picture | None = None
    """For the marks on the cards that are `seen`."""


class Judge(ABC):
    """A question, and what is made of the answers so far. `DecisionTable` shows it."""

    __slots__ = ()

    @property
    @abstractmethod
    def outcome(self) -> Outcome:
        """How the latest choice stands."""

    @property
    @abstractmethod
    def seating(self) -> Seating:
        """Who sits where."""

    @property
    def takes_choice(self) -> bool:
        """Whether the learner may bid or play now."""
        return self.outcome == "playing"

    @property
    def is_won(self) -> bool:
        """Whether nothing can go wrong any more."""
        return self.outcome == "made"

    @property
    def explained(self) -> Move | None:
        """With the hands open, the move whose reason is on the page, outside any replay."""
        return None

    @property
    def hidden(self) -> View | None:
        """With the hands hidden, what the learner has to go on."""
        return None

    @abstractmethod
    def after(self, click: Click) -> Next[Self]:
        """Take a bid, a card, or a press of one of its own buttons."""

    @abstractmethod
    def ruling(self, watching: Replay | None = None) -> Ruling:
        """The question, or the verdict on the latest choice."""

    @abstractmethod
    def evidence(self, watching: Replay | None) -> list[Block]:
        """What stands below the verdict."""

    def buttons(self, replay: Replay | None) -> list[Button]:
        """Its own, beside the table's for hints and for stepping through a line."""
        return []

    def line(self, click: Click) -> Replay | Status | None:
        """The line that a click opens, or why there is none."""
        return None

    def asides(self) -> tuple[Replay, ...]:
        """The lines of the verdict that are free to see and have no other button."""
        return ()

    def ways(self, replay: Replay | None) -> list[Button]:
        """Any other ways from the verdict to a line."""
        return []


@dataclass(frozen=True, slots=True)
class PuzzleJudge(Judge):
    """The judge of a puzzle, who can also give hints."""

    puzzle: Puzzle
    now: Position
    afterword: str = ""
    """Shown once the puzzle is solved."""

    @property
    def seating(self) -> Seating:
        return Seating.at_puzzle(self.puzzle)

    @property
    def hidden(self) -> View | None:
        return self.puzzle.view

    @property
    def watched(self) -> int:
        """The seat whose bid is at stake."""
        return self.puzzle.learner if self.puzzle.target is None else self.puzzle.target

    def checked(self) -> Self:
        """With a warning, if the puzzle has no solution or is too big to tell."""
        return self

    def putting(self, choice: Choice) -> Self:
        """Ready for a class to discuss this wrong choice."""
        return self

    def doubted(self, choice: Choice) -> Choice | None:
        """After `putting` that choice, the one whose verdict the class has yet to hear."""
        return choice if self.outcome == "playing" else None


@dataclass(frozen=True, slots=True)
class OddsJudge(PuzzleJudge):
    """A puzzle's stored odds judge one choice. Then come the figures, and one layout to play out.

    No other hand reaches the scene until the learner has chosen, or asked for the solution.
    """

    chosen: Choice | None = None

    @property
    def outcome(self) -> Outcome:
        if self.chosen is None:
            return "playing"
        return "made" if self.chosen in self.puzzle.right else "missed"

    def after(self, click: Click) -> Self:
        if click.action in ("bid", "play"):
            choice = choice_in(click)
            return replace(self, now=after_choice(self.now, choice), chosen=choice)
        if click.action == "retry":
            return replace(self, now=self.puzzle.position, chosen=None)
        return self

    def ruling(self, watching: Replay | None = None) -> Ruling:
        puzzle, view, chosen = self.puzzle, self._view, self.chosen
        others = "The other hands are hidden, and each player plays for their own bid."
        prompt, goal = commentary.prompt(view, puzzle.names), commentary.goal(view)
        if view.totals:
            goal = f"{trumps(view)} {standings_told(view, puzzle.names)} Play to finish first."
        elif motive_of(odds_of(puzzle)):
            goal += " Find the card that costs the others most."
        asked = Ruling(
            puzzle.title, f"{goal} {house_rules(view)}".strip(), view, prompt, {}, others
        )
        if chosen is None:
            return asked
        verdict, marks = self._verdict(chosen), self._marks(chosen)
        why = [paragraph(self.afterword, "The idea")] if self.afterword and self.is_won else []
        status, picture = status_of(verdict), verdict.picture
        return asked._replace(seen=self.now, status=status, marks=marks, why=why, picture=picture)

    def evidence(self, watching: Replay | None) -> list[Block]:
        puzzle = self.puzzle
        blocks: list[Block] = []
        if watching or self.chosen is not None:
            ways: list[Button] = [
                {"label": f"Play out {choice_name(choice)}", "action": "show", "value": number}
                for number, choice in enumerate(self._shown)
                if not (watching and choice in watching.marks)
            ]
            blocks += odds_blocks(puzzle, self._verdict(self._shown[0]), self.chosen)
            blocks += [*side_roads("On this layout", ways), quiet_note(_ONE_OF_MANY)]
        blocks += panels.tricks_so_far(self._view, puzzle.names)
        return [*blocks, paragraph(puzzle.note)] if puzzle.note and self.is_won else blocks

    def buttons(self, replay: Replay | None) -> list[Button]:
        if replay or self.chosen is not None:
            return [{**RETRY, "primary": self.outcome == "missed"}]
        return [SOLUTION]

    def line(self, click: Click) -> Replay | None:
        shown, start = self._shown, self.puzzle.position
        if click.action == "solution" and self.chosen is None:
            choice = shown[0]
        elif click.action == "show" and click.value in range(len(shown)):
            choice = shown[int(click.value)]
        else:
            return None
        moments = (start, *referee_for(self.puzzle).played_out(after_choice(start, choice)))
        headline, reason = f"After {choice_name(choice)}", self._verdict(shown[0]).told
        return Replay(moments, headline, reason, self.watched, self._marks(choice))

    @property
    def _view(self) -> View:
        return movers_view(self.puzzle.position)

    @property
    def _shown(self) -> tuple[Choice, ...]:
        """The learner's choice or else the best, and then one with the other verdict."""
        best, right = best_of(odds_of(self.puzzle)).choice, self.puzzle.right
        own = best if self.chosen is None else self.chosen
        wrong = [choice for choice in self.puzzle.chances if choice not in right]
        return (own, *wrong[:1]) if own in right else (own, best)

    def _marks(self, choice: Choice) -> Marks:
        return {choice: "good" if choice in self.puzzle.right else "bad"}

    def _verdict(self, choice: Choice) -> Verdict:
        return referee_for(self.puzzle).judge(self.puzzle.position, choice)


@dataclass(frozen=True, slots=True)
class CoachJudge(Judge):
    """The coach grades one choice as it is made, and then any other. Begin with `start`."""

    view: View
    question: str = ""
    afterword: str = ""
    feedback: Mapping[Choice, str] = field(default_factory=dict)
    """The author's words on some of the choices."""
    advice: tuple[Advice, ...] = ()
    """Best first. It is worked out at the first choice, so no figure is sent before that."""
    chosen: Advice | None = None

    @classmethod
    def start(
        cls, position: object, question: str = "", afterword: str = "", feedback: object = None
    ) -> CoachJudge:
        """Check what an author typed, and sit down in the mover's seat."""
        view = movers_view(position)
        with placed("feedback"):
            remarks = _read_feedback({} if feedback is None else feedback, view)
        return cls(view, str(question), str(afterword), remarks)

    @property
    def outcome(self) -> Outcome:
        if self.chosen is None:
            return "playing"
        return "made" if self.chosen.as_good_as_best else "missed"

    @property
    def seating(self) -> Seating:
        seat = self.view.seat
        return Seating(seat_names(self.view.players, seat), seat, (seat,), total_badges(self.view))

    @property
    def hidden(self) -> View:
        return self.view

    @property
    def takes_choice(self) -> bool:
        return True

    def after(self, click: Click) -> Self:
        view = self.view
        if click.action != ("bid" if view.is_bidding else "play"):
            return self
        if (choice := choice_in(click)) not in (*view.legal_bids, *view.legal_cards):
            return self
        advice = self.advice or advise(view)
        chosen = next(each for each in advice if each.choice == choice)
        return replace(self, advice=advice, chosen=chosen)

    def ruling(self, watching: Replay | None = None) -> Ruling:
        view, chosen = self.view, self.chosen
        marks: dict[Choice, Mark] = {chosen.choice: "bad"} if chosen else {}
        marks |= {each.choice: "good" for each in self.advice if each.as_good_as_best}
        status = self._verdict(chosen) if chosen else commentary.prompt(view, self.seating.names)
        goal = self.question or commentary.goal(view)
        return Ruling("", goal, view, status, marks, picture=chosen.picture if chosen else None)

    def evidence(self, watching: Replay | None) -> list[Block]:
        blocks: list[Block] = []
        if chosen := self.chosen:
            if remark := self.feedback.get(chosen.choice):
                blocks.append(paragraph(remark, named([chosen.choice])))
            if self.afterword:
                blocks.append(paragraph(self.afterword, "The idea"))
            blocks += advice_panel(self.view, self.advice, self.seating.names, chosen)
        return blocks + panels.tricks_so_far(self.view, self.seating.names)

    def _verdict(self, chosen: Advice) -> Status:
        best, reason = self.advice[0], reason_with(chosen, self.seating.names)
        if chosen.as_good_as_best:
            also, name = also_good(self.advice, chosen), named([chosen.choice])
            headline = f"{name} is {'a good' if also else 'the best'} choice."
            return {"tone": "good", "headline": headline, "text": reason + also}
        is_close = best.points - chosen.points < TRIVIAL and not wins_less(chosen)
        start = "Close, but the" if is_close else "The"
        yours, most = in_points(chosen.points), in_points(best.points)
        cost = "a shade less" if yours == most else f"{yours} points, against the coach's {most}"
        action = f"bid {best.choice}" if self.view.is_bidding else f"play the {best.choice}"
        cost = "wins the game less often" if wins_less(chosen) else f"averages {cost}"
        text = f"{reason} Your choice {cost}. Now try the coach's, to see why."
        return {"tone": "bad", "headline": f"{start} coach would {action}.", "text": text}


def status_of(verdict: Verdict) -> Status:
    """A referee's verdict, as the page shows it."""
    headline, text = verdict.headline, verdict.reason
    return {"tone": "good" if verdict.works else "bad", "headline": headline, "text": text}


def movers_view(position: object) -> View:
    """What the player to move can see."""
    if isinstance(position, Position):
        return position.view(mover(position))
    if isinstance(position, View):
        return check_turn(position)
    raise OhHellError(
        f"{quoted(position)} is not a position or a view. "
        "Make one with Position.from_hands or View.from_hand."
    )


def odds_blocks(puzzle: Puzzle, verdict: Verdict, chosen: Choice | None) -> list[Block]:
    """A verdict's picture, with a hidden-hand puzzle's stored figures beside its bars."""
    voice = voice_for(puzzle.learner, len(puzzle.names), puzzle.names)
    return picture_blocks(verdict.picture, voice, grades=stored_grades(puzzle), chosen=chosen)


def stored_grades(puzzle: Puzzle) -> dict[Choice, Grade]:
    """With the hands hidden, a bar for every choice, best first. A motive has its own picture."""
    grades, odds = {}, odds_of(puzzle)
    for each in sorted(() if motive_of(odds) else odds, key=lambda each: -each.makes):
        is_right, is_sure = each.choice in puzzle.right, each.makes == CERTAIN
        grades[each.choice] = Grade("right" if is_right else "", is_sure, bar=each.bar)
    return grades


def _read_feedback(typed: object, view: View) -> dict[Choice, str]:
    if not isinstance(typed, Mapping):
        raise OhHellError(
            f'Map each choice to its text, like {{"KS": "Too high."}}, not {quoted(typed)}.'
        )
    legal: tuple[Card | int, ...] = view.legal_bids or view.legal_cards
    remarks: dict[Choice, str] = {}
    for key, text in typed.items():
        choice = parse_number(key, "a bid") if view.is_bidding else parse_card(key)
        if choice not in legal:
            raise OhHellError(f"{quoted(key)} cannot be chosen here. Use {listed(legal, 'or')}.")
        remarks[choice] = str(text)
    return remarks
