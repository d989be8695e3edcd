"""With every hand face up, the solver judges each choice in turn, and plays a perfect defence."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from ..._coach.explanation import Line
from ..._coach.review import bid_and_taken
from ..._engine.cards import Card, Choice
from ..._engine.errors import OhHellError, SearchLimitError
from ..._engine.position import Position, after_choice
from ..._puzzles import library
from ..._puzzles.puzzle import Puzzle, aim_of, derived_id, own_title
from ..._puzzles.referee import OpenHandReferee, along, choices_between
from ..._scene.activity import Animate, Next, Step
from ..._scene.blocks import Block, Button, paragraph
from ..._scene.scene import Click, Outcome, Status, choice_in
from ..._scene.table import Marks
from ..._solver.searches import glance, search_budget
from ..._text.words import counted
from .. import narration
from ..replay import Move, Replay
from .judges import RETRY, SOLUTION, PuzzleJudge, Ruling, status_of
from .solution import Solution, judged

_PLAIN_SAILING = "Nothing can go wrong now. Play on, or let the hand finish itself."
_UNSOLVABLE: Status = {
    "tone": "plain",
    "headline": "This puzzle has no solution.",
    "text": "Against best play, every choice fails. Try one to see how.",
}


@dataclass(frozen=True, slots=True)
class Rematch:
    """What the others mean to play. With nothing in mind, they play their best defence."""

    script: tuple[tuple[Choice, ...], ...] = ()
    """Their replies to each of the learner's first choices."""
    met: frozenset[Position] = frozenset()
    """The turns that the learner has solved."""

    def replies(self, referee: OpenHandReferee, moves: Sequence[Move]) -> tuple[Position, ...]:
        """The position after the last move, then each reply until it is the learner's turn."""
        last = moves[-1]
        moments = [after_choice(last.before, last.choice)]
        # After another right card than last time, the rules may not allow the whole script.
        with suppress(OhHellError):
            for choice in self.script[len(moves) - 1] if len(moves) <= len(self.script) else ():
                if moments[-1].to_move != last.before.to_move:
                    moments.append(after_choice(moments[-1], choice))
        return (*moments[:-1], *referee.replies(moments[-1]))

    def following(self, referee: OpenHandReferee, moves: Sequence[Move]) -> Rematch | None:
        """After these moves have solved the puzzle, the earliest way to turn off from them."""
        met = self.met | {move.before for move in moves}
        script: list[tuple[Choice, ...]] = []
        for move, then in pairwise(moves):
            if replies := referee.other_defence(move.before, move.choice, met):
                return Rematch((*script, replies), met)
            script.append(choices_between(move.before, then.before)[1:])
        return None


