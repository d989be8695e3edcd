"""Let the learner guess before being told: by a question and its reason, or by sliders and odds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Real
from typing import Self

from ..._coach.advice import advise
from ..._engine.cards import DECK
from ..._engine.errors import OhHellError, quoted
from ..._engine.position import Position
from ..._engine.view import View
from ..._scene.blocks import Block, Button, Cell, choices, typeset
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Outcome, Scene, Status, TableScene, Tone
from ..._scene.table import Seating
from ..._text.words import in_percent, listed, seat_names
from ..hints_and_advice import advice_panel
from ..puzzle.judges import movers_view

_MARKS: dict[Outcome, tuple[Tone, str]] = {
    "playing": ("plain", "Not done yet."),
    "missed": ("bad", "Not quite."),
    "made": ("good", "Right."),
}
MOST_VALUES = 200
_ROUNDING = 1e-9
_PRINTED = {card.code: str(card) for card in DECK}

Chances = tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Quiz:
    """A multiple-choice question, perhaps about a table."""

    question: str
    answers: tuple[tuple[str, str], ...]
    """Each answer, with what to tell a learner who picks it."""
    right: frozenset[str]
    shown: Position | View | None = None
    picked: tuple[int, ...] = ()
    exhibits: tuple[Block, ...] = ()
    """Shown between the question and its answers."""
    table: TableScene | None = None
    """Shown until the learner answers, in place of a table that would give the answer away."""

    @classmethod
    def start(
        cls,
        question: str,
        answers: Mapping[str, str],
        right: str | Iterable[str],
        shown: Position | View | None = None,
    ) -> Self:
        """Check a question as its author typed it."""
        if not isinstance(answers, Mapping) or len(answers) < 2:
            raise OhHellError('Give two or more answers, like {"Yes": "why", "No": "why not"}.')
        offered = {str(answer): str(reason) for answer, reason in answers.items()}
        several = isinstance(right, Iterable) and not isinstance(right, str)
        accepted = frozenset(map(str, right)) if several else frozenset([str(right)])
        if not accepted or not accepted <= offered.keys():
            raise OhHellError(
                f"The right answer, {quoted(right)}, must be one of those offered: "
                f"{listed(map(quoted, offered), 'or')}."
            )
        if shown is not None and not isinstance(shown, Position | View):
            raise OhHellError(
                f"The table must be a position or a view, not {quoted(shown)}. "
                "Make one with Position.from_hands or View.from_hand."
            )
        return cls(str(question), tuple(offered.items()), accepted, shown)

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""
        if not self.picked:
            return "playing"
        return "made" if self.answers[self.picked[-1]][0] in self.right else "missed"

    @property
    def is_done(self) -> bool:
        """Whether the latest answer is right."""
        return self.outcome == "made"

    def after(self, click: Click) -> Self:
        """Take an answer. The learner may go on to read the reason behind any other."""
        if click.action == "answer" and click.value in range(len(self.answers)):
            return replace(self, picked=(*self.picked, int(click.value)))
        return self

    def scene(self) -> Scene:
        """The question. No reason is sent to the page before its answer is picked."""
        buttons: list[Button] = []
        for place, (answer, _) in enumerate(self.answers):
            buttons.append(typeset(Button(label=answer, action="answer", value=place), answer))
            if place in self.picked:
                buttons[-1]["mark"] = "good" if answer in self.right else "bad"
        scene: Scene = {"title": "", "outcome": self.outcome, "goal": self.question}
        scene["ask"] = [*self.exhibits, *choices("Your answer", *buttons)]
        if self.table and not self.picked:
            scene["table"] = self.table
        elif shown := self.shown:
            seat = shown.seat if isinstance(shown, View) else shown.to_move or 0
            seating = Seating(seat_names(shown.players, seat), seat)
            scene["table"] = seating.table(shown, linger=shown.is_over)
        if self.picked:
            scene["status"] = marked(self.outcome, self.answers[self.picked[-1]][1])
        return typeset(scene, self.question)


def marked(outcome: Outcome, reason: str) -> Status:
    """What a learner is told of an answer."""
    tone, headline = _MARKS[outcome]
    return typeset(Status(tone=tone, headline=headline, text=reason), reason)


@dataclass(frozen=True, slots=True)
class OddsExplorer:
    """An author's function, at one setting of its sliders. Begin with `OddsExplorer.start`."""

    function: Callable[..., object]
    title: str
    sliders: Form
    """A field for each keyword of the function."""
    found: View | Chances
    """What the function last gave."""
    figures: tuple[Block, ...] = ()
    """Empty until the learner asks, so that they can guess first and the lesson opens quickly."""
    fault: str = ""

    @classmethod
    def start(
        cls, function: Callable[..., object], title: str, sliders: Mapping[str, object]
    ) -> Self:
        """Check the sliders, and try the function on the first value of each."""
        if not callable(function):
            raise OhHellError(
                f"{quoted(function)} is not a function. Give the function's name, with no brackets."
            )
        if not sliders:
            raise OhHellError("Give at least one slider, like players=range(3, 8).")
        form = Form("Sliders", tuple(_slider(name, values) for name, values in sliders.items()))
        return cls(function, str(title), form, _call(function, form))

    def after(self, click: Click) -> Self:
        """Work out the odds where the sliders now stand."""
        if click.action != "slide":
            return self
        sliders = self.sliders.filled(click)
        if sliders == self.sliders and self.figures:
            return self
        try:
            found = _call(self.function, sliders)
        except OhHellError as error:
            return replace(self, sliders=sliders, figures=(), fault=str(error))
        return replace(self, sliders=sliders, found=found, figures=_figures(found), fault="")

    def scene(self) -> Scene:
        """The sliders, the table if there is one, and the odds once asked for."""
        is_answered = bool(self.figures or self.fault)
        show: Button = {"label": "Show the odds", "action": "slide", "primary": True}
        scene: Scene = {
            "title": "",
            "answered": is_answered,
            "goal": self.title,
            "ask": [self.sliders.block(*([] if is_answered else [show]), on_change="slide")],
            "blocks": list(self.figures),
        }
        if isinstance(view := self.found, View) and not self.fault:
            scene["table"] = Seating(seat_names(view.players, view.seat), view.seat).table(view)
        if self.fault:
            headline = "There are no odds for this setting."
            scene["status"] = {"tone": "hint", "headline": headline, "text": self.fault}
        return typeset(scene, self.title)


