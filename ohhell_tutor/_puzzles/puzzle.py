"""A position with a question attached."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from .._coach.estimate.motives import Motive
from .._coach.estimate.outlook import Contrast
from .._coach.reason import Bar
from .._engine.card_pictures import titled_html
from .._engine.cards import Choice, codes
from .._engine.columns import columns
from .._engine.errors import OhHellError, quoted
from .._engine.notation import check_names
from .._engine.position import Position, check_seat, mover, position_html, round_text
from .._engine.rules import changed_options
from .._engine.view import View
from .._solver.aims import Aim, good_cards
from .._solver.answers import forcible_bids
from .._text.words import counted, is_you, name_key, one_line, printable, seat_names, tidy_note
from .index import is_offered

CERTAIN = 100
CLEARLY_WORSE = 10
"""A choice is wrong when it makes the bid in this many fewer deals of 100 than the best."""


class ChoiceOdds(NamedTuple):
    """One legal bid or card."""

    choice: Choice
    makes: int
    """In 100 deals. Only a sure card has all of them. With motives, these are the deals in which
    it wins the game or, without totals, spoils the rival's bid."""
    contrast: Contrast | None = None
    """What sets a wrong choice apart from the best. The most tempting comes first."""
    over: int | None = None
    """The deals in 100 in which it ends over the bid, where that is known."""
    motive: Motive | None = None
    """In place of a contrast, where the learner does not play for their own bid."""

    @property
    def bar(self) -> Bar:
        """Where it is not known how the choice misses, only the chance of making it is drawn."""
        short = 0 if self.over is None else CERTAIN - self.makes - self.over
        return Bar(self.choice, *(deals / CERTAIN for deals in (short, self.makes, self.over or 0)))


def best_of(odds: Sequence[ChoiceOdds]) -> ChoiceOdds:
    """The choice that makes the bid most often."""
    return max(odds, key=lambda each: each.makes)


def motive_of(odds: Sequence[ChoiceOdds]) -> Motive | None:
    """That against the most tempting choice, if the puzzle is not about making the bid."""
    return next((each.motive for each in odds if each.motive), None)


def accepted(odds: Sequence[ChoiceOdds]) -> tuple[Choice, ...]:
    """The sure cards if there are any, and otherwise every choice that is not clearly worse."""
    most = best_of(odds).makes
    least = CERTAIN if most == CERTAIN else most - CLEARLY_WORSE + 1
    return tuple(sorted(each.choice for each in odds if each.makes >= least))


