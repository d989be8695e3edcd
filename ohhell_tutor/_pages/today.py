"""About ten minutes of practice: due reviews, puzzles for the worst leak, and a lesson or a game.

Until its first task is opened, the plan follows the record. From then on it is an entry there.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice

from .._activities.game.report import still_to_grade
from .._activities.puzzle.playlist import NEXT, Pick, Playlist
from .._coach.wording.leaks import KINDS
from .._engine.notation import one_of
from .._engine.rules import PLAYER_COUNTS, USUAL_COUNTS, check_players
from .._progress import course, practice
from .._progress.course import SHORT_GAME, background_of
from .._progress.practice import Plan, Task, begun_plan, day_of, puzzle_under
from .._progress.record import TODAY, Attempt, Record
from .._progress.rounds import has_played, rounds_of, standing_of
from .._progress.store.kept import GAME
from .._progress.store.store import Store
from .._puzzles import library
from .._scene.activity import Go, Next, Step, Write, passed
from .._scene.blocks import Block, Button, Tile, go_button, side_roads, tile_menus
from .._scene.form import Field, Form
from .._scene.scene import Click, Scene, Signal
from .._text.words import counted, listed
from .puzzles.sources import Practice

_MOST_REVIEWS, _FEWEST_AIMED, _PUZZLES = 3, 3, 5
_ANSWERS = {"no": "No, teach me from the start", "yes": "Yes, I know the rules"}


def plan_for(record: Record, time: float) -> Plan:
    """The same all day for one record, so a reload or a second tab shows the same."""
    due = (each.subject for each in practice.due(record, time))
    ids = list(islice((id for id in due if puzzle_under(id, record)), _MOST_REVIEWS))
    tasks = [Task("review", id) for id in ids]
    you, lesson = background_of(record), course.next_lesson(record)
    rounds = [each.entry.time for each in rounds_of(record).by_id.values()]
    if len(rounds) < len(SHORT_GAME):
        if you.has_played:
            return Plan((*tasks, Task("game", "first")))
        if lesson and lesson.number in (1, 2):  # A puzzle needs the rules.
            return Plan((*tasks, Task("lesson", lesson.name)))
    leak = next(iter(standing_of(record).leaks), None)
    pool = library.select(kind=library.HIDDEN)
    pool = tuple(each for each in pool if not leak or {*leak.themes} & {*each.themes})
    fittest = practice.for_own_table(pool, record, you.players, day_of(time).toordinal())
    count = max(_PUZZLES - len(ids), _FEWEST_AIMED)
    tasks += [Task("puzzle", id) for id in fittest if id not in ids][:count]
    if leak and not (cure := course.reading_named(leak.lesson)).is_finished_in(record):
        lesson = cure
    has_played_lately = rounds and (day_of(time) - day_of(rounds[-1])).days <= 1
    last = Task("lesson", lesson.name) if lesson and has_played_lately else Task("game")
    return Plan((*tasks, last), leak.kind if leak else "")


@dataclass(frozen=True, slots=True)
class Planned(Practice):
    """A plan's reviews and puzzles, in order. Those that are done are passed over."""

    mode = name = TODAY
    subjects: tuple[str, ...] = ()

    def pick(self, record: Record, click: Click, leaving: Playlist | None = None) -> Pick | None:
        plan = begun_plan(record, click.time) or Plan(())
        waiting = {task.subject for task in plan.tasks if not task.is_done}
        for id in self.subjects[self.subjects.index(leaving.subject) + 1 if leaving else 0 :]:
            if id in waiting and (puzzle := puzzle_under(id, record)):
                return Pick(self, puzzle, id)
        return None

    def heading(self, play: Playlist) -> str:
        return f"Today · {self.subjects.index(play.subject) + 1} of {len(self.subjects)}"

    def ways_on(self, play: Playlist) -> list[Button]:
        if play.subject == self.subjects[-1]:
            return [play.onward("Back to Today")]
        return [go_button("Back to Today", page=TODAY), play.onward()]


