"""What a notebook's cell can show. `oh.widgets` and the lesson page each give these a host."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from math import isfinite
from numbers import Real
from typing import Any, Self, cast

from .._coach.bots import PlayerLike
from .._coach.themes import theme_named
from .._engine.errors import OhHellError, quoted
from .._engine.game import GameSoFar, lot
from .._engine.notation import parse_number
from .._engine.position import Position
from .._engine.rules import Rules, changed_options, read_rules
from .._engine.view import View
from .._progress.store.kept import GAME
from .._progress.store.store import Store
from .._puzzles.puzzle import make_puzzle
from .._puzzles.reader import PuzzleLike, PuzzlesLike, as_puzzles, read_deals
from .._scene.activity import Activity, Still, performed
from .._scene.blocks import ChartBlock, Series
from .._scene.scene import Click, fresh_seed
from .board.board_screens import Board
from .game.page import GamePage
from .game.players import Player, read_players
from .game.setup_form import USUAL_RULES
from .game.table import GameTable
from .lesson.code_check import CodeExercise, answered
from .lesson.exercise import DrillRun, Exercise, LessonPractice, Task
from .lesson.function_call import Function
from .lesson.question import OddsExplorer, Quiz
from .puzzle.judges import CoachJudge
from .puzzle.playlist import NEXT, InOrder, Playlist, Source
from .puzzle.table import DecisionTable

PAGE_STORE: ContextVar[Store] = ContextVar("PAGE_STORE")
"""Set while a lesson page runs its cells."""


class Hosted:
    """It only holds its activity, for a lesson page to take. A widget replaces every method."""

    def __init__(self, activity: Activity, store: Store | None = None) -> None:
        self._activity, self._store = activity, store

    @staticmethod
    def host_store() -> Store:
        """Where the learner's record is."""
        return PAGE_STORE.get()

    @property
    def activity(self) -> Activity:
        """The state on show."""
        return self._activity

    def press(self, action: str, value: object = None) -> None:
        """Make a click from Python."""
        self._activity = performed(self._activity, Click(action, value), self._store).state


class HostedExercise(Hosted):
    """A task that goes into the learner's record under its name, if it has one."""

    def __init__(self, task: Task, name: str | None) -> None:
        store = self.host_store()
        super().__init__(Exercise.start(task, name, store), store)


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
            source = InOrder(posed, afterword=str(afterword))
        elif puzzles is not None or target is not None:
            raise OhHellError("A theme chooses its own puzzles. Leave out the puzzles and target.")
        else:
            several = isinstance(theme, Iterable) and not isinstance(theme, str)
            keys = (theme_named(each).key for each in (theme if several else [str(theme)]))
            count = 3 if count is None else parse_number(count, "a number of puzzles")
            source = LessonPractice(tuple(dict.fromkeys(keys)), count, level, title, str(afterword))
        play = Playlist.start(source, self.host_store(), Click(NEXT, seed=fresh_seed()))
        assert play
        super().__init__(play, name)