@columns("id", "title", "themes", "rating", "target", "note", "names", "offered")
@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """A position in which the learner moves next. Get puzzles from `load_puzzles`.

    The learner must make their bid exactly or, where there is a `target`, break that seat's bid.
    With the hands hidden, they make one choice: the bid or card with the best chance.
    """

    id: str
    title: str
    position: Position
    """The moment of the question, after any cards that the file lists as played."""
    themes: tuple[str, ...]
    rating: int | None
    target: int | None
    note: str
    """The author's comment, or an empty string."""
    names: tuple[str, ...]
    """One name for each seat."""
    _odds: tuple[ChoiceOdds, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        mover(self.position)
        check_names(self.names, self.position.players)
        if self.target is not None:
            check_target(self.target, self.position, self.names)

    @property
    def learner(self) -> int:
        """The seat that the learner plays."""
        return mover(self.position)

    @property
    def view(self) -> View | None:
        """What the learner sees with the hands hidden. None where all the cards are face up."""
        return self.position.view(self.learner) if self._odds else None

    @property
    def right(self) -> tuple[Choice, ...]:
        """Every bid or card that is accepted as the first choice."""
        return accepted(self._odds) if self._odds else forcing(self.position, aim_of(self))

    @property
    def chances(self) -> dict[Choice, float]:
        """With the hands hidden, each choice's stored chance of doing what is asked."""
        return {each.choice: each.makes / CERTAIN for each in self._odds}

    @property
    def proved(self) -> bool:
        """Whether the hands are hidden and the right cards are exactly the sure ones."""
        return any(each.makes == CERTAIN for each in self._odds)

    @property
    def offered(self) -> bool:
        """Whether the trainer ever deals it. The library's other puzzles only open by id."""
        return is_offered(derived_id(self.position, self.target, self._odds))

    def __str__(self) -> str:
        lines = self.title, bare(self).title, self.view or round_text(self.position, self.names)
        return printable("\n".join(map(str, dict.fromkeys(lines))))

    def _repr_html_(self) -> str:
        # The note is left out, since it may give the answer away.
        goal, view = bare(self).title, self.view
        table = view._repr_html_() if view else position_html(self.position, self.names)
        return titled_html(self.title, "" if goal == self.title else f"{goal}.", table)


def make_puzzle(
    position: Position,
    *,
    id: str | None = None,
    title: str | None = None,
    themes: Iterable[str] = (),
    rating: int | None = None,
    target: int | None = None,
    note: str = "",
    names: Iterable[str] | None = None,
    odds: tuple[ChoiceOdds, ...] = (),
) -> Puzzle:
    """Pose a position as a puzzle, and fill in whatever is not given. `odds` hide the hands.

    >>> deal = Position.from_hands(["AH 7H", "5H 2H", "QH 4H"], trump="S", bids=[1, 0, 0])
    >>> puzzle = make_puzzle(deal)
    >>> puzzle.title, puzzle.names
    ('Take exactly 1 trick', ('You', 'West', 'East'))
    """
    learner = mover(position)
    if not odds:  # Only stored odds can ask for the win.
        position = replace(position, totals=None, rounds_to_come=())
    names = seat_names(position.players, learner) if names is None else tuple(map(one_line, names))
    check_names(names, position.players)
    if target is not None:
        target = check_target(target, position, names)
    return Puzzle(
        id=one_line(id or "") or derived_id(position, target, odds),
        title=one_line(title or "") or _goal(position, target, names, odds),
        position=position,
        themes=tuple(dict.fromkeys(filter(None, map(one_line, themes)))),
        rating=rating,
        target=target,
        note=tidy_note(note),
        names=names,
        _odds=odds,
    )


def odds_of(puzzle: Puzzle) -> tuple[ChoiceOdds, ...]:
    """The figures of a puzzle with the hands hidden, or none."""
    return puzzle._odds


def forcing(now: Position, aim: Aim) -> tuple[Choice, ...]:
    """With all the cards face up, every bid or card that keeps the aim forced."""
    if not now.is_bidding:
        return good_cards(now, aim)
    if aim.target is not None:
        return now.legal_bids
    forcible = forcible_bids(now, aim.seat)
    return tuple(bid for bid in now.legal_bids if bid in forcible)


def aim_of(puzzle: Puzzle) -> Aim:
    """What the learner is asked to do."""
    return Aim(puzzle.learner, puzzle.target)


def bare(puzzle: Puzzle) -> Puzzle:
    """The same question, without the id, title, themes, rating and note that it was given."""
    now, odds = puzzle.position, puzzle._odds
    return make_puzzle(now, target=puzzle.target, names=puzzle.names, odds=odds)


def face_up(puzzle: Puzzle) -> Puzzle:
    """The puzzle itself, or for one with the hands hidden, its deal with every card showing."""
    return make_puzzle(puzzle.position, names=puzzle.names) if puzzle._odds else puzzle


def own_title(puzzle: Puzzle) -> str:
    """The title that an author gave, or "" where it only states the goal."""
    return "" if puzzle.title == bare(puzzle).title else puzzle.title


def derived_id(position: Position, target: int | None = None, odds: Sized = ()) -> str:
    """Name a question by its content, however it was typed. With `odds`, the hands are hidden.

    Learners' records hold these ids, so the text that is hashed must never change.
    """
    options = sorted(changed_options(position.rules).items())
    facts = (
        ",".join(codes(hand) for hand in position.hands),
        position.trump.plural if position.trump else "none",
        position.turned.code if position.turned else "",
        ",".join(map(str, position.bids)),
        codes(play.card for play in position.plays),
        ",".join(map(str, position.tricks_won)) if position.is_ending else "",
        ",".join(f"{option}={value}" for option, value in options),
        "" if target is None else str(target),
        *(["hidden"] if odds else []),
        *([f"{position.totals} {position.rounds_to_come}"] if odds and position.totals else []),
    )
    return sha256("|".join(facts).encode()).hexdigest()[:12]


def names_around(names: Sequence[str], learner: int, spare: Iterable[str]) -> list[str]:
    """A puzzle keeps "You" for the learner, so another player of that name takes a spare one."""
    keys = [name_key(name) for name in names]
    free = (name for name in ("South", *spare) if name_key(name) not in keys)
    return [
        next(free) if is_you(name) and seat != learner else name for seat, name in enumerate(names)
    ]


def check_target(target: int, position: Position, names: Sequence[str]) -> int:
    """Insist on a rival who has a bid to break."""
    target = check_seat(position, target)
    if target == position.to_move:
        raise OhHellError(
            f"{quoted(names[target])} moves next, and so is the learner. "
            "Name another player as the target, or leave the target out."
        )
    if target >= len(position.bids):
        raise OhHellError(
            f"{quoted(names[target])} has not bid, so there is no bid to break. Add it to the bids."
        )
    return target


def _goal(
    position: Position, target: int | None, names: Sequence[str], odds: Sequence[ChoiceOdds]
) -> str:
    if motive_of(odds):
        return "Play to win the game" if position.totals else "Spoil a rival's bid"
    if odds:
        wanted = "bid" if position.is_bidding else "card" if position.trick else "lead"
        return f"Find the best {wanted}"
    if target is not None:
        return f"Break {names[target]}'s bid of {position.bids[target]}"
    if position.is_bidding:
        return "Find a bid that you can always make"
    bid = position.bids[mover(position)]
    return f"Take exactly {counted(bid, 'trick')}" if bid else "Take no tricks"
