"""The ways into the trainer: its tiles, and the menus shown when no puzzle is on the table."""

from collections import Counter
from functools import partial
from math import ceil

from ..._coach.themes import ALL_THEMES, HIDDEN_THEMES
from ..._progress import practice
from ..._progress.practice import LEVELS, RUNGS
from ..._progress.rating import ThemeScore, theme_scores
from ..._progress.record import Grade, Record
from ..._puzzles import library
from ..._puzzles.puzzle import Puzzle
from ..._scene.blocks import Block, Button, Tile, go_button, paragraph, quiet_note, tile, tile_menus
from ..._scene.scene import Scene
from ..._text.words import counted

FROM_TEACHER = "From your teacher"
KIND_NAMES = {
    "play": "Play the hand",
    "ending": "Endings",
    "bid": "Find the bid",
    "break": "Break a bid",
    library.HIDDEN: "Hidden hands",
}
_KIND_TEXTS = {
    "play": "Make your bid, from the first trick.",
    "ending": "Make your bid with the last few cards.",
    "bid": "Choose a bid that you can force, then make it.",
    "break": "Stop a rival from making theirs.",
}
_HOUR = 3600
puzzle_tile = partial(tile, page="puzzles")
"""A tile that opens the trainer."""


def rated_tile() -> Tile:
    """The main way in."""
    text = "All cards face up. Find the play that always makes your bid."
    way = puzzle_tile("Solve a puzzle", text, mode="rated")
    return {**way, "cards": ["2H", "KH", "KD"], "primary": True}


def hidden_tile() -> Tile:
    """The way in to the puzzles of the real game."""
    text = "You see only your own cards, as at a real table. Find the best chance."
    way = puzzle_tile("Hidden-hand puzzle", text, mode="rated", kind=library.HIDDEN)
    return {**way, "cards": ["9S", "QH", "AC"], "primary": True}


def given_tile(given: tuple[Puzzle, ...], record: Record) -> Tile:
    """The way to the first of a teacher's puzzles that is still to be solved."""
    solved = [practice.is_solved(each, record) for each in given]
    onward = given[0 if all(solved) else solved.index(False)]
    badge = f"{sum(solved)} of {len(given)} solved"
    return puzzle_tile("Your teacher's puzzles", onward.title, badge=badge, puzzle=onward.id)


def theme_tile(key: str, score: ThemeScore | None) -> Tile:
    """The way to practise a theme, with the learner's score in it."""
    badge = f"{score.solved} of {score.tried} solved" if score else ""
    return puzzle_tile(ALL_THEMES[key].name, ALL_THEMES[key].idea, badge=badge, theme=key)


def practice_tiles(record: Record, time: float) -> list[Tile]:
    """The other ways to practise, each with its news: the better of face up and hidden."""
    due, kinds = len(practice.due(record, time)), (None, library.HIDDEN)
    best = max(practice.streak_of(record, mode).best for mode in practice.STREAKS)
    grades = [practice.daily_grade(record, time, kind) for kind in kinds if record.goes]
    daily = max(grades, key=lambda each: (each.is_solved, each.is_final), default=Grade.UNTRIED)
    daily_kind = {"kind": library.HIDDEN} if grades and daily is not grades[0] else {}
    streak_kind = {"kind": library.HIDDEN} if best > practice.streak_of(record).best else {}
    news = "Solved" if daily.is_solved else "Solution seen" if daily.is_final else "To do"
    rungs = practice.ladder_ids() if record.goes else []
    climbed = sum(map(record.has_made, rungs))
    return [
        puzzle_tile(
            "The ladder",
            "A hundred chosen puzzles that teach the ideas in order.",
            badge=f"{climbed} of {len(rungs)}" if climbed else "",
            mode="ladder",
        ),
        puzzle_tile(
            "Daily puzzle",
            "A new one comes at midnight, UTC."
            if daily.is_final
            else "Today's puzzle, the same for everyone.",
            badge=news if record.goes else "",
            mode="daily",
            **daily_kind,
        ),
        puzzle_tile(
            "Review my misses",
            f"Try {counted(due, 'puzzle')} again." if due else "They come back until they stick.",
            badge=f"{due} due" if due else "",
            mode="review",
        ),
        puzzle_tile("Puzzles by theme", "Practise one idea at a time.", mode="theme"),
        puzzle_tile(
            "Streak",
            "Ever harder, until your first miss.",
            badge=f"Best {best}" if best else "",
            mode="streak",
            **streak_kind,
        ),
    ]