def _slider(name: str, given: object) -> Field:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise OhHellError(
            f"The slider {quoted(name)} needs a list of values, not {quoted(given)}. "
            'Give a range or a list, like range(3, 8) or ["2H", "AH"].'
        )
    keys = tuple(islice(given, MOST_VALUES + 1))
    if not 0 < len(keys) <= MOST_VALUES:
        raise OhHellError(
            f"The slider {quoted(name)} has {'too many' if keys else 'no'} values. "
            f"Give from 1 to {MOST_VALUES}."
        )
    values = tuple(given.values()) if isinstance(given, Mapping) else keys
    options = {str(place): _label(key) for place, key in enumerate(keys)}
    label = name[:1].upper() + name[1:].replace("_", " ")
    return Field(name, label, "0", lambda at: values[int(at)], "slider", options)


def _label(value: object) -> str:
    """Print a slider's value, with card codes as cards.

    >>> _label("TH 2S"), _label(0.1 + 0.2), _label("No trump")
    ('10♥ 2♠', '0.3', 'No trump')
    """
    words = (f"{value:g}" if isinstance(value, float) else str(value)).split()
    are_cards = all(word in _PRINTED for word in words)
    return " ".join(_PRINTED[word] if are_cards else word for word in words)


def _call(function: Callable[..., object], sliders: Form) -> View | Chances:
    values = sliders.values()
    try:
        return _read(function(**values))
    except Exception as error:
        setting = ", ".join(f"{name}={quoted(value)}" for name, value in values.items())
        kind = "" if isinstance(error, OhHellError) else f"{type(error).__name__}: "
        raise OhHellError(f"The function failed with {setting}. {kind}{error}") from error


def _read(result: object) -> View | Chances:
    if isinstance(result, Position | View):
        return movers_view(result)
    if not isinstance(result, Mapping) or not result:
        raise OhHellError(
            f"It gave {quoted(result)}. It must return a position, a view, or chances by label, "
            'like {"Wins": 0.4}.'
        )
    for label, chance in result.items():
        if not isinstance(chance, Real) or not -_ROUNDING <= float(chance) <= 1 + _ROUNDING:
            raise OhHellError(
                f"It gave {quoted(chance)} for {quoted(label)}. A chance is a number from 0 to 1."
            )
    return tuple((_label(label), float(chance)) for label, chance in result.items())


def _figures(found: View | Chances) -> tuple[Block, ...]:
    if isinstance(found, View):
        names = seat_names(found.players, found.seat)
        return tuple(advice_panel(found, advise(found), names, is_open=found.cards > 1))
    rows: list[list[Cell]] = [
        [{"text": label}, {"text": _percent(chance), "bar": chance}] for label, chance in found
    ]
    return ({"kind": "grid", "label": "The chances", "head": [], "rows": rows},)


def _percent(chance: float) -> str:
    return in_percent(chance, is_certain=not _ROUNDING < chance < 1 - _ROUNDING)
