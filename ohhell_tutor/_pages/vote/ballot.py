"""A learner's side of the class vote."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..._activities.hints_and_advice import named
from ..._engine.cards import Choice
from ..._puzzles.formats.puzzle_links import fitted_link
from ..._room.room import Visitor
from ..._room.vote import Vote
from ..._scene.blocks import Mark, go_button
from ..._scene.clicks import Click, Signal, choice_in
from ..._scene.scene import Scene, Status
from .question import KEY, TITLE, bars, question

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
            choice = choice_in(click)

            def cast(vote: Vote | None) -> Vote | None:
                is_same = vote and vote.puzzle is seen.puzzle
                return vote.casting(self.visitor.token, choice) if vote and is_same else vote

            votes.change(KEY, cast)
        elif click.action not in (Signal.OPEN, Signal.NEWS):
            return self
        return replace(self, vote=votes.get(KEY))

    def scene(self) -> Scene:
        """Describe the page as it should look now."""
        return {**self._screen(), "follows": [self.visitor.room.votes.topic]}

    def _screen(self) -> Scene:
        if not (vote := self.vote):
            text = f"Keep this page open: the next one appears here by itself. {_SECRET}"
            status: Status = {
                "tone": "plain",
                "headline": "There is no question yet.",
                "text": text,
            }
            return {"title": TITLE, "outcome": "playing", "status": status}
        own = vote.ballots.get(self.visitor.token)
        if vote.verdicts is None:
            scene = question(vote, {} if own is None else {own: "chosen"}, live=True)
            return {**scene, "status": _prompt(vote, own)}
        marks: dict[Choice, Mark] = {} if own is None else {own: "bad"}
        scene = question(vote, marks | dict.fromkeys(vote.right, "good"), live=False)
        verdict = vote.verdicts[vote.right[0] if own is None else own]
        scene["status"] = {"tone": "plain", "headline": "The vote is over.", "text": verdict.reason}
        if own is not None:
            scene["outcome"] = "made" if verdict.works else "missed"
            scene["status"]["tone"] = "good" if verdict.works else "bad"
            scene["status"]["headline"] = verdict.headline
        scene["blocks"].insert(0, bars(vote))
        link = fitted_link(vote.puzzle)
        return {**scene, "buttons": [go_button("Play it yourself", page="puzzles", deal=link)]}


def _prompt(vote: Vote, own: Choice | None) -> Status:
    if own is None:
        headline = f"Choose a {'bid' if vote.puzzle.position.is_bidding else 'card'}."
        return {"tone": "plain", "headline": headline, "text": _SECRET}
    text = "You can change it until your teacher reveals the answer."
    return {"tone": "plain", "headline": f"{named([own])} is your answer.", "text": text}
