"""What sort of puzzle to look for, and when one only repeats another."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from ..._coach.proof.themes import BID_THEMES, BREAKING
from ..._coach.themes import HIDDEN_THEMES, RIVALRY, theme_named
from ..._engine.cards import Suit, winning_card
from ..._engine.errors import OhHellError, quoted
from ..._engine.notation import one_of, parse_number
from ..._engine.rules import USUAL_COUNTS, Rules, check_players
from ..._text.words import counted
from ..library import HIDDEN, KINDS, LEVELS, level_of, listing_of
from ..puzzle import Puzzle

FEWEST_CARDS, MOST_CARDS = 2, 10

_BIG = 2
_FEWEST_FOR_HARD = 4
_FREE_TO_DISCARD = ("ruff-now", "refuse-to-ruff", "under-ruff")
_THIRD_PLAYER = ("throw-in", "under-ruff")
"""Themes that need a choice between a ruff and a discard, and those that need two rivals."""
_ABOUT_TRUMPS = (
    *_FREE_TO_DISCARD,
    *("draw-trumps", "lose-a-trump", "promote-a-trump", "pull-their-trump"),
    *("count-your-trumps", "mind-the-ruff", "trump-length", "mind-the-void"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted:
    """Filters for mining. None lets anything through, and `cards` are those in the learner's hand.

    >>> Wanted(kind="Ending", players=7, cards=5).tables
    (7,)
    """

    theme: str | None = None
    level: str | None = None
    kind: str | None = None
    players: int | None = None
    cards: int | None = None
    no_trump: bool = False
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        if self.theme is not None:
            object.__setattr__(self, "theme", theme_named(self.theme).key)
        if self.theme in RIVALRY:
            raise OhHellError(f"Only the library has {self.theme} puzzles. Choose another theme.")
        if self.level is not None:
            object.__setattr__(self, "level", one_of(self.level, LEVELS, "a level"))
        if kind := self.kind or (HIDDEN if self.theme in HIDDEN_THEMES else None):
            object.__setattr__(self, "kind", one_of(kind, (*KINDS, HIDDEN), "a kind of puzzle"))
        if self.level == "hard" and self.kinds == ("bid",):
            raise OhHellError("No bid is rated hard, since a count finds it. Ask for medium.")
        if not self.kinds:
            goal = "breaking a rival's bid" if self.theme in BREAKING else "making your own bid"
            goal = "choosing your bid" if self.theme in BID_THEMES else goal
            goal += f" with the hands {'hidden' if self.theme in HIDDEN_THEMES else 'open'}"
            raise OhHellError(
                f"The theme {self.theme} is about {goal}, so no puzzle of the kind "
                f"{quoted(self.kind)} has it. Leave out the kind or the theme."
            )
        if self.players is not None:
            object.__setattr__(self, "players", check_players(self.players))
        if self.cards is not None:
            object.__setattr__(self, "cards", parse_number(self.cards, "a number of cards"))
        if self.no_trump:
            object.__setattr__(self, "rules", replace(self.rules, trump="none"))
        if self.cards is not None and not FEWEST_CARDS <= self.cards <= MOST_CARDS:
            raise OhHellError(
                f"A mined puzzle has {FEWEST_CARDS} to {MOST_CARDS} cards in hand, "
                f"not {quoted(self.cards)}."
            )
        self._check_table()

    def _check_table(self) -> None:
        """Refuse at once what no deal at such a table could give."""
        if self.rules.trump in ("none", (None,)) and self.theme in _ABOUT_TRUMPS:
            raise OhHellError(f"The theme {self.theme} needs a trump suit. Choose another theme.")
        if self.rules.must_trump and self.theme in _FREE_TO_DISCARD:
            raise OhHellError(
                f"The theme {self.theme} is a choice between a ruff and a discard, and under "
                "must_trump nobody has that choice. Choose another theme."
            )
        if self.players == 2 and self.theme in _THIRD_PLAYER:
            raise OhHellError(f"The theme {self.theme} needs two rivals. Ask for more players.")
        if self.cards and self.cards < self._fewest:
            raise OhHellError(f"A hard puzzle has at least {self._fewest} cards in hand.")
        if not self.tables:
            what = "An ending" if self.kind == "ending" else "A puzzle"
            players = self.players or USUAL_COUNTS[0]
            most = counted(self.most_cards(players), "card")
            asked = f"not {self.cards}" if self.cards else f"and this sort needs {self._fewest}"
            raise OhHellError(
                f"{what} for {players} players has at most {most} in hand, {asked}. "
                f"Ask for fewer players or {'fewer cards' if self.cards else 'a fuller deck'}."
            )

    @property
    def _fewest(self) -> int:
        is_hard = self.level == "hard" and self.kind != HIDDEN
        return max(self.cards or 0, _FEWEST_FOR_HARD if is_hard else FEWEST_CARDS)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of puzzle that fit."""
        if self.kind == HIDDEN or self.theme in HIDDEN_THEMES:
            is_hidden = self.kind == HIDDEN and self.theme in (None, *HIDDEN_THEMES)
            return (HIDDEN,) if is_hidden else ()
        return tuple(
            kind
            for kind in (("bid",) if self.theme in BID_THEMES else KINDS)
            if self.kind in (None, kind)
            and (self.theme is None or (self.theme in BREAKING) == (kind == "break"))
        )

    @property
    def tables(self) -> tuple[int, ...]:
        """The numbers of players that fit."""
        counts = (self.players,) if self.players else USUAL_COUNTS
        return tuple(each for each in counts if self._fewest <= self.most_cards(each))

    def accepts(self, puzzle: Puzzle) -> bool:
        """Whether a rated puzzle has the theme and the level."""
        level = level_of(listing_of(puzzle).rating)
        return self.theme in (None, *puzzle.themes) and self.level in (None, level)

    def most_cards(self, players: int) -> int:
        """The biggest hand at this table. An ending needs room for a trick before it."""
        return self.rules.most_cards(players, one_aside=True) - (self.kind == "ending")


def shape_of(puzzle: Puzzle) -> Hashable:
    """What is left of a puzzle without the names of its suits and the ranks of its small cards.

    Of each suit it keeps who holds the top two live cards, and how many others each player has.
    Only the tricks still wanted for the bid at stake count, and not the other bids. This errs
    towards calling two puzzles alike, so equal shapes need not have the same answer.
    """
    now, learner = puzzle.position, puzzle.learner
    if view := puzzle.view:  # With the hands hidden, every card that is seen can matter.
        return view

    def place(seat: int) -> int:
        return (seat - learner) % now.players

    holders = {card: place(seat) for seat, hand in enumerate(now.hands) for card in hand}
    led = now.trick[0].suit if now.trick else None
    if now.trick:  # Of the cards on the table, only the one that is ahead can still matter.
        ahead = winning_card(now.trick, now.trump)
        holders[ahead] = now.trick.index(ahead) - len(now.trick)
    suits = []
    for suit in Suit:
        order = [holders[card] for card in sorted(holders, reverse=True) if card.suit is suit]
        if order:
            suits.append((suit is now.trump, suit is led, *order[:_BIG], *sorted(order[_BIG:])))
    if now.is_bidding:
        return "bid", place(0), *sorted(suits)
    bidder = learner if puzzle.target is None else puzzle.target
    return place(bidder), now.bids[bidder] - now.tricks_won[bidder], *sorted(suits)
