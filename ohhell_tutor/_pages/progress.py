"""The progress page: the learner's rating over time, and their strong and weak themes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._coach.themes import ALL_THEMES, theme_name
from .._progress.practice import STREAKS, day_of, printed_day, streak_of
from .._progress.rating import RATED_MODES, ThemeScore, rating_history, theme_scores
from .._progress.record import Record
from .._progress.store.store import Store
from .._scene.blocks import Block, Cell, Figure, quiet_note, tile
from .._scene.clicks import Click, Signal
from .._scene.scene import Scene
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

    def after(self, click: Click) -> ProgressPage:
        """Nothing changes here: every button leads to another page."""
        return self

    def scene(self) -> Scene:
        """Describe the page."""
        record = self.store.record
        text = "Save it as a file, bring it from another computer, or change profile."
        profile = tile("Export or import", text, page="profile")
        keeping: Block = {"kind": "tiles", "label": "Your record", "tiles": [profile]}
        scene: Scene = {"title": "Your progress", "outcome": "playing"}
        if record.profile:
            scene["subtitle"] = record.profile
        totals = _totals(record)
        if totals is None:
            goal = "Nothing here yet. Solve a few puzzles to see your rating and your best themes."
            start: Block = {"kind": "tiles", "label": "Start here", "tiles": [rated_tile()]}
            return {**scene, "goal": goal, "blocks": [start, keeping]}
        return {**scene, "blocks": [totals, *_plots(record), *_themes(record), keeping]}


def _totals(record: Record) -> Block | None:
    firsts: dict[str, str] = {}
    for attempt in record.attempts:
        if attempt.kind == "puzzle" and attempt.mode != "game":
            firsts.setdefault(attempt.subject, attempt.outcome)
    if not firsts:
        return None
    solved = sum(outcome == "made" for outcome in firsts.values())
    streaks = (streak_of(record, mode) for mode in STREAKS)
    figures: list[Figure] = [
        *(rating_figure(record, mode) for mode in RATED_MODES),
        {"label": "Puzzles tried", "text": f"{len(firsts):,}"},
        {
            "label": "Solved first time",
            "text": f"{solved:,}",
            "note": f"({solved / len(firsts):.0%})",
        },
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


def _plot(label: str, history: Sequence[tuple[float, float]]) -> Block:
    places = _thinned(len(history))
    one_day = day_of(history[0][0]) == day_of(history[-1][0])
    steps = [str(place + 1) if one_day else printed_day(history[place][0]) for place in places]
    return {
        "kind": "chart",
        "label": label,
        "type": "lines",
        "steps": steps,
        "series": [{"name": "Rating", "values": [round(history[at][1]) for at in places]}],
        "axis": f"Over {len(history):,} rated puzzles",
        "highlight": [len(places) - 1],
    }


def _thinned(length: int) -> list[int]:
    """Evenly spaced places, with the first and the last among them."""
    count = min(length, _MOST_POINTS)
    return [step * (length - 1) // (count - 1) for step in range(count)]


def _themes(record: Record) -> list[Block]:
    scores = {key: score for key, score in theme_scores(record).items() if score.tried}
    if not scores:
        return []
    # Best first. Adding a success and a miss to each means that 1 of 1 does not outrank 19 of 20.
    keys = sorted(scores, key=lambda key: -(scores[key].solved + 1) / (scores[key].tried + 2))
    judged = [key for key in keys if key in ALL_THEMES and scores[key].tried >= _ENOUGH]
    groups = {
        "Weak themes: worth practising": [
            key for key in judged[::-1] if _share(scores[key]) <= _WEAK
        ],
        "Strong themes": [key for key in judged if _share(scores[key]) >= _STRONG],
    }
    blocks: list[Block] = [
        {
            "kind": "tiles",
            "label": label,
            "tiles": [theme_tile(key, scores[key]) for key in group[:_MOST_NAMED]],
        }
        for label, group in groups.items()
        if group
    ]
    surest_first = sorted(keys, key=lambda key: scores[key].tried < _ENOUGH)
    note = (
        "Only your first go at each puzzle counts. A theme is called strong or weak only after "
        f"{counted(_ENOUGH, 'puzzle')}, and so few are still a rough guide. "
        "Choose a theme to practise it."
    )
    return [
        *blocks,
        {
            "kind": "grid",
            "label": "Every theme that you have met",
            "head": ["Theme", "Solved", "Share"],
            "rows": [_row(key, scores[key]) for key in surest_first],
        },
        quiet_note(note),
    ]


def _share(score: ThemeScore) -> float:
    return score.solved / score.tried


def _row(key: str, score: ThemeScore) -> list[Cell]:
    name: Cell = {"text": theme_name(key)}
    if key in ALL_THEMES:
        name |= {"action": Signal.GO, "value": {"page": "puzzles", "theme": key}}
    share: Cell = {"text": f"{_share(score):.0%}", "bar": _share(score)}
    few: Cell = {"text": "", "note": "too few to tell"}
    count: Cell = {"text": f"{score.solved} of {score.tried}"}
    return [name, count, share if score.tried >= _ENOUGH else few]
