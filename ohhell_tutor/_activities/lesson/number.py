"""A question whose answer is a number, typed in any of the usual ways."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isclose, isfinite
from typing import Self

from ..._engine.card_text import plain
from ..._engine.errors import OhHellError, placed, quoted
from ..._scene.blocks import typeset
from ..._scene.form import Field, Form
from ..._scene.scene import Click, Outcome, Scene
from .question import marked

_LONGEST = 40
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
_TYPED = re.compile(
    rf"([-+]?) ?(?:(\d+) (?=\d+ ?/))?({_DECIMAL})(?: ?(?:/|in|out of) ?({_DECIMAL}))? ?(%?)"
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([, .])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def parse_quantity(typed: object) -> float:
    """Read a decimal, a fraction or a percentage.

    >>> [parse_quantity(each) for each in ("1/4", "25%", "0,25", "1½", "1 in 4", "1,234.5")]
    [0.25, 0.25, 0.25, 1.5, 0.25, 1234.5]
    """
    if isinstance(typed, float) and isfinite(typed):
        return float(typed)
    # Made plain without that space, 1½ would be 11/2, and 10² would be 102.
    apart = (f" {c}" if unicodedata.category(c) == "No" else c for c in str(typed)[:_LONGEST])
    text = " ".join(plain("".join(apart)).replace("\N{FRACTION SLASH}", "/").lower().split())
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        whole, part = text.replace(",", ""), text.replace(",", ".")
        raise OhHellError(f"{quoted(typed)} can be read in two ways. Type {whole} or {part}.")
    if (grouped := _THOUSANDS.fullmatch(text)) and not re.fullmatch(f"[-+]?{_DECIMAL}", text):
        text = text.replace(grouped[1], "")
    if len(str(typed)) <= _LONGEST and (found := _TYPED.fullmatch(text.replace(",", "."))):
        sign, whole, above, below, percent = found.groups()
        if divisor := Fraction(below or 1):
            size = (int(whole or 0) + Fraction(above) / divisor) / (100 if percent else 1)
            return float(-size if sign == "-" else size)
    raise OhHellError(f"{quoted(typed)} is not a number. Type a decimal, fraction or percentage.")


_BLANK = Form("Your answer", (Field("number", "Your answer", parse=parse_quantity),))


@dataclass(frozen=True, slots=True)
class NumberQuestion:
    """What cannot be read is no answer, and so no miss. Begin with `start`."""

    question: str
    right: float
    tolerance: float
    value: float | None = None
    form: Form = _BLANK

    @classmethod
    def start(cls, question: str, right: object, tolerance: object) -> Self:
        """Check a question as its author typed it."""
        with placed("right"):
            answer = parse_quantity(right)
        with placed("tolerance"):
            if (slack := parse_quantity(tolerance)) < 0:
                raise OhHellError(f"{quoted(tolerance)} is below 0. Give 0 or more.")
        return cls(str(question), answer, slack)

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands. A float's own rounding never costs it."""
        if self.value is None:
            return "playing"
        slack = self.tolerance * (1 + 1e-9)
        return "made" if isclose(self.value, self.right, rel_tol=1e-13, abs_tol=slack) else "missed"

    @property
    def is_done(self) -> bool:
        """Whether the latest answer is right."""
        return self.outcome == "made"

    def after(self, click: Click) -> Self:
        """Take an answer."""
        if click.action != "answer":
            return self
        form = self.form.filled(click)
        try:
            return replace(self, form=form, value=form.values()["number"])
        except OhHellError as error:
            return replace(self, form=form.refusing(error))

    def scene(self) -> Scene:
        """The question. The right number is never sent to the page."""
        ask = self.form.block({"label": "Check", "action": "answer", "primary": not self.is_done})
        scene: Scene = {"title": "", "outcome": self.outcome, "goal": self.question, "ask": [ask]}
        if self.value is not None and not self.form.errors:
            typed = self.form["number"].strip()
            meant = f", which is {self.value:.6g}" * typed.endswith("%")
            scene["status"] = marked(self.outcome, f"You answered {typed}{meant}.")
        return typeset(scene, self.question)