@dataclass(frozen=True, slots=True)
class TodayPage:
    """A newcomer's questions, the day's plan, or one of its puzzles."""

    store: Store
    time: float | None = None
    """That of the latest visit to the plan."""
    play: Playlist | None = None

    def after(self, click: Click) -> Next[TodayPage]:
        record, page = self.store.record, replace(self, time=click.time, play=None)
        match click.action, click.value:
            case (Signal.OPEN, {"task": str(subject)}) | ("today/task", str(subject)):
                return page._opening(subject, click)
            case Signal.OPEN, _:
                return page
            case "today/more", _:
                plan = plan_for(record, click.time)
                return Step(page, Write([plan.entry(record, click.time, click.seed)]))
            case "today/answer", _:
                told = self._form.filled(click).values()
                facts = record.next_id(click.time, click.seed, TODAY), click.time, TODAY, TODAY
                entry = Attempt(*facts, "answers", told["played"], deal=str(told["players"]))
                return Step(page, Write([entry]))
        if self.play and click.action == NEXT:
            return replace(
                page, play=Playlist.start(self.play.source, self.store, click, self.play)
            )
        return passed(self, "play", click) if self.play else self

    def scene(self) -> Scene:
        if play := self.play:
            address = {"task": play.subject}
            return {**play.scene(), "puzzle": play.address, "address": address, "is_spent": True}
        record, you = self.store.record, background_of(self.store.record)
        save: Button = {"label": "Plan my practice", "action": "today/answer", "primary": True}
        if self.time is None or not (you.is_told or has_played(record)):
            goal = (
                "Two questions, so that your practice fits you. You can change the answers later."
            )
            return {"title": "Today", "goal": goal, "blocks": [self._form.block(save)]}
        plan = begun_plan(record, self.time) or plan_for(record, self.time)
        tiles = self._tiles(plan)
        goal = "Done for today. Come back tomorrow for a new plan."
        ways: list[Button] = [go_button("Your progress", page="progress")]
        if waiting := [each for each in tiles if not each["badge"].startswith("✓")]:
            waiting[0] |= {"primary": True, "cards": ["7C", "QH", "AS"]}
            goal = "About ten minutes, chosen for you."
        else:
            ways.append({"label": "Plan ten minutes more", "action": "today/more"})
        asking = self._form.block(save | {"primary": False})
        form = self._form.block(on_change="today/answer") if you.is_told else asking
        label = f"Your table has {you.players} players: change your answers"
        blocks: list[Block] = [
            *still_to_grade(self.store.profile.grader.waiting(record)),
            *tile_menus({"Your plan": tiles}),
            {"kind": "fold", "label": label, "open": not you.is_told, "blocks": [form]},
            *side_roads("Go further", ways),
        ]
        return {"title": "Today", "goal": goal, "blocks": blocks}

    @property
    def _form(self) -> Form:
        you, sizes = background_of(self.store.record), {str(n): str(n) for n in PLAYER_COUNTS}
        played = Field("played", "Have you played before?", "yes" if you.has_played else "no")
        played = replace(
            played, options=_ANSWERS, parse=lambda it: one_of(it, _ANSWERS, "an answer")
        )
        label = "How many usually sit at your table?"
        size = Field("players", label, str(you.players), check_players, options=sizes)
        return Form("About you", (played, replace(size, help="Count yourself. If unsure, keep 4.")))

    def _opening(self, subject: str, click: Click) -> Next[TodayPage]:
        """Open a task, which fixes the plan. Any other subject leads to the plan itself."""
        record = self.store.record
        plan = (begun := begun_plan(record, click.time)) or plan_for(record, click.time)
        task = next((each for each in plan.tasks if each.subject == subject), None)
        if task is None:
            return self
        # The first game is there to shape the day's plan, so it must not fix that.
        is_kept = begun or task == Task("game", "first")
        writes = [] if is_kept else [Write([plan.entry(record, click.time, click.seed)])]
        if task.kind == "lesson":
            return Step(self, *writes, Go({"page": "lesson", "lesson": subject}))
        if task.kind == "game":
            games = (each for each in self.store.own(GAME)[:1] if not each.about.get("is_over"))
            under_way = (
                {"game": each.id} for each in games if each.time > click.time - practice.DAY
            )
            return Step(self, *writes, Go({"page": "game", **next(under_way, {"start": "short"})}))
        source = Planned(subjects=tuple(each.subject for each in _tasks(plan, "review", "puzzle")))
        puzzle = puzzle_under(subject, record)
        play = Playlist.at(source, self.store, puzzle, click.time, subject) if puzzle else None
        return Step(replace(self, play=play), *writes)

    def _tiles(self, plan: Plan) -> list[Tile]:
        """One for each kind of task, which leads to the first that is still to do."""
        tiles = []
        for kind in dict.fromkeys(task.kind for task in plan.tasks):
            own = _tasks(plan, kind)
            waiting = [task for task in own if not task.is_done]
            badge = f"{len(own) - len(waiting)} of {len(own)} done" if own[1:] else "To do"
            label, text = _words(own, plan.leak, self.store.record)
            way = Tile(
                label=label, text=text, action="today/task", value=(waiting or own)[0].subject
            )
            tiles.append(way | {"badge": badge if waiting else "✓ Done"})
        return tiles


def _tasks(plan: Plan, *kinds: str) -> list[Task]:
    return [task for task in plan.tasks if task.kind in kinds]


def _words(tasks: list[Task], aim: str, record: Record) -> tuple[str, str]:
    """What some tasks of one kind are called, and why they were chosen."""
    (kind, subject, _), players = tasks[0], background_of(record).players
    leak = next((each for each in standing_of(record).leaks if each.kind == aim), None)
    if kind == "review":
        return "Reviews", f"{counted(len(tasks), 'earlier mistake')}, due for another try."
    if kind == "game":
        why = "It shows the coach where to start you." if subject else "It tests what has stuck."
        return (
            "A short game",
            f"{len(SHORT_GAME)} rounds for {players} players, without hints. {why}",
        )
    if kind == "lesson":
        (lesson,), first = course.lessons_named([subject]), course.first_lesson(record)
        why = "It is your next in the course."
        if leak and lesson.key == leak.lesson:
            why = "It teaches the cure for your leak."
        elif 1 < first == lesson.number:
            why = f"Your play so far suggests that you can skip the first {first - 1} lessons."
        return f"Lesson {lesson.label}", f"{why} Half of its exercises will do for today."
    sizes = sorted({each.players for task in tasks if (each := library.listing(task.subject))})
    where = f"At a table of {listed(map(str, sizes), 'or')}"
    lack = "too few new ones are left" if players in USUAL_COUNTS else "the library has none"
    where += "." if sizes == [players] else f", as {lack} for {players}."
    if aim not in KINDS:
        return "Puzzles", f"These are simply at your level, as no leak stood out. {where}"
    label = "Bidding puzzles" if KINDS[aim].task == "bid" else "Card-play puzzles"
    return label, f"For your worst leak. {leak.sentence if leak else KINDS[aim].name + '.'} {where}"
