"""Choose one bid or card with the other hands hidden, and hear what the coach makes of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..._coach.advice import Advice, advise, check_turn
from ..._coach.estimate.outlook import TRIVIAL
from ..._engine.cards import Card
from ..._engine.errors import OhHellError, placed, quoted
from ..._engine.notation import parse_card, parse_number
from ..._engine.position import Position, mover
from ..._engine.view import View
from ..._scene.blocks import Block, Mark, paragraph
from ..._scene.clicks import Click, choice_in
from ..._scene.scene import Outcome, Scene, Status
from ..._scene.table import Seating
from ..._text.words import in_points, listed, seat_names
from ..game import commentary, panels
from ..hints_and_advice import advice_blocks, also_good, named


def movers_view(position: object) -> View:
    """What the player to move can see."""
    if isinstance(position, Position):
        return position.view(mover(position))
    if isinstance(position, View):
        return check_turn(position)
    raise OhHellError(
        f"{quoted(position)} is not a position or a view. "
        "Make one with Position.from_hands or View.from_hand."
    )


@dataclass(frozen=True, slots=True)
class HiddenChoice:
    """One decision, graded by `advise`. Begin with `HiddenChoice.start`."""

    view: View
    question: str = ""
    afterword: str = ""
    feedback: Mapping[Card | int, str] = field(default_factory=dict)
    """The author's words on some of the choices."""
    advice: tuple[Advice, ...] = ()
    """Best first. It is worked out at the first choice."""
    chosen: Advice | None = None

    @classmethod
    def start(
        cls,
        position: Position | View,
        question: str = "",
        afterword: str = "",
        feedback: object = None,
    ) -> HiddenChoice:
        """Sit down in the mover's seat."""
        view = movers_view(position)
        with placed("feedback"):
            remarks = _read_feedback({} if feedback is None else feedback, view)
        return cls(view, str(question), str(afterword), remarks)

    @property
    def outcome(self) -> Outcome:
        """How the latest choice stands."""
        if self.chosen is None:
            return "playing"
        return "made" if self.chosen.as_good_as_best else "missed"

    @property
    def is_done(self) -> bool:
        """Whether the latest choice is as good as any."""
        return self.outcome == "made"

    def after(self, click: Click) -> HiddenChoice:
        """Take a bid or a card. One that is not on offer changes nothing."""
        view = self.view
        if click.action != ("bid" if view.is_bidding else "play"):
            return self
        choice = choice_in(click)
        if choice not in (*view.legal_bids, *view.legal_cards):
            return self
        advice = self.advice or advise(view)
        chosen = next(each for each in advice if each.choice == choice)
        return replace(self, advice=advice, chosen=chosen)

    def scene(self) -> Scene:
        """The table from the mover's seat. No figure is sent before they have chosen."""
        view, chosen = self.view, self.chosen
        names = seat_names(view.players, view.seat)
        marks: dict[Card | int, Mark] = {}
        blocks: list[Block] = []
        if chosen:
            marks[chosen.choice] = "bad"
            marks |= {each.choice: "good" for each in self.advice if each.as_good_as_best}
            if remark := self.feedback.get(chosen.choice):
                blocks.append(paragraph(remark, named([chosen.choice])))
            if self.afterword:
                blocks.append(paragraph(self.afterword, "The idea"))
            blocks += figures(view, self.advice, chosen.choice)
        blocks += panels.tricks_so_far(view, names)
        seating = Seating(names, view.seat, (view.seat,))
        return {
            "title": "",
            "outcome": self.outcome,
            "goal": self.question or commentary.goal(view),
            "table": seating.table(view, live=True, marks=marks),
            "status": self._verdict(chosen) if chosen else commentary.prompt(view, names),
            "blocks": blocks,
        }

    def _verdict(self, chosen: Advice) -> Status:
        view, best = self.view, self.advice[0]
        reason = chosen.reason
        if chosen.as_good_as_best:
            also, name = also_good(self.advice, chosen), named([chosen.choice])
            headline = f"{name} is {'a good' if also else 'the best'} choice."
            if reason.startswith(f"{name} "):
                reason = f"It{reason.removeprefix(name)}"
            return {"tone": "good", "headline": headline, "text": reason + also}
        start = "Close, but the" if best.points - chosen.points < TRIVIAL else "The"
        yours, most = in_points(chosen.points), in_points(best.points)
        cost = "a shade less" if yours == most else f"{yours} points, against the coach's {most}"
        action = f"bid {best.choice}" if view.is_bidding else f"play the {best.choice}"
        text = f"{reason} Your choice averages {cost}. Now try the coach's, to see why."
        return {"tone": "bad", "headline": f"{start} coach would {action}.", "text": text}


def _read_feedback(typed: object, view: View) -> dict[Card | int, str]:
    if not isinstance(typed, Mapping):
        raise OhHellError(
            f'Map each choice to its text, like {{"KS": "Too high."}}, not {quoted(typed)}.'
        )
    legal: tuple[Card | int, ...] = view.legal_bids or view.legal_cards
    remarks: dict[Card | int, str] = {}
    for key, text in typed.items():
        choice = parse_number(key, "a bid") if view.is_bidding else parse_card(key)
        if choice not in legal:
            raise OhHellError(f"{quoted(key)} cannot be chosen here. Use {listed(legal, 'or')}.")
        remarks[choice] = str(text)
    return remarks


def figures(
    view: View, advice: tuple[Advice, ...], chosen: Card | int | None = None
) -> list[Block]:
    """Each choice's chance and points, then the chart, which a verdict leaves folded away."""
    names = seat_names(view.players, view.seat)
    grid, chart, *_, basis = advice_blocks(view, advice, names, chosen)
    is_open = chosen is None and view.cards > 1
    more: Block = {
        "kind": "fold",
        "label": "Tricks to expect",
        "blocks": [chart, basis],
        "open": is_open,
    }
    return [grid, more]
