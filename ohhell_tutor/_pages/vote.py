"""The class vote: each learner's ballot, and the teacher's projector, which names nobody."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlsplit

from .._activities.hints_and_advice import named
from .._activities.puzzle.judges import odds_blocks, status_of
from .._activities.puzzle.table import DecisionTable, Frame, question
from .._classroom.assignments import USUAL_LEVEL, pick_puzzles
from .._classroom.marks import reports_of
from .._classroom.results import Pile
from .._coach.themes import ALL_THEMES
from .._coach.wording.pictures import label
from .._engine.cards import Choice
from .._engine.errors import OhHellError
from .._engine.notation import one_of
from .._puzzles import library
from .._puzzles.formats.puzzle_links import fitted_link, from_link
from .._puzzles.puzzle import Puzzle, bare
from .._puzzles.reader import read_puzzles
from .._room.room import PRESENT, Visitor
from .._room.vote import Vote
from .._scene.activity import Next, as_step, passed
from .._scene.blocks import Block, Button, Cell, Grid, Mark, Tile, go_button, quiet_note, tile_menus
from .._scene.form import Field, Form
from .._scene.scene import Click, Scene, Signal, Status, choice_in, click_on
from .._text.words import counted
from .room_menus import invitation

_OTHER_WAYS = "A puzzle's own page and the analysis board each have a “Put it to a vote” button."
_MOST_OFFERED = 24
_THEMES = {"": "Any, face up", library.HIDDEN: "Any, with hidden hands"}
_THEMES |= {key: theme.name for key, theme in ALL_THEMES.items()}
_LEVEL = Field("level", "Level", USUAL_LEVEL, options={key: key.title() for key in library.LEVELS})
_LIBRARY = Form("From the library", (Field("theme", "Theme", options=_THEMES), _LEVEL))
_PASTED = Field("text", "Or paste a deal, a puzzle's link or a puzzle file", type="lines")
_OWN = Form("Your own", (_PASTED,))
_KEY = "class"
"""A room has one vote at a time."""
_TITLE = "Class vote"
_SECRET = "Your teacher sees how many have answered, and never who chose what."


@dataclass(frozen=True, slots=True)
class Ballot:
    """The vote as it stood at the last click or news."""

    visitor: Visitor
    vote: Vote | None = None

    def after(self, click: Click) -> Ballot:
        """Choose, or choose again. A choice counts only for the question that was on show."""
        votes, seen = self.visitor.room.votes, self.vote
        if seen and click.action in ("bid", "play"):
            token, choice = self.visitor.token, choice_in(click)
            votes.change(_KEY, lambda now: now and now.casting(seen.number, token, choice))
        elif click.action not in (Signal.OPEN, Signal.NEWS):
            return self
        return replace(self, vote=votes.get(_KEY))

    def scene(self) -> Scene:
        return {**self._screen(), "follows": [self.visitor.room.votes.topic]}

    def _screen(self) -> Scene:
        if not (vote := self.vote):
            text = f"Keep this page open: the next one appears here by itself. {_SECRET}"
            status = Status(tone="plain", headline="There is no question yet.", text=text)
            return {"title": _TITLE, "status": status}
        own, frame = vote.ballots.get(self.visitor.token), Frame(_heading(vote))
        if vote.verdicts is None:
            scene = question(vote.puzzle, {} if own is None else {own: "chosen"}, frame, live=True)
            return {**scene, "status": _prompt(vote, own)}
        marks: dict[Choice, Mark] = {} if own is None else {own: "bad"}
        marks |= dict.fromkeys(vote.right, "good")
        again = go_button("Play it yourself", page="puzzles", deal=fitted_link(vote.puzzle))
        verdict = vote.verdicts[vote.right[0] if own is None else own]
        blocks = [*odds_blocks(vote.puzzle, verdict, own), _bars(vote)]
        frame = frame._replace(buttons=[{**again, "primary": True}], standing=blocks)
        scene = question(vote.puzzle, marks, frame, live=False, picture=verdict.picture)
        if own is None:
            text = verdict.reason
            scene["status"] = {"tone": "plain", "headline": "The vote is over.", "text": text}
            return scene
        scene["outcome"] = "made" if verdict.works else "missed"
        return {**scene, "status": status_of(verdict)}


def _prompt(vote: Vote, own: Choice | None) -> Status:
    if own is None:
        headline = f"Choose a {'bid' if vote.puzzle.position.is_bidding else 'card'}."
        return {"tone": "plain", "headline": headline, "text": _SECRET}
    text = "You can change it until your teacher reveals the answer."
    return {"tone": "plain", "headline": f"{named([own])} is your answer.", "text": text}


class Offer(NamedTuple):
    """A question that is one press away."""

    label: str
    text: str
    puzzle: Puzzle


@dataclass(frozen=True, slots=True)
class Projector:
    """The picker, the open question, or its answer."""

    visitor: Visitor
    given: Sequence[Puzzle]
    """The puzzles that the room was started with, or that were last pasted."""
    mistakes: Sequence[Offer] = ()
    choosing: Form = _LIBRARY
    pasting: Form = _OWN
    vote: Vote | None = None
    table: DecisionTable | None = None
    """The play, once the answer is revealed."""
    shown: int | None = None
    """The row of the bars whose choice is on the table."""

    def after(self, click: Click) -> Next[Projector]:
        room, vote = self.visitor.room, self.vote
        match click.action:
            case Signal.OPEN if puzzle := self._named_in(click.value):
                return self._asking(puzzle)
            case Signal.NEWS:
                return self._caught_up()
            case Signal.OPEN | "vote/next":
                if click.action == "vote/next":
                    room.votes.remove(_KEY)
                return replace(self, mistakes=_commonest(room.results.pile()))._caught_up()
            case "vote/reveal" if vote and vote.is_open:
                room.votes.change(_KEY, lambda now: now and now.revealed())
                return self._caught_up()
            case "vote/show" if vote and self.table and click.value in range(len(vote.counts)):
                made = click_on(list(vote.counts)[row := int(click.value)])
                page = replace(self, table=DecisionTable.at(vote.puzzle), shown=row)
                return passed(page, "table", made)
        if self.table:
            step = passed(self, "table", click)
            return step if step.state is self else step.then(lambda page: replace(page, shown=None))
        return self if vote else self._after_picker(click)

    def scene(self) -> Scene:
        votes = self.visitor.room.votes.topic
        return {**self._screen(), "follows": [f"{votes}/{_KEY}", f"{PRESENT}/{votes}"]}

    def _screen(self) -> Scene:
        room, vote = self.visitor.room, self.vote
        present = room.present(room.votes.topic)
        code = _join_code(room.link)
        link = invitation(self.visitor, "The link to the vote", page="vote")
        if vote is None:
            return {
                "title": _TITLE,
                "goal": f"Choose a question. Waiting for it: {counted(len(present), 'device')}.",
                "blocks": [code, *self._picker(), quiet_note(_OTHER_WAYS), *link],
            }
        onward: Button = {"label": "Another question", "action": "vote/next"}
        if self.table:
            bars: Block = {**_bars(vote, "vote/show", self.shown), "large": True}
            scene = self.table.scene(Frame(_heading(vote), [onward]))
            return {**scene, "ask": [bars], "blocks": [code, *scene["blocks"]]}
        count = f"{len(vote.ballots)} of {len(present | vote.ballots.keys())}"
        figures: Block = {
            "kind": "figures",
            "label": "So far",
            "figures": [{"label": "Answered", "text": count}],
        }
        reveal: Button = {"label": "Reveal the answer", "action": "vote/reveal", "primary": True}
        buttons: list[Button] = [reveal, {**onward, "label": "Drop this question"}]
        # The QR code must fit on the screen.
        frame = Frame(_heading(vote), buttons, blocks=[code, *reversed(link)])
        return {**question(vote.puzzle, {}, frame, live=False), "ask": [figures]}

    @property
    def _offers(self) -> list[Offer]:
        numbered = enumerate(self.given[:_MOST_OFFERED], start=1)
        given = (Offer(f"Puzzle {number}", bare(each).title, each) for number, each in numbered)
        return [*self.mistakes, *given]

    def _picker(self) -> Iterator[Block]:
        """The ways to a question."""
        ask: Button = {"label": "Ask a library puzzle", "action": "vote/pick", "primary": True}
        yield self.choosing.block(ask)
        tiles: list[Tile] = [
            {"label": offer.label, "text": offer.text, "action": "vote/offer", "value": number}
            for number, offer in enumerate(self._offers)
        ]
        mistakes, given = tiles[: len(self.mistakes)], tiles[len(self.mistakes) :]
        yield from tile_menus({"The commonest mistakes": mistakes, "Your puzzles": given})
        yield self.pasting.block({"label": "Ask this", "action": "vote/paste"})

    def _after_picker(self, click: Click) -> Projector:
        match click.action:
            case "vote/offer" if click.value in range(len(self._offers)):
                return self._asking(self._offers[int(click.value)].puzzle)
            case "vote/pick":
                page = replace(self, choosing=self.choosing.filled(click))
                return page._asking(_picked(page.choosing, click.seed))
            case "vote/paste":
                page = replace(self, pasting=self.pasting.filled(click))
                try:
                    found = read_puzzles(page.pasting["text"], "The text")
                except OhHellError as error:
                    return replace(self, pasting=page.pasting.refusing(error))
                return replace(page, given=found) if found[1:] else page._asking(found[0])
        return self

    def _named_in(self, address: Mapping[str, str]) -> Puzzle | None:
        if "deal" in address:
            return from_link(address["deal"])
        if "puzzle" not in address:
            return None
        given = (each for each in self.given if each.id == address["puzzle"])
        return next(given, None) or library.find(address["puzzle"])

    def _asking(self, puzzle: Puzzle) -> Projector:
        room = self.visitor.room
        vote = Vote.on(puzzle, room.questions_asked + 1)
        room.questions_asked = vote.number
        room.votes.change(_KEY, lambda _: vote)
        return self._caught_up()

    def _caught_up(self) -> Projector:
        vote = self.visitor.room.votes.get(_KEY)
        if vote is self.vote:
            return self
        page = replace(self, vote=vote, table=None, shown=None)
        if vote is None or vote.is_open:
            return page
        solved = as_step(DecisionTable.at(vote.puzzle).after(Click("solution")))
        return replace(page, table=solved.state)


def _join_code(link: str) -> Block:
    """The room's link in two parts, for those who must type it."""
    parts = urlsplit(link)
    rows = (("Go to", parts.netloc), ("Code", parts.path.strip("/")))
    return {
        "kind": "grid",
        "label": "Join, then press Vote",
        "head": [],
        "rows": [[{"text": text} for text in row] for row in rows],
        "large": True,
    }


