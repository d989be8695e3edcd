"""Estimate what each bid or card is worth, from one player's view alone."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from math import sqrt

from .._engine.cached import cached_property
from .._engine.card_pictures import titled_html
from .._engine.cards import Card, Choice, codes
from .._engine.columns import columns
from .._engine.errors import OhHellError, SearchLimitError, quoted
from .._engine.heavy import heavy
from .._engine.notation import parse_number
from .._engine.position import Position, mover
from .._engine.view import View
from .._solver.sure import SureSearch
from .._text.words import in_percent
from .drawings import Drawing, all_drawings, as_text, drawings_html
from .estimate.hand_facts import Holding, settled_by, settled_card
from .estimate.outlook import Outlook
from .reason import Picture, Reason
from .voice import Voice, voice_for
from .wording import hidden_cards, standings, told  # noqa: F401  They register the words.
from .wording.pictures import Grade, label

_PROOF_NODES = 4000
"""Each card may use this, over the square of the hand's size. Long hands seldom have a proof."""
_SHORT, _HOPEFUL = 3, 0.8
"""In a longer hand than this, only a card with such a chance is worth the search."""


@columns(
    "choice",
    "chance",
    "points",
    "tricks",
    "samples",
    "margin",
    "as_good_as_best",
    "wins",
    "wins_margin",
)
@dataclass(frozen=True, kw_only=True)
class Advice:
    """What to expect from one bid or card. It is an estimate, unless its reason says "certain"."""

    choice: Choice
    chance: float
    """The chance of making the bid, from 0 to 1."""
    points: float
    """The points to expect from the round, under the scoring in force."""
    tricks: tuple[float, ...] = field(repr=False)
    """The chance of each round total, from 0 tricks to all of them."""
    samples: int = field(repr=False)
    """How many layouts of equal weight the estimate is worth; 0 when it is exact."""
    margin: float = field(repr=False)
    """Two standard errors of the gap in points to the best choice; 0 when exact."""
    as_good_as_best: bool = field(repr=False)
    """Whether that gap is within the margin. With totals, the chance of the win comes first."""
    _view: View = field(repr=False, compare=False)
    _own: Outlook = field(repr=False, compare=False)
    _ranked: tuple[Outlook, ...] = field(repr=False, compare=False)

    @property
    def wins(self) -> float | None:
        """The chance of finishing the game first, alone or tied. Without totals it is None."""
        return race.wins if (race := self._own.race) else None

    @property
    def wins_margin(self) -> float | None:
        """Two standard errors of the gap in `wins` to the best choice; 0 when none is sampled."""
        own, best = self._own.race, self._ranked[0].race
        return own.margin(best) if own and best else None

    @cached_property
    def table_points(self) -> tuple[float, ...]:
        """By seat, the points that everyone can expect from the round after this choice."""
        from .estimate.standings import endings_of

        weights, scores, _ = endings_of(self._view, self._own)
        return tuple((scores @ weights).round(10).tolist())

    @cached_property
    def reason(self) -> str:
        """Why, in words."""
        return reason_with(self, None)

    @property
    def idea(self) -> str | None:
        """The key of the theme that parts this choice from the best, or the best from the next."""
        return self._why.idea

    @property
    def picture(self) -> Picture:
        """What the table shows beside the reason."""
        return self._why.picture

    @cached_property
    def _why(self) -> Reason:
        from .estimate.rivalry import rivalry_reason

        return rivalry_reason(self._view, self._own, self._ranked)

    def __str__(self) -> str:
        return "\n".join([self.reason, *as_text(drawings_of(self))])

    def _repr_html_(self) -> str:
        return titled_html(label(self.choice), self.reason, drawings_html(drawings_of(self)))


class Ranking(tuple[Advice, ...]):
    """Advice with the best first. It is a plain tuple that can draw itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join([self[0].reason, *as_text(drawings_of(self[0], self))])

    def _repr_html_(self) -> str:
        best, drawn = self[0], drawings_html(drawings_of(self[0], self))
        return best._view._repr_html_() + titled_html(label(best.choice), best.reason, drawn)


def advise(view: View, seed: int = 0) -> tuple[Advice, ...]:
    """Weigh every legal bid or card of the player to move, most points first.

    With totals, a choice that is clearly better for the win comes before them. A card that is
    proved to make the bid comes before one that only did so in every sample, and other ties go
    to what costs the rivals most.
    The same view and seed always give the same advice.

    >>> deal = Position.from_hands(["9S", "4H", "KD", "3C"], turned="2S")
    >>> best = advise(deal.view(0))[0]
    >>> best.choice, round(best.chance, 3)
    (1, 0.724)
    """
    return advice_for(check_turn(view), parse_number(seed, "a seed"))


def advice_for(view: View, seed: int) -> tuple[Advice, ...]:
    """The same, for a view and a seed that need no checking."""
    ranked = heavy(outlooks, view, seed)
    return Ranking(
        Advice(
            choice=each.choice,
            chance=each.chance(view),
            points=each.points,
            tricks=each.tricks,
            samples=each.samples,
            margin=each.margin,
            as_good_as_best=each.is_as_good_as(ranked[0]),
            _view=view,
            _own=each,
            _ranked=tuple(ranked),
        )
        for each in ranked
    )


def is_sure(advice: Advice) -> bool:
    """Whether this is a card that is proved to make the bid, on every layout."""
    return advice._own.is_sure


def cost_of(advice: Advice, best: Advice) -> float:
    """The points given up, noise and all: none if the choice is as good as `best` for the win.

    Both come from one sample, though `best` may have been picked on another. Points that were
    gained at a clear cost to the win earn no credit.
    """
    gap, own, other = best.points - advice.points, advice._own, best._own
    return 0.0 if (own.wins_as_often_as(other) if gap > 0 else other.wins_more_than(own)) else gap


def wins_less(advice: Advice) -> bool:
    """Whether the best choice is clearly better for the win."""
    return advice._ranked[0].wins_more_than(advice._own)


def shown_chance(advice: Advice) -> str:
    """The chance in words. Only a proof earns 0% or 100%."""
    is_proved = is_sure(advice) or settled_by(advice._view, advice.choice) is not None
    return in_percent(advice.chance, is_certain=is_proved)


def grades_of(advice: Iterable[Advice]) -> dict[Choice, Grade]:
    """Each one's bar, and what stands beside it."""
    return {each.choice: _grade(each._view, each._own, each._ranked[0]) for each in advice}


