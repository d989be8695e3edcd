"""The tiles and buttons that lead into the trainer, and the way to share a puzzle."""

from ..._activities.puzzle.recorded_play import RecordedPlay, solved_among
from ..._coach.themes import ALL_THEMES
from ..._progress import review_queue
from ..._progress.daily_puzzle import daily_grade
from ..._progress.grades import Grade
from ..._progress.ladder import climb_of
from ..._progress.practice import OF_BOTH_KINDS, Practice
from ..._progress.rating import ThemeScore
from ..._progress.record import Record
from ..._progress.streak import streak_of
from ..._puzzles import library
from ..._puzzles.puzzle import Puzzle
from ..._scene.blocks import Block, Button, Tile, go_button, tile
from ..._text.words import counted

FROM_TEACHER = "From your teacher"
_TABS = {
    "rated": "Rated",
    "ladder": "Ladder",
    "theme": "Themes",
    "daily": "Daily",
    "streak": "Streak",
    "review": "Review",
}


def puzzle_tile(label: str, text: str, **keys: str) -> Tile:
    """A tile that opens the trainer."""
    return tile(label, text, page="puzzles", **keys)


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
    solved = solved_among(given, record)
    onward = given[0 if all(solved) else solved.index(False)]
    badge = f"{sum(solved)} of {len(given)} solved"
    return puzzle_tile("Your teacher's puzzles", onward.title, badge=badge, puzzle=onward.id)


def theme_tile(key: str, score: ThemeScore | None) -> Tile:
    """The way to practise a theme, with the learner's score in it."""
    badge = f"{score.solved} of {score.tried} solved" if score else ""
    return puzzle_tile(ALL_THEMES[key].name, ALL_THEMES[key].idea, badge=badge, theme=key)


def practice_tiles(record: Record, time: float) -> list[Tile]:
    """The other ways to practise, each with its news."""
    due, best = len(review_queue.due(record, time)), streak_of(record).best
    daily = daily_grade(record, time) if record.goes else Grade.UNTRIED
    news = "Solved" if daily.is_solved else "Solution seen" if daily.is_final else "To do"
    climb = climb_of(record) if record.goes else None
    return [
        puzzle_tile(
            "The ladder",
            "A hundred chosen puzzles that teach the ideas in order.",
            badge=f"{len(climb.solved)} of {len(climb.ids)}" if climb and climb.solved else "",
            mode="ladder",
        ),
        puzzle_tile(
            "Daily puzzle",
            "A new one comes at midnight, UTC."
            if daily.is_final
            else "Today's puzzle, the same for everyone.",
            badge=news if record.goes else "",
            mode="daily",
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
        ),
    ]


def mode_tabs(practice: Practice) -> list[Block]:
    """A compact switch between the ways to practise and, where both exist, the kinds of puzzle."""

    def tab(label: str, mode: str, *, is_hidden: bool) -> Button:
        way = Practice.at({"mode": mode, "kind": library.HIDDEN * is_hidden})
        return go_button(label, page="puzzles", **way.address)

    is_hidden = practice.is_hidden
    modes: list[Button] = [
        {**tab(label, mode, is_hidden=is_hidden), "pressed": mode == practice.mode}
        for mode, label in _TABS.items()
    ]
    blocks: list[Block] = [{"kind": "choices", "label": "Ways to practise", "buttons": modes}]
    if practice.mode in OF_BOTH_KINDS:
        kinds: list[Button] = [
            {**tab(label, practice.mode, is_hidden=hides), "pressed": hides == is_hidden}
            for label, hides in (("Face up", False), ("Hidden", True))
        ]
        blocks.append({"kind": "choices", "label": "The other hands", "buttons": kinds})
    return blocks


def twin_offer(attempting: RecordedPlay) -> list[Block]:
    """After a go at a hidden-hand puzzle, the way to the same hand at a differently bid table."""
    is_over = attempting.puzzle.view and attempting.has_ended
    if not (is_over and (twin := library.twin_of(attempting.puzzle.id))):
        return []
    way = go_button("Try the same hand after other bids", page="puzzles", puzzle=twin)
    return [{"kind": "choices", "label": "This puzzle has a twin", "buttons": [way]}]


def share_link(attempting: RecordedPlay) -> Block:
    """The puzzle's address, with nothing of this learner's mode in it."""
    address = {"page": "puzzles", **attempting.address}
    return {"kind": "link", "label": "Share this puzzle", "address": address}


def analysis_buttons(attempting: RecordedPlay) -> list[Button]:
    """The way to the analysis board, once it can no longer give a first go away."""
    if not attempting.has_ended or attempting.solving.replay:
        return []
    return [go_button("Analyse it", page="board", **attempting.address)]