@dataclass(frozen=True, slots=True, kw_only=True)
class SolverJudge(PuzzleJudge):
    """The moves so far, each with its verdict."""

    opening: Status | None = None
    """It stands in for the prompt, before the first move."""
    moves: tuple[Move, ...] = ()
    latest: Move | None = None
    """The move that has just been made. An undo leaves none, and so no verdict."""
    can_finish: bool = False
    rematch: Rematch = field(default_factory=Rematch)

    def checked(self) -> Self:
        try:
            with search_budget(glance()):
                return self if self.puzzle.right else replace(self, opening=_UNSOLVABLE)
        except SearchLimitError:
            big = "This deal is big: it may have no solution, and a verdict may be slow."
            return self._opening_with(self._status["text"], big)

    @property
    def mistake(self) -> Move | None:
        """The wrong choice that is on the table, if there is one."""
        return self.latest if self.latest and not self.latest.verdict.works else None

    @property
    def outcome(self) -> Outcome:
        if self.mistake:
            return "missed"
        if not self.now.is_over:
            return "playing"
        return "made" if self._referee.is_won(self.now) else "missed"

    @property
    def is_won(self) -> bool:
        return self.can_finish or self.outcome == "made"

    def putting(self, choice: Choice) -> Self:
        return self._choose(choice).state

    def doubted(self, choice: Choice) -> Choice | None:
        return self.mistake.choice if self.mistake else None

    def after(self, click: Click) -> Next[Self]:
        match click.action:
            case "play" | "bid":
                return self._choose(choice_in(click))
            case "finish" if self.can_finish:
                return self._arrive(self._referee.played_out(self.now)[1:], self.moves)
            case "undo" if self.moves[1:]:
                return self._at(self.moves[-1].before, self.moves[:-1], None)
            case "undo" | "retry" if self.moves or click.action == "retry":
                return self._restart(self.rematch)
            case "rematch" if rematch := self._rematch_on_offer():
                return self._restart(rematch)
        return self

    def ruling(self, watching: Replay | None = None) -> Ruling:
        puzzle = self.puzzle
        goal = _goal(puzzle, watching.moments[0] if watching else self.now)
        marks: Marks = {self.mistake.choice: "bad"} if self.mistake else {}
        saving = "" if puzzle.target is None else f", to save {puzzle.names[puzzle.target]}'s bid"
        others = f"All cards are face up, and the others play together against you{saving}."
        if self.now.players == 2:
            others = "All cards are face up, and your rival plays against you."
        why: list[Block] = []
        if self.outcome == "made" and self.afterword:
            why = [paragraph(self.afterword, "The idea")]
        elif self.outcome == "made" and (key := self.explained):
            why = [paragraph(key.verdict.reason, f"Why the {key.choice} worked")]
        move, picture = self.latest, None
        # Once the trick has gone, the marks are on a line of their own: see `asides`.
        if move and (move is self.mistake or self.now.plays == move.before.plays):
            picture = move.marks_on(self.now)
            picture = picture if move.verdict.works or move.verdict.remedy else picture.unspoiled()
        return Ruling(puzzle.title, goal, self.now, self._status, marks, others, why, picture)

    def evidence(self, watching: Replay | None) -> list[Block]:
        puzzle, is_made = self.puzzle, self.outcome == "made"
        blocks = _real_table_warning(puzzle) if is_made and not watching else []
        # A library puzzle's note tells its answer.
        if puzzle.note and (is_made or not library.listing(puzzle.id)):
            blocks.append(paragraph(puzzle.note))
        return blocks

    def buttons(self, replay: Replay | None) -> list[Button]:
        undo: list[Button] = [{"label": "Undo", "action": "undo"}] if self.moves[1:] else []
        back = [*undo, RETRY] if self.moves else []
        if replay:
            resume: Button = {"label": "Back to the puzzle", "action": "resume"}
            return back if self.mistake else [resume, RETRY]
        if self.mistake:
            return [{"label": "Show me", "action": "show", "primary": True}, *back, SOLUTION]
        if self.now.is_over:
            again: Button = {"label": "Try another defence", "action": "rematch"}
            return [*([again] if self._rematch_on_offer() else []), *back, SOLUTION]
        if self.can_finish:
            return [{"label": "Finish the hand", "action": "finish", "primary": True}, *back]
        return [*back, SOLUTION]

    def line(self, click: Click) -> Replay | Status | None:
        if click.action == "solution":
            return self._solution(self.explained if click.value == "last" else None)
        if click.action != "show" or not (mistake := self.mistake):
            return None
        wrong = (line for line in mistake.verdict.lines if not mistake.is_right(line))
        own, *others = mistake.replays(wrong, self.watched)
        return replace(own, headline="What goes wrong", asides=tuple(others))

    def asides(self) -> tuple[Replay, ...]:
        if (move := self.explained) is None:
            return ()
        lines = move.verdict.lines[move is self.mistake :]
        free = (line for line in lines if self.is_won or not move.is_right(line))
        asides, picture = move.replays(free, self.watched), move.verdict.picture
        if move is self.mistake or not (picture.count or picture.arrows):
            return asides
        (played,) = move.replays([Line(choices_between(move.before, self.now))], self.watched)
        headline = f"Why {narration.choice_name(move.choice)}"
        return (replace(played, headline=headline, step=0), *asides)

    def ways(self, replay: Replay | None) -> list[Button]:
        if (move := self.explained) is None:
            return []
        if replay:
            return [SOLUTION] if move.verdict.remedy and replay.moments[1] == self.now else []
        if not move.verdict.lines or self.outcome != "playing" or self.can_finish:
            return []
        label = f"Solution from {narration.line_name(move.verdict.lines[0])}"
        return [{"label": label, "action": "solution", "value": "last"}]

    @property
    def _referee(self) -> OpenHandReferee:
        return OpenHandReferee(aim_of(self.puzzle), self.puzzle.names)

    @property
    def explained(self) -> Move | None:
        if self.outcome != "made":
            is_idle = self.can_finish and self.latest and not self.latest.mattered
            return None if is_idle else self.latest
        keys = (move for move in self.moves if move.mattered and isinstance(move.choice, Card))
        return None if self.afterword else next(keys, None)

    @property
    def _status(self) -> Status:
        now, move = self.now, self.latest
        if move is None:
            return self.opening if self.opening and not self.moves else self._prompt
        if self.outcome == "made":
            headline = "Bid made!" if self.puzzle.target is None else "Bid broken!"
            text = bid_and_taken(now, self.watched, self.puzzle.names)
            return {"tone": "good", "headline": headline, "text": text}
        status = status_of(move.verdict)
        safe = f"{status['text']} Nothing can go wrong now." if move.mattered else _PLAIN_SAILING
        return {**status, "text": safe} if self.can_finish else status

    @property
    def _prompt(self) -> Status:
        if (now := self.now).is_bidding:
            text = f"Choose how many of the {counted(now.cards, 'trick')} you will take."
            return {"tone": "plain", "headline": "Your bid.", "text": text}
        if not now.trick:
            text = narration.to_lead(now, "Choose")
            return {"tone": "plain", "headline": "Your lead.", "text": text}
        text = narration.to_follow(now, self.puzzle.names)
        return {"tone": "plain", "headline": "Your turn.", "text": text}

    def _opening_with(self, *sentences: str) -> Self:
        return replace(self, opening={**self._status, "text": " ".join(sentences)})

    def _at(self, now: Position, moves: tuple[Move, ...], latest: Move | None) -> Self:
        can_finish = moves[-1].verdict.works and not now.is_over and self._referee.is_won(now)
        return replace(self, now=now, moves=moves, latest=latest, can_finish=can_finish)

    def _restart(self, rematch: Rematch) -> Self:
        puzzle, news = self.puzzle, "The others will defend differently this time."
        start = type(self)(puzzle, puzzle.position, self.afterword, rematch=rematch).checked()
        return start._opening_with(news, start._status["text"]) if rematch.script else start

    def _rematch_on_offer(self) -> Rematch | None:
        return self.rematch.following(self._referee, self.moves) if self.outcome == "made" else None

    def _choose(self, choice: Choice) -> Step[Self]:
        then = after_choice(self.now, choice)
        move = judged(self._referee, self.now, choice)
        moves = (*self.moves, move)
        if move.verdict.works:
            return self._arrive(self.rematch.replies(self._referee, moves), moves)
        return Step(self._at(then, moves, move))

    def _arrive(self, moments: tuple[Position, ...], moves: tuple[Move, ...]) -> Step[Self]:
        """Pass through these moments after a right choice."""
        return Step(self._at(moments[-1], moves, moves[-1]), Animate(self.seating.lead_up(moments)))

    def _solution(self, asked: Move | None) -> Replay | Status:
        """Open the plan at a mistake's remedy, or at the move asked for, or else at a right one."""
        if (move := self.mistake or asked) is None:
            start = self.puzzle.position if self.now.is_over or self.can_finish else self.now
            if right := self._referee.right(start):
                move = judged(self._referee, start, self._planned(start) or right[0])
        if move is None or not (move.verdict.works or move.verdict.remedy):
            return _UNSOLVABLE
        return Solution.start(self._referee, move, self.watched)

    def _planned(self, turn: Position) -> Choice | None:
        """The card that the last verdict's plan has for this turn, if it is the next one."""
        if not (self.moves and turn == self.now and (last := self.moves[-1]).verdict.line):
            return None
        end = along(last.before, last.verdict.line)[-1]
        plan = self._referee.plan(last.before, last.choice, end)
        onward = plan and plan.after(choices_between(last.before, turn)[1:])
        return onward.choice if onward else None