def drawings_of(
    advice: Advice, others: Iterable[Advice] = (), voice: Voice | None = None
) -> list[Drawing]:
    """Its picture, with bars for these `others` too."""
    view, ranked, picture = advice._view, advice._ranked, advice.picture
    shown = {
        advice.choice,
        *(each.choice for each in others),
        *(bar.choice for bar in picture.bars),
    }
    grades = {each.choice: _grade(view, each, ranked[0]) for each in ranked if each.choice in shown}
    return all_drawings(picture, voice or voice_for(view.seat, view.players, None), grades)


def _grade(view: View, own: Outlook, best: Outlook) -> Grade:
    is_good, is_rich = own.is_as_good_as(best), best.points - own.points <= own.margin
    return Grade(
        "best" if own is best else "as good" if is_good else "wins less" if is_rich else "",
        own.is_sure or settled_by(view, own.choice) is not None,
        own.points,
        best.points - own.points,
        own.margin,
        own.bar(view),
    )


def reason_with(advice: Advice, names: Sequence[str] | None) -> str:
    """The reason, told with these names for the seats."""
    view, why = advice._view, advice._why
    return told((*why.why, *why.remedy), voice_for(view.seat, view.players, names))


def outlooks(view: View, seed: int, layouts: int | None = None) -> list[Outlook]:
    """The numbers for each choice, best first. `layouts` asks for more or fewer samples."""
    # Imported here, so that a program which never asks for advice never loads numpy.
    from numpy.random import default_rng

    from .estimate.one_card import exact_outlooks
    from .estimate.rollouts import sampled_outlooks
    from .estimate.standings import ranked_for_the_win

    if view.cards == 1:
        found = exact_outlooks(view)
    else:
        found = sampled_outlooks(view, default_rng(seed_for(view, seed)), layouts)
    found = _with_proofs(view, found)
    found.sort(key=lambda each: (-each.points, not each.is_sure, round(each.rival_points, 9)))
    return ranked_for_the_win(view, found) if view.totals else found


def seed_for(view: View, seed: int) -> int:
    """Mix the view into a seed, so that one unlucky draw does not recur at every turn."""
    facts = f"{seed:x} {view.seat} {codes(view.hand)} {view.bids} {len(view.plays)}"
    return int.from_bytes(sha256(facts.encode()).digest()[:8])


def check_view(view: View) -> View:
    """Insist on what one player sees."""
    if isinstance(view, Position):
        raise OhHellError(
            "A Position shows every hand, and the coach and the bots may see only one. "
            f"Give them the view of the player to move: position.view({view.to_move or 0})."
        )
    if not isinstance(view, View):
        raise OhHellError(
            f"The coach and the bots need a View, from position.view(seat), not {quoted(view)}."
        )
    return view


def check_turn(view: View) -> View:
    """Insist on the view of the player whose turn it is."""
    if mover(check_view(view)) != view.seat:
        raise OhHellError(
            f"This is the view of seat {view.seat}, but it is the turn of seat {view.to_move}. "
            f"Use position.view({view.to_move})."
        )
    return view


def _with_proofs(view: View, outlooks: list[Outlook]) -> list[Outlook]:
    """Give each sure card its true figures, and measure the other cards against them."""
    holding = Holding.of(view)
    is_short = len(view.hand) <= _SHORT
    hopeful = (each.choice for each in outlooks if is_short or each.chance(view) >= _HOPEFUL)
    sure = [card for card in hopeful if isinstance(card, Card) and _is_proved_sure(holding, card)]
    if not sure:
        return outlooks
    bid = view.bids[view.seat]
    scores = [view.rules.score(bid, won, view.cards) for won in range(view.cards + 1)]
    # The samples may have missed the bid, since a simulated player can go wrong later.
    made = tuple(float(won == bid) for won in range(view.cards + 1))
    return [
        each._replace(tricks=made, points=float(scores[bid]), margin=0.0, is_sure=True)
        if each.choice in sure
        else each._replace(margin=_own_margin(each, scores))
        for each in outlooks
    ]


def _is_proved_sure(holding: Holding, card: Card) -> bool:
    if (settled := settled_card(holding, card)) is not None:
        return settled
    with suppress(SearchLimitError):
        return SureSearch(holding.view, _PROOF_NODES // len(holding.view.hand) ** 2).is_sure(card)
    return False


def _own_margin(outlook: Outlook, scores: list[float]) -> float:
    """A sure card's score does not vary, so all the noise in a gap is the other card's."""
    pairs = zip(scores, outlook.tricks, strict=True)
    variance = sum(chance * (score - outlook.points) ** 2 for score, chance in pairs)
    return round(2 * sqrt(variance / outlook.samples), 10) if outlook.samples else 0.0
