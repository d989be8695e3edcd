"""The cells that ask, and can go into the learner's record."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, cast

from ..._coach.themes import theme_named
from ..._engine.cards import Card
from ..._engine.errors import OhHellError
from ..._engine.notation import parse_number
from ..._engine.position import Position
from ..._engine.view import View
from ..._puzzles.puzzle import Puzzle, make_puzzle
from ..._puzzles.reader import PuzzlesLike, as_puzzles
from ..._scene.prose import authored
from ..._scene.scene import Click, Scene, fresh_seed
from ..lesson.code_check import CodeExercise, answered
from ..lesson.exercise import DrillRun, Exercise, LessonPractice
from ..lesson.function_call import Function
from ..lesson.number import NumberQuestion
from ..lesson.question import Quiz
from ..puzzle.judges import CoachJudge
from ..puzzle.playlist import NEXT, InOrder, Playlist, Source
from ..puzzle.table import DecisionTable, Frame, question
from .hosted import PAGE_STORE, HostedExercise


class PuzzleTable(HostedExercise):
    """A card table on which to solve puzzles against perfect defence.

    `puzzles` is a puzzle, a position, a library id, a file or folder, or a list of any of these;
    with none it is all those offered. With `target`, the task is to break that seat's bid. `title`
    replaces their headings, and `afterword` is shown only once the learner has succeeded.

    With `theme`, one key or several, it offers practice from the library instead: done when
    `count` are solved, and of the given `level` or else near the learner's own.

    >>> import ohhell_tutor as oh
    >>> deal = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S")
    >>> table = oh.widgets.PuzzleTable(deal)
    >>> practice = oh.widgets.PuzzleTable(theme="duck", level="easy", name="my-lesson/practice")
    """

    TRAITS = ("puzzle", "position", "outcome")

    def __init__(
        self,
        puzzles: PuzzlesLike | None = None,
        *,
        title: str | None = None,
        afterword: str = "",
        target: int | None = None,
        theme: str | Iterable[str] | None = None,
        count: int | None = None,
        level: str | None = None,
        name: str | None = None,
    ) -> None:
        source: Source
        if theme is None:
            if count is not None or level is not None:
                raise OhHellError('A count or a level needs a theme too, like theme="duck".')
            posed = as_puzzles(puzzles, title)
            if target is not None:
                posed = tuple(
                    make_puzzle(each.position, title=title, target=target, names=each.names)
                    for each in posed
                )
            source = InOrder(posed, afterword=authored(afterword))
        elif puzzles is not None or target is not None:
            raise OhHellError("A theme chooses its own puzzles. Leave out the puzzles and target.")
        else:
            several = isinstance(theme, Iterable) and not isinstance(theme, str)
            keys = (theme_named(each).key for each in (theme if several else [str(theme)]))
            count = 3 if count is None else parse_number(count, "a number of puzzles")
            source = LessonPractice(
                tuple(dict.fromkeys(keys)), count, level, title, authored(afterword)
            )
        play = Playlist.start(source, self.host_store(), Click(NEXT, seed=fresh_seed()))
        assert play
        super().__init__(play, name)

    @property
    def puzzle(self) -> Puzzle:
        """The one on the table."""
        return cast(Playlist, self._state.task).puzzle

    @property
    def position(self) -> Position:
        """How far it has been played."""
        return cast(Playlist, self._state.task).table.now

    def _still(self) -> Scene:
        return question(self.puzzle, {}, Frame(), live=False)


class Question(HostedExercise):
    """A multiple-choice question that gives its reason once the learner has answered.

    `answers` maps each answer to its feedback, and `right` is one answer or several. `table` is a
    position to show face up, or a view to show with the other hands hidden.

    >>> import ohhell_tutor as oh
    >>> question = oh.widgets.Question(
    ...     "Which is higher?", {"Ace": "Aces are high.", "King": "The ace beats it."}, right="Ace"
    ... )
    """

    TRAITS = ("value", "outcome")

    def __init__(
        self,
        question: str,
        answers: Mapping[str, str],
        *,
        right: str | Iterable[str],
        table: Position | View | None = None,
        name: str | None = None,
    ) -> None:
        offered = answers
        if isinstance(answers, Mapping):
            offered = {authored(key, is_label=True): authored(why) for key, why in answers.items()}
        super().__init__(Quiz.start(authored(question), offered, right, table), name)
        self._answers = list({str(answer): answer for answer in answers}.values())

    @property
    def value(self) -> str | None:
        """The last answer, as it stands in `answers`."""
        picked = cast(Quiz, self._state.task).picked
        return self._answers[picked[-1]] if picked else None


class Number(HostedExercise):
    """A question whose answer is typed, like 0.25, 1/4 or 25%. It may be out by `tolerance`.

    >>> import ohhell_tutor as oh
    >>> number = oh.widgets.Number("How likely is a spade?", 13 / 52, tolerance=0.01)
    """

    TRAITS = ("value", "outcome")

    def __init__(
        self,
        question: str,
        right: float | str,
        *,
        tolerance: float | str = 0,
        name: str | None = None,
    ) -> None:
        super().__init__(NumberQuestion.start(authored(question), right, tolerance), name)

    @property
    def value(self) -> float | None:
        """The last answer."""
        return cast(NumberQuestion, self._state.task).value


class Choice(HostedExercise):
    """One bid or card to choose, seeing only what the player to move can see.

    The coach accepts any choice that is within noise of the best. Its reason, the figures for
    every choice and the `afterword` are shown once the learner has chosen. `feedback` maps a card
    or a bid to your own words on it.

    >>> import ohhell_tutor as oh
    >>> choice = oh.widgets.Choice(oh.View.from_hand("AS 9H 2C", players=4, seat=0, turned="7S"))
    """

    TRAITS = ("value", "outcome")

    def __init__(
        self,
        position: Position | View,
        *,
        question: str = "",
        afterword: str = "",
        name: str | None = None,
        feedback: Mapping[Any, str] | None = None,
    ) -> None:
        if isinstance(feedback, Mapping):
            feedback = {choice: authored(remark) for choice, remark in feedback.items()}
        judge = CoachJudge.start(position, authored(question), authored(afterword), feedback)
        super().__init__(DecisionTable(judge), name)

    @property
    def value(self) -> Card | int | None:
        """The last card or bid."""
        chosen = cast(CoachJudge, self._state.task.judge).chosen
        return chosen.choice if chosen else None


class Drill(HostedExercise):
    """Fresh questions on one skill, done once `count` are answered rightly at the first try.

    The kinds on the rules are "winner", "legal", "score" and "hook", and "voids" is on the cards
    gone. "one-card", "bid", "table" and "scoring" ask for a bid, which the coach grades, and
    "play" for a card. `cards` is the size of the hands that are dealt.

    >>> import ohhell_tutor as oh
    >>> drill = oh.widgets.Drill("winner", count=5, name="my-lesson/practice")
    """

    def __init__(
        self, kind: str, *, count: int = 3, name: str | None = None, cards: int | None = None
    ) -> None:
        is_on_page = PAGE_STORE.get(None) is not None  # There it would hold up the whole lesson.
        run = DrillRun.start(kind, count, fresh_seed(), cards, may_wait=is_on_page)
        super().__init__(run, name)


class CodeCheck(HostedExercise):
    """An exercise in code, with a hint and a solution that stay hidden until asked for.

    Each case is a tuple of arguments, or one argument. The right answers come from `right` if it
    is given, and otherwise from `solution`. Numbers may be out by `tolerance`. A pass goes to the
    learner's record under `name`.

    >>> import ohhell_tutor as oh
    >>> def score(bid, won):
    ...     return 10 + bid if won == bid else 0
    >>> exercise = oh.widgets.CodeCheck(score, [(1, 1), (0, 0), (2, 1)], hint="A miss is 0.")
    >>> exercise.check(lambda bid, won: 10 + bid).working is score
    True
    """

    def __init__(
        self,
        solution: Function,
        cases: Iterable[Any],
        *,
        right: Function | None = None,
        tolerance: float = 0,
        hint: str = "",
        name: str | None = None,
    ) -> None:
        task = CodeExercise(
            solution, tuple(answered(cases, solution, right)), tolerance, authored(hint)
        )
        super().__init__(task, name)

    def check(self, function: Function) -> Self:
        """Try the learner's function on the cases. End a cell with this to show the verdict."""
        self.press("check", function)
        return self

    @property
    def working(self) -> Function:
        """The learner's function if it has passed, and otherwise the solution, for later steps."""
        return cast(CodeExercise, cast(Exercise, self.activity).task).working

    def _still(self) -> Scene:
        """The verdict, without the hint or the solution."""
        return {"title": "", "status": self._state.scene()["status"]}