def _goal(puzzle: Puzzle, now: Position) -> str:
    """The task in a sentence, and the trump.

    A puzzle with no title of its own is named after its task, which is then not said twice.
    """
    is_told = not own_title(puzzle)
    if puzzle.target is not None:
        name, tricks = puzzle.names[puzzle.target], counted(now.bids[puzzle.target], "trick")
        opening = "Stop" if is_told else f"Break {name}'s bid: stop"
        task = f"{opening} {name} from taking exactly {tricks}."
    elif puzzle.learner >= len(now.bids):
        task = "Find a bid that you are sure to make, then make it."
        task = "Choose your bid, then play the hand." if is_told else task
    else:
        bid, won = now.bids[puzzle.learner], puzzle.position.tricks_won[puzzle.learner]
        if 0 < won == bid:
            task = f"You bid {bid} and have {won} already: take no more tricks."
        elif 0 < won < bid:
            task = f"You bid {bid} and start with {won}: take exactly {bid - won} more."
        elif is_told and not puzzle.position.is_bidding:
            task = f"You bid {bid}."
        else:
            tricks = f"exactly {counted(bid, 'trick')}" if bid else "no tricks at all"
            task = f"You bid {bid}: take {tricks}."
    return f"{task} {narration.terms(now)}"


def _real_table_warning(puzzle: Puzzle) -> list[Block]:
    """Say so, if a library puzzle's answer is clearly worse for one who cannot see the hands."""
    found = library.at_a_real_table(derived_id(puzzle.position, puzzle.target))
    if found is None:
        return []
    answer, best = (
        narration.choice_name(each if isinstance(each, int) else Card(each))
        for each in (found.answer, found.best)
    )
    text = (
        f"This answer depends on seeing the other hands. With them hidden, {answer} makes the bid "
        f"about {found.answer_makes} times in 100, and {best} about {found.best_makes}."
    )
    return [paragraph(text, "At a real table")]
