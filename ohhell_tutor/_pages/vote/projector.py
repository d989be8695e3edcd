"""The teacher's side of the class vote. It goes on the projector, so it names nobody."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from ..._activities.puzzle.solving import Solving, at_rest, start_solving
from ..._puzzles import library
from ..._puzzles.formats.puzzle_links import from_link
from ..._puzzles.puzzle import Puzzle
from ..._room.room import PRESENT, Visitor
from ..._room.vote import Vote
from ..._scene.blocks import Block, Button, quiet_note
from ..._scene.clicks import Click, Signal, click_on
from ..._scene.scene import Scene
from ..._text.words import counted
from ..room_menus import invitation
from .question import KEY, TITLE, bars, question
from .question_picker import QuestionPicker

_OTHER_WAYS = "A puzzle's own page and the analysis board each have a “Put it to a vote” button."


@dataclass(frozen=True, slots=True)
class Projector:
    """The picker, the open question, or its answer."""

    visitor: Visitor
    picker: QuestionPicker
    vote: Vote | None = None
    solving: Solving | None = None
    """The play, once the answer is revealed."""
    shown: int | None = None
    """The row of the bars whose choice is on the table."""

    def after(self, click: Click) -> Projector:
        """The next state. A click that makes no sense now gives back this same state."""
        room, vote = self.visitor.room, self.vote
        match click.action:
            case Signal.OPEN if puzzle := self._named_in(click.value):
                return self._asking(puzzle)
            case Signal.NEWS:
                return self._caught_up()
            case Signal.OPEN | "vote/next":
                if click.action == "vote/next":
                    room.votes.remove(KEY)
                picker = self.picker.with_mistakes(room.results.pile())
                return replace(self, picker=picker)._caught_up()
            case "vote/reveal" if vote and vote.is_open:
                room.votes.change(KEY, lambda now: now and now.revealed())
                return self._caught_up()
            case "vote/show" if vote and self.solving and click.value in range(len(vote.counts)):
                made = click_on(list(vote.counts)[row := int(click.value)])
                return replace(self, solving=start_solving(vote.puzzle).after(made), shown=row)
        if self.solving:
            solving = self.solving.after(click)
            return self if solving is self.solving else replace(self, solving=solving, shown=None)
        if vote:
            return self
        picker, puzzle = self.picker.after(click)
        page = self if picker is self.picker else replace(self, picker=picker)
        return page._asking(puzzle) if puzzle else page

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        votes = self.visitor.room.votes.topic
        return {**self._screen(), "follows": [f"{votes}/{KEY}", f"{PRESENT}/{votes}"]}

    def _screen(self) -> Scene:
        room, vote = self.visitor.room, self.vote
        present = room.present(room.votes.topic)
        code = _join_code(room.link)
        link = invitation(self.visitor, "The link to the vote", page="vote")
        if vote is None:
            return {
                "title": TITLE,
                "outcome": "playing",
                "goal": f"Choose a question. Waiting for it: {counted(len(present), 'device')}.",
                "blocks": [code, *self.picker.blocks(), quiet_note(_OTHER_WAYS), *link],
            }
        onward: Button = {"label": "Another question", "action": "vote/next"}
        if self.solving:
            scene = self.solving.scene()
            scene["subtitle"] = f"{TITLE}, question {vote.number}"
            scene["ask"] = [{**bars(vote, "vote/show", self.shown), "large": True}]
            scene["blocks"] = [code, *scene.get("blocks", [])]
            # The puzzle's own link is no way into the room.
            scene["footer"] = [each for each in scene.get("footer", []) if each["kind"] != "link"]
            return {**scene, "buttons": [*scene["buttons"], onward]}
        count = f"{len(vote.ballots)} of {len(present | vote.ballots.keys())}"
        figures: Block = {
            "kind": "figures",
            "label": "So far",
            "figures": [{"label": "Answered", "text": count}],
        }
        reveal: Button = {"label": "Reveal the answer", "action": "vote/reveal", "primary": True}
        scene = question(vote, {}, live=False)
        scene["blocks"] += [code, *reversed(link)]  # The QR code must fit on the screen.
        return {
            **scene,
            "ask": [figures],
            "buttons": [reveal, {**onward, "label": "Drop this question"}],
        }

    def _named_in(self, address: Mapping[str, str]) -> Puzzle | None:
        if "deal" in address:
            return from_link(address["deal"])
        if "puzzle" not in address:
            return None
        given = (each for each in self.picker.given if each.id == address["puzzle"])
        return next(given, None) or library.find(address["puzzle"])

    def _asking(self, puzzle: Puzzle) -> Projector:
        room = self.visitor.room
        vote = Vote.on(puzzle, room.questions_asked + 1)
        room.questions_asked = vote.number
        room.votes.change(KEY, lambda _: vote)
        return self._caught_up()

    def _caught_up(self) -> Projector:
        vote = self.visitor.room.votes.get(KEY)
        if vote is self.vote:
            return replace(self, solving=at_rest(self.solving)) if self.solving else self
        page = Projector(self.visitor, self.picker, vote)
        if vote is None or vote.is_open:
            return page
        return replace(page, solving=at_rest(start_solving(vote.puzzle).after(Click("solution"))))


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
