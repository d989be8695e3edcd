"""The progress page: the learner's play and leaks, then their puzzle rating and themes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from .._activities.assessment import leak_blocks, number_blocks, trend_blocks
from .._activities.game.report import still_to_grade
from .._coach.themes import ALL_THEMES, theme_name
from .._progress.practice import STREAKS, day_of, printed_day, streak_of
from .._progress.rating import RATED_MODES, Rating, ThemeScore, rating_history, theme_scores
from .._progress.record import Record
from .._progress.rounds import rounds_of
from .._progress.store.store import Store
from .._scene.blocks import Block, Cell, Figure, paragraph, quiet_note, tile, tile_menus
from .._scene.scene import Click, Scene, Signal
from .._text.words import counted
from .puzzles.menus import rated_tile, theme_tile
from .puzzles.sources import rating_figure

_MOST_POINTS = 120
_ENOUGH = 5
"""The fewest puzzles on which a theme is called strong or weak."""
_STRONG, _WEAK = 0.75, 0.5
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class ProgressPage:
    """What the record says of the learner."""

    store: Store

    def after(self, click: Click) -> Self:
        """Nothing changes here: every button leads to another page."""
        return self

    def scene(self) -> Scene:
        record = self.store.record
        text = "Save it as a file, bring it from another computer, or change profile."
        keeping = tile_menus({"Your record": [tile("Export or import", text, page="profile")]})
        scene: Scene = {"title": "Your progress"}
        if record.profile:
            scene["subtitle"] = record.profile
        play = self._play()
        if totals := _totals(record):
            return {**scene, "blocks": [*play, totals, *_plots(record), *_themes(record), *keeping]}
        if play:
            return {**scene, "blocks": [*play, *keeping]}
        game = tile("Play a game", "Find your level and your leaks.", page="game")
        start = tile_menus({"Start here": [rated_tile(), game]})
        goal = "Nothing here yet. Play a game, or solve a few puzzles."
        return {**scene, "goal": goal, "blocks": [*start, *keeping]}

    def _play(self) -> list[Block]:
        """What the learner's rounds show, if there are any."""
        if not (kept := rounds_of(self.store.record)).by_id:
            return []
        report, waiting = kept.standing, self.store.profile.grader.waiting(self.store.record)
        blocks = [*number_blocks(report), *still_to_grade(waiting), *leak_blocks(report)]
        none = "No round counts yet. Play some without a hint, to find your level and your leaks."
        past = tile("Your games", "Each game's report, and every round's review.", page="games")
        return [
            *(blocks or [paragraph(none)]),
            *trend_blocks(report),
            *tile_menus({"Look back": [past]}),
        ]


def _totals(record: Record) -> Block | None:
    firsts: dict[str, str] = {}
    for attempt in record.attempts:
        if attempt.kind == "puzzle" and attempt.mode != "game":
            firsts.setdefault(attempt.subject, attempt.outcome)
    if not firsts:
        return None
    solved = sum(outcome == "made" for outcome in firsts.values())
    share = f"({solved / len(firsts):.0%})"
    streaks = (streak_of(record, mode) for mode in STREAKS)
    figures: list[Figure] = [
        *(rating_figure(record, mode) for mode in RATED_MODES if rating_history(record, mode)),
        {"label": "Puzzles tried", "text": f"{len(firsts):,}"},
        {"label": "Solved first time", "text": f"{solved:,}", "note": share},
        {"label": "Best streak", "text": str(max(streak.best for streak in streaks))},
    ]
    return {"kind": "figures", "label": "Totals", "figures": figures}


def _plots(record: Record) -> list[Block]:
    histories = {
        f"{rating_figure(record, mode)['label']} over time": rating_history(record, mode)
        for mode in RATED_MODES
    }
    text = "Your rating is plotted here once you have played two rated puzzles without a hint."
    return [_plot(*each) for each in histories.items() if len(each[1]) > 1] or [quiet_note(text)]


def _plot(label: str, history: Sequence[tuple[float, Rating]]) -> Block:
    """Evenly spaced points, with the first and the last among them."""
    count = min(len(history), _MOST_POINTS)
    places = [step * (len(history) - 1) // (count - 1) for step in range(count)]
    one_day = day_of(history[0][0]) == day_of(history[-1][0])
    steps = [str(place + 1) if one_day else printed_day(history[place][0]) for place in places]
    return {
        "kind": "chart",
        "label": label,
        "type": "lines",
        "steps": steps,
        "series": [{"name": "Rating", "values": [round(history[at][1].value) for at in places]}],
        "axis": f"Over {len(history):,} rated puzzles",
        "highlight": [len(places) - 1],
    }


def _themes(record: Record) -> list[Block]:
    if not (scores := theme_scores(record)):
        return []
    # Best first. Adding a success and a miss to each means that 1 of 1 does not outrank 19 of 20.
    keys = sorted(scores, key=lambda key: -(scores[key].solved + 1) / (scores[key].tried + 2))
    judged = [key for key in keys if key in ALL_THEMES and scores[key].tried >= _ENOUGH]
    weak = [theme_tile(key, scores[key]) for key in judged[::-1] if scores[key].share <= _WEAK]
    strong = [theme_tile(key, scores[key]) for key in judged if scores[key].share >= _STRONG]
    groups = {"Weak themes: worth practising": weak, "Strong themes": strong}
    surest_first = sorted(keys, key=lambda key: scores[key].tried < _ENOUGH)
    note = (
        "Only your first go at each puzzle counts. A theme is called strong or weak only after "
        f"{counted(_ENOUGH, 'puzzle')}, and so few are still a rough guide. "
        "Choose a theme to practise it."
    )
    return [
        *tile_menus({label: tiles[:_MOST_NAMED] for label, tiles in groups.items()}),
        {
            "kind": "grid",
            "label": "Every theme that you have met",
            "head": ["Theme", "Solved", "Share"],
            "rows": [_row(key, scores[key]) for key in surest_first],
        },
        quiet_note(note),
    ]


def _row(key: str, score: ThemeScore) -> list[Cell]:
    name: Cell = {"text": theme_name(key)}
    if key in ALL_THEMES:
        name |= {"action": Signal.GO, "value": {"page": "puzzles", "theme": key}}
    share: Cell = {"text": f"{score.share:.0%}", "bar": score.share}
    few: Cell = {"text": "", "note": "too few to tell"}
    count: Cell = {"text": f"{score.solved} of {score.tried}"}
    return [name, count, share if score.tried >= _ENOUGH else few]