def themes(record: Record, tabs: list[Block]) -> Scene:
    """The library by theme, kind and level."""
    listings, scores = library.select(), theme_scores(record)
    met = {key for each in listings for key in each.themes}
    kinds = {each.kind for each in listings}
    levels = Counter(library.level_of(each.rating) for each in listings)
    groups = {
        "By theme": [theme_tile(key, scores.get(key)) for key in ALL_THEMES if key in met],
        "With the hands hidden": [theme_tile(key, scores.get(key)) for key in HIDDEN_THEMES],
        "By kind": [
            puzzle_tile(KIND_NAMES[kind], _KIND_TEXTS[kind], kind=kind)
            for kind in library.KINDS
            if kind in kinds
        ],
        "By level": [
            puzzle_tile(level.capitalize(), counted(levels[level], "puzzle"), level=level)
            for level in library.LEVELS
            if levels[level]
        ],
    }
    return {
        "title": "Puzzles by theme",
        "goal": "Choose what to practise. These puzzles do not change your rating.",
        "address": {"mode": "theme"},
        "blocks": [*tabs, *tile_menus(groups)],
    }


def nothing_due(record: Record, time: float) -> Scene:
    """The review page, between reviews."""
    waiting = [each.due - time for each in practice.queued(record) if not each.is_due(time)]
    if waiting:
        title = "You are up to date"
        text = (
            f"Your next review is due {_in(waiting[0])}. You have "
            f"{counted(len(waiting), 'puzzle')} to come back to. The wait helps it stick."
        )
    else:
        title = "Nothing to review"
        text = (
            "When you miss a puzzle, or make a clear mistake in a game, it comes back here "
            "on later days until you have it."
        )
    return {
        "title": title,
        "goal": text,
        # Unlike the address that leads here, so that coming again looks at the clock again.
        "address": {"mode": "review", "due": "none"},
        "blocks": _ways_on(record, time, but="review"),
    }


def refusal(record: Record, time: float, reason: str) -> Scene:
    """An address that leads to no puzzle."""
    headline = "That address could not be opened."
    return {
        "title": "Puzzles",
        "status": {"tone": "bad", "headline": headline, "text": reason},
        "blocks": _ways_on(record, time),
    }


def _ways_on(record: Record, time: float, but: str = "") -> list[Block]:
    others = [way for way in practice_tiles(record, time) if way["value"]["mode"] != but]
    return tile_menus({"Carry on": [rated_tile(), hidden_tile()], "More ways to practise": others})


def _in(seconds: float) -> str:
    """Say how long a wait is.

    >>> _in(60), _in(5.5 * _HOUR), _in(24 * _HOUR), _in(70 * _HOUR)
    ('within the hour', 'in 6 hours', 'in about 1 day', 'in about 3 days')
    """
    hours = ceil(seconds / _HOUR)
    if hours < 24:
        return f"in {hours} hours" if hours > 1 else "within the hour"
    return f"in about {counted(round(hours / 24), 'day')}"


def ladder(record: Record, tabs: list[Block]) -> Scene:
    """Where the learner has got to, and the way to every puzzle that is open."""
    ids, rung = practice.ladder_ids(), practice.next_rung(record)
    goal, way = "You have climbed the whole ladder.", rated_tile()
    if rung < len(ids):
        goal = "Solve each puzzle to open the next. None is rated."
        text = f"{practice.rung_name(rung)}: {library.find(ids[rung]).title}"
        way = puzzle_tile("Climb on" if rung else "Start", text, mode="ladder", puzzle=ids[rung])
    levels = (_level(record, level, rung) for level in range(len(LEVELS)))
    return {
        "title": "The ladder",
        "goal": goal,
        "address": {"mode": "ladder"},
        "blocks": [*tabs, *tile_menus({"Next": [way | {"primary": True}]}), *levels],
        "footer": [quiet_note("The choice of puzzles, and their notes, are model-made.")],
    }


def _level(record: Record, level: int, rung: int) -> Block:
    """The level of the next rung is open, or the first once all are climbed."""
    (name, about), first = LEVELS[level], level * RUNGS
    ids = practice.ladder_ids()[first : first + RUNGS]
    buttons: list[Button] = [
        go_button(f"{at + 1}{' ✓' * record.has_made(id)}", page="puzzles", mode="ladder", puzzle=id)
        | {"enabled": first + at <= rung or record.has_made(id)}
        for at, id in enumerate(ids)
    ]
    return {
        "kind": "fold",
        "label": f"Level {level + 1}: {name} ({sum(map(record.has_made, ids))} of {RUNGS})",
        "open": rung // RUNGS % len(LEVELS) == level,
        "blocks": [paragraph(about), {"kind": "choices", "label": "Puzzles", "buttons": buttons}],
    }