def _commonest(pile: Pile) -> list[Offer]:
    """Offer each puzzle's commonest mistake, without saying which choice it was."""
    found = [
        (tally.commonest.learners, f"{report.title}, puzzle {number}", tally.stumbling_point)
        for report in reports_of(pile)[0]
        for number, tally in enumerate(report.tallies, start=1)
        if tally.commonest
    ]
    return [
        Offer(label, f"{counted(learners, 'learner')} went wrong here.", puzzle)
        for learners, label, puzzle in sorted(found, key=lambda each: -each[0])[:_MOST_OFFERED]
    ]


def _picked(form: Form, seed: int) -> Puzzle:
    theme, level = form["theme"], one_of(form["level"], library.LEVELS, "a level")
    if not (found := pick_puzzles([theme] if theme else [], level, 1, seed)):
        raise OhHellError("The library has no puzzle on that theme at that level. Try another.")
    return found[0]


def _heading(vote: Vote) -> str:
    return f"{_TITLE}, question {vote.number}"


def _bars(vote: Vote, action: str = "", shown: int | None = None) -> Grid:
    """How the class chose. With an action, each row but the one `shown` sends its number."""
    rows = []
    for number, (choice, count) in enumerate(vote.counts.items()):
        name: Cell = {"text": label(choice), "mark": "good" if choice in vote.right else "bad"}
        if action and number != shown:
            name |= {"action": action, "value": number}
        if count or choice in vote.right:
            rows.append([name, Cell(text=str(count), bar=count / (len(vote.ballots) or 1))])
    head = ["Choice", "Votes"]
    return {"kind": "grid", "label": "How the class chose", "head": head, "rows": rows}