class Question(HostedExercise):
    """A multiple-choice question that gives its reason once the learner has answered.

    `answers` maps each answer to its feedback, and `right` is one answer or several. `table` is a
    position to show face up, or a view to show with the other hands hidden.

    >>> import ohhell_tutor as oh
    >>> question = oh.widgets.Question(
    ...     "Which is higher?", {"Ace": "Aces are high.", "King": "The ace beats it."}, right="Ace"
    ... )
    """

    def __init__(
        self,
        question: str,
        answers: Mapping[str, str],
        *,
        right: str | Iterable[str],
        table: Position | View | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(Quiz.start(question, answers, right, table), name)


class Choice(HostedExercise):
    """One bid or card to choose, seeing only what the player to move can see.

    The coach accepts any choice that is within noise of the best. Its reason, the figures for
    every choice and the `afterword` are shown once the learner has chosen. `feedback` maps a card
    or a bid to your own words on it.

    >>> import ohhell_tutor as oh
    >>> choice = oh.widgets.Choice(oh.View.from_hand("AS 9H 2C", players=4, seat=0, turned="7S"))
    """

    def __init__(
        self,
        position: Position | View,
        *,
        question: str = "",
        afterword: str = "",
        name: str | None = None,
        feedback: Mapping[Any, str] | None = None,
    ) -> None:
        judge = CoachJudge.start(position, question, afterword, feedback)
        super().__init__(DecisionTable(judge), name)


class Odds(Hosted):
    """Sliders, and the odds that go with them.

    Each slider is a keyword of `function`, with its values or a mapping of label to value. The
    function gives a position or a view for the coach to weigh, or a mapping of label to chance.

    >>> import ohhell_tutor as oh
    >>> odds = oh.widgets.Odds(
    ...     lambda card, players: oh.View.from_hand(card, players=players, seat=0, turned="7S"),
    ...     card=["2H", "AH", "2S"],
    ...     players=range(3, 8),
    ... )
    """

    def __init__(
        self,
        function: Callable[..., Position | View | Mapping[Any, float]],
        *,
        title: str = "",
        **sliders: Iterable[Any],
    ) -> None:
        super().__init__(OddsExplorer.start(function, title, sliders))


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
        super().__init__(DrillRun.start(kind, count, fresh_seed(), cards), name)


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
        task = CodeExercise(solution, tuple(answered(cases, solution, right)), tolerance, str(hint))
        super().__init__(task, name)

    def check(self, function: Function) -> Self:
        """Try the learner's function on the cases. End a cell with this to show the verdict."""
        self.press("check", function)
        return self

    @property
    def working(self) -> Function:
        """The learner's function if it has passed, and otherwise the solution, for later steps."""
        return cast(CodeExercise, cast(Exercise, self.activity).task).working


class AnalysisBoard(Hosted):
    """Any deal face up: play every hand, and see the verdict on each card and bid.

    `position` is a position, a puzzle, a library id, a file, a link or typed hands. A round typed
    to its last card opens on its review. With none, the board opens on an example.

    >>> import ohhell_tutor as oh
    >>> board = oh.widgets.AnalysisBoard(oh.deal(players=3, cards=2))
    """

    def __init__(self, position: PuzzleLike | None = None) -> None:
        super().__init__(Board.start(position))


class Chart(Hosted):
    """Bars, or `lines`, from a mapping of label to number, or of series name to such a mapping.

    `axis` says what the labels count. With `percent` the numbers are chances, from 0 to 1.

    >>> import ohhell_tutor as oh
    >>> chart = oh.widgets.Chart("Cards tried", {"Plain": 900, "With a table": 40}, log=True)
    """

    def __init__(
        self,
        title: str,
        values: Mapping[Any, Any],
        *,
        axis: str = "",
        lines: bool = False,
        log: bool = False,
        percent: bool = False,
    ) -> None:
        if not isinstance(values, Mapping) or not values:
            raise OhHellError('Give a chart some labels and numbers, like {"Ace": 4, "King": 3}.')
        several = all(isinstance(each, Mapping) and each for each in values.values())
        named = values if several else {title: values}
        steps = list(next(iter(named.values())))
        series: list[Series] = []
        for name, points in named.items():
            if points.keys() != set(steps):
                raise OhHellError(f"{quoted(name)} needs the same labels as the first series.")
            heights = [_height(step, points[step], log) for step in steps]
            series.append({"name": str(name), "values": heights})
        chart: ChartBlock = {
            "kind": "chart",
            "label": str(title),
            "type": "lines" if lines else "bars",
            "steps": [str(step) for step in steps],
            "series": series,
            "axis": str(axis),
            "log": bool(log),
            "percent": bool(percent),
        }
        super().__init__(Still({"title": "", "blocks": [chart]}))


def _height(step: object, value: object, log: bool) -> float:
    if not isinstance(value, Real) or not isfinite(value) or (log and value <= 0):
        wanted = "a number above 0, for a log scale" if log else "a number"
        raise OhHellError(f"The value for {quoted(step)} must be {wanted}, not {quoted(value)}.")
    return float(value)


class Game(Hosted):
    """A game against bots, or among friends who pass one device. `Game()` opens on a menu.

    `players` is a number, for you and bots of `level`, or a clockwise list of people's names and
    bots' levels. The list may also hold a bot of your own. `rules` is a `Rules` or a preset's name,
    and `seed` fixes the deals. The browser keeps the game, so running the same cell again resumes
    it. With `cards`, there is just one round of that many cards, and with `deal`, one round from
    that position, where a list of players goes by seat. Those, and games with your own bot, are
    not kept.

    >>> import ohhell_tutor as oh
    >>> game = oh.widgets.Game(players=["Ana", "Ben", "expert"], rules="kachuful")
    >>> one_round = oh.widgets.Game(cards=5, level="beginner", seed=1)
    """

    def __init__(
        self,
        *,
        players: int | Iterable[PlayerLike] | None = None,
        rules: Rules | str | Mapping[str, Any] | None = None,
        level: str | None = None,
        seed: int | None = None,
        cards: int | None = None,
        deal: Position | str | None = None,
    ) -> None:
        store = self.host_store()
        shuffle = fresh_seed() if seed is None else parse_number(seed, "a seed")
        if deal is not None:
            if (rules, cards) != (None, None):
                raise OhHellError("A deal has its own rules and cards. Leave out rules and cards.")
            page = GamePage.start(store, _prepared(deal, players, level or "club", shuffle), None)
        elif any(choice is not None for choice in (players, rules, level, seed, cards)):
            table = read_players(4 if players is None else players, level or "club")
            chosen = USUAL_RULES if rules is None else read_rules(rules)
            game = GameSoFar.start(chosen, len(table), shuffle, cards)
            is_kept = cards is None and not any(player.own for player in table)
            kind = _kind(table, chosen, seed) if is_kept else None
            page = GamePage.start(store, GameTable.on_one_device(game, table), kind)
        else:
            page = GamePage.start(store)
        super().__init__(page, store)


def _kind(players: Sequence[Player], rules: Rules, seed: int | None) -> str:
    """Each set-up has its own place in the browser, so that no cell replaces another's game.

    Games are stored under a hash of this very text. An option at its default leaves no mark in it.
    """
    table = ", ".join(f"Player(name={each.name!r}, bot={each.bot!r})" for each in players)
    options = ", ".join(f"{key}={value!r}" for key, value in changed_options(rules).items())
    return f"{GAME}-{lot(f'(({table}), Rules({options}), {seed!r})') % 16**12:x}"


def _prepared(
    deal: Position | str, players: int | Iterable[PlayerLike] | None, level: str, seed: int
) -> GameTable:
    """With no list of players, the learner is whoever moves next."""
    position = read_deals(deal)[0] if isinstance(deal, str) else deal
    if not isinstance(position, Position):
        raise OhHellError(f"{quoted(deal)} is not a deal. Get one from oh.deal or oh.read_deals.")
    table = read_players(position.players if players is None else players, level)
    if len(table) != position.players:
        raise OhHellError(
            f"This deal has {position.players} hands, and needs as many players, not {len(table)}."
        )
    first_seat = 0 if isinstance(players, Iterable) else position.to_move or 0
    return GameTable.on_one_device(GameSoFar.prepared(position, seed, first_seat), table)
