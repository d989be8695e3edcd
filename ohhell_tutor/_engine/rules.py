"""House rules: the deck, the rounds, the bids and cards allowed, and the score. Also as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, wraps
from typing import Any, NamedTuple, TypeVar

from .._text.words import YOU, counted, does, game_name, is_you
from .card_text import plain, read_suit
from .cards import DECK, Card, Hand, Suit
from .errors import OhHellError, placed, quoted
from .notation import (
    known_keys,
    one_of,
    parse_list,
    parse_number,
    parse_numbers,
    parse_trump,
    spelled_as_key,
)
from .scoring import SCORE_KEYS, SCORINGS, ScoreTable, read_scoring

PLAYER_COUNTS = range(2, 11)
USUAL_COUNTS = range(3, 8)
"""The tables of the lessons and the library."""
_MOST_CARDS = len(DECK) // 3
"""Two players stop where three must."""
_DECKS = {low: tuple(card for card in DECK if card.rank >= low) for low in range(2, 10)}
LOWEST_RANKS = tuple(_DECKS)
MOST_ROUNDS = 100

CHOICES = {
    "shape": ("up_down", "down_up", "up", "down"),
    "dealer": ("rotates", "fixed"),
    "trump": ("turned", "rotating", "spades", "none", "dealer_card"),
    "hook": ("total", "off", "overbid"),
    "bidding": ("in_turn", "simultaneous"),
    "scoring": tuple(SCORINGS),
    "zero_bonus": ("full", "by_cards"),
    "trump_lead": ("free", "broken", "not_first"),
}
SWITCHES = ("skip_even_rounds", "forehead", "must_trump")

_AMERICAN = {"max_cards": 10, "scoring": "tricks", "dealer": "fixed"}
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "american": _AMERICAN,
    "british": {"shape": "up", "scoring": "tricks", "dealer": "fixed"},
    "devils_bridge": {**_AMERICAN, "forehead": True},
    "elevator": {"shape": "down_up", "max_cards": 10, "scoring": "tricks"},
    "kachuful": {"shape": "up", "max_cards": 8, "trump": "rotating"},
}


def check_players(players: int) -> int:
    """Insist on a number of players that can sit at one table."""
    players = parse_number(players, "a number of players")
    if players not in PLAYER_COUNTS:
        fewest, *_, most = PLAYER_COUNTS
        raise OhHellError(f"{game_name()} is for {fewest} to {most} players, not {players}.")
    return players


class Duty(NamedTuple):
    """Suits from which a player must play, if they hold any card of them."""

    suits: tuple[Suit, ...]
    holding: str
    demand: str

    def reason(self, name: str = YOU) -> str:
        """Teach the rule to a player who is bound by it. The sentence has no full stop."""
        who = "you" if is_you(name) else "they"
        return f"{does(name, 'hold')} {self.holding}, so {who} must {self.demand}"


def shown_lacking(duties: Iterable[Duty], played: Suit) -> tuple[Suit, ...]:
    """The suits that a player cannot hold, if they were free to play this one."""
    lacking: tuple[Suit, ...] = ()
    for duty in duties:
        if played in duty.suits:
            break
        lacking += duty.suits
    return lacking


_FOLLOWING = {suit: Duty((suit,), f"a {suit.singular}", "follow suit with one") for suit in Suit}
_LEADS = {
    "broken": "lead one until trumps are broken",
    "not_first": "lead one, as the first trick may not begin with a trump",
}

_Class = TypeVar("_Class", bound=type[Any])


def _with_options_checked(cls: _Class) -> _Class:
    """Teach where Python would raise a TypeError. A `__new__` would hide the options from help."""
    fill_in = cls.__init__

    @wraps(fill_in)
    def checked(self: object, /, *unnamed: object, **options: object) -> None:
        if unnamed:
            raise OhHellError(
                f"{quoted(unnamed[0])} needs the name of its option, as in "
                'Rules(hook="off"). For a preset, use Rules.preset("american").'
            )
        fill_in(self, **known_keys(options, _DEFAULTS, "a rule option"))

    cls.__init__ = checked
    return cls


@_with_options_checked
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """The rules of a table. `Rules()` is the classic game; see `preset` for the others.

    >>> Rules.preset("american", hook="off").schedule(7)
    (1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1)
    """

    shape: str = "up_down"
    max_cards: int | None = None
    skip_even_rounds: bool = False
    dealer: str = "rotates"
    trump: str | tuple[str | None, ...] = "turned"
    hook: str = "total"
    bidding: str = "in_turn"
    forehead: bool = False
    scoring: str | Mapping[str, float] = "exact"
    zero_bonus: str = "full"
    hand_sizes: tuple[int, ...] | None = None
    min_cards: int = 1
    hook_from: int = 1
    must_trump: bool = False
    trump_lead: str = "free"
    lowest_rank: int = 2

    def __post_init__(self) -> None:
        for option in _DEFAULTS:
            object.__setattr__(self, option, _read_option(option, getattr(self, option)))
        if self.min_cards > (self.max_cards or self.min_cards) and not self.hand_sizes:
            raise OhHellError(
                f"min_cards is {self.min_cards}, which is above max_cards, {self.max_cards}. "
                "Lower the smallest hand, or raise the largest."
            )
        if self.forehead and self.trump == "dealer_card":
            raise OhHellError(
                "With forehead the dealer may not see their card, and with trump='dealer_card' "
                "everyone does. Turn forehead off, or choose another trump."
            )
        for key in ("zero", "zero_per_card"):
            if self.zero_bonus == "by_cards" and key in score_table(self):
                raise OhHellError(
                    f"zero_bonus and the scoring's {key} both score a made bid of 0. Keep one."
                )

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> Rules:
        """Start from a named set of rules and change any of its options.

        >>> Rules.preset("british", hook="off")
        Rules(shape='up', dealer='fixed', hook='off', scoring='tricks')
        """
        changes = known_keys(changes, _DEFAULTS, "a rule option")
        return cls(**PRESETS[one_of(name, PRESETS, "a preset")] | changes)

    @property
    def deck(self) -> Hand:
        """The cards that are dealt from, sorted."""
        return _DECKS[self.lowest_rank]

    def most_cards(self, players: int, *, one_aside: bool = False) -> int:
        """The largest hand that the deck gives each player, perhaps with a card left to turn.

        >>> Rules().most_cards(4), Rules().most_cards(4, one_aside=True)
        (13, 12)
        """
        return min((len(self.deck) - one_aside) // check_players(players), _MOST_CARDS)

    def duties(
        self, led: Suit | None, trump: Suit | None, locked: bool = False
    ) -> tuple[Duty, ...]:
        """The whole law of which card may be played. `led` is None for the lead itself.

        The first duty that a hand can meet binds it, and a hand that can meet none may play any
        card. So a card shows that its player could not meet the duties before its own.
        `locked` says that `trump_lead` still limits the lead: see `trumps_locked`.

        >>> [duty.reason() for duty in Rules().duties(Suit.HEARTS, trump=Suit.SPADES)]
        ['You hold a heart, so you must follow suit with one']
        """
        if led is None:
            return _locked_lead(self.trump_lead, trump) if locked else ()
        if self.must_trump and trump not in (None, led):
            return _following_or_trumping(led, trump)
        return (_FOLLOWING[led],)

    def schedule(self, players: int) -> tuple[int, ...]:
        """The cards dealt to each player, round by round.

        >>> Rules(shape="down_up", max_cards=3).schedule(4)
        (3, 2, 1, 2, 3)
        """
        most = self.most_cards(players)
        for number, cards in enumerate(self.hand_sizes or (self.min_cards,), start=1):
            if cards > most:
                fault = f"Round {number} of hand_sizes has" if self.hand_sizes else "min_cards is"
                raise OhHellError(
                    f"{fault} {cards} cards, and {deck_name(self)} gives {players} players at "
                    f"most {most} each. Lower it, or play with fewer players."
                )
        if self.hand_sizes:
            return self.hand_sizes
        up = tuple(range(self.min_cards, min(self.max_cards or most, most) + 1))
        down = up[::-1]
        shapes = {"up": up, "down": down, "up_down": up + down[1:], "down_up": down + up[1:]}
        return shapes[self.shape][:: 2 if self.skip_even_rounds else 1]

    def score(self, bid: int, won: int, cards: int) -> float:
        """The points for bidding `bid` and taking `won` tricks in a round of `cards` cards.

        >>> Rules().score(bid=3, won=3, cards=5), Rules().score(bid=3, won=4, cards=5)
        (13, 0)
        """
        cards = parse_number(cards, "a number of cards")
        if not 1 <= cards <= _MOST_CARDS:
            raise OhHellError(f"A round has from 1 to {_MOST_CARDS} cards each, not {cards}.")
        bid, won = parse_number(bid, "a bid"), parse_number(won, "a number of tricks")
        if not (0 <= bid <= cards and 0 <= won <= cards):
            raise OhHellError(
                f"With {counted(cards, 'card')}, bids and tricks run from 0 to {cards}; "
                f"this is a bid of {bid} with {won} taken."
            )
        if bid == won == 0 and self.zero_bonus == "by_cards":
            return 5 + cards
        return score_table(self).score(bid, won, cards)

    def __repr__(self) -> str:
        changes = (f"{option}={value!r}" for option, value in changed_options(self).items())
        return f"Rules({', '.join(changes)})"


@cache
def _following_or_trumping(led: Suit, trump: Suit) -> tuple[Duty, ...]:
    holding = f"a trump and no {led.plural}"
    return _FOLLOWING[led], Duty((trump,), holding, "play a trump, by the must-trump rule")


@cache
def _locked_lead(trump_lead: str, trump: Suit | None) -> tuple[Duty, ...]:
    if trump is None or trump_lead == "free":
        return ()
    others = tuple(suit for suit in Suit if suit is not trump)
    return (Duty(others, "a suit other than trumps", _LEADS[trump_lead]),)


def unlocking_suits(rules: Rules, trump: Suit | None) -> tuple[Suit, ...]:
    """Once any card of these is played, trumps may be led. With none, they always could be."""
    if trump is None or rules.trump_lead == "free":
        return ()
    return (trump,) if rules.trump_lead == "broken" else tuple(Suit)


def deck_name(rules: Rules) -> str:
    """The deck, as an error calls it."""
    return "one deck" if rules.deck == DECK else f"a deck of {len(rules.deck)} cards"


def check_in_deck(cards: Iterable[Card], rules: Rules) -> None:
    """Insist that none of these cards has been stripped from the deck."""
    for card in cards:
        if card.rank < rules.lowest_rank:
            raise OhHellError(
                f"The {card} is not in the deck: these rules leave out every card below the "
                f"{rules.lowest_rank}. Change the card, or the rules."
            )


def score_table(rules: Rules) -> ScoreTable:
    """The scoring in force, whether or not it has a name."""
    return rules.scoring if isinstance(rules.scoring, ScoreTable) else SCORINGS[str(rules.scoring)]


def _read_option(option: str, typed: Any) -> object:
    match option:
        case _ if option in SWITCHES:
            if not isinstance(typed, bool):
                raise OhHellError(f"{option} is true or false, not {quoted(typed)}.")
            return typed
        case "max_cards" | "hand_sizes" if typed is None:
            return None
        case "max_cards" | "min_cards" | "hook_from":
            if (cards := parse_number(typed, f"a number of cards for {option}")) < 1:
                raise OhHellError(f"{option} must be at least 1, not {quoted(cards)}.")
            return cards
        case "lowest_rank":
            if (rank := parse_number(typed, "a rank for lowest_rank")) not in _DECKS:
                raise OhHellError(f"lowest_rank runs from 2 to {max(_DECKS)}, not {quoted(rank)}.")
            return rank
        case "hand_sizes":
            return _read_sizes(typed)
        case "trump":
            return _read_trumps(typed)
        case "scoring":
            return read_scoring(typed)
    return one_of(typed, CHOICES[option], f"a choice for {option}")


def _read_sizes(typed: Any) -> tuple[int, ...]:
    with placed("hand_sizes"):
        sizes = _by_round(parse_numbers(typed, "a number of cards"), "7 7 6 6 5")
        for number, cards in enumerate(sizes, start=1):
            if not 1 <= cards <= _MOST_CARDS:
                raise OhHellError(f"Round {number} has {cards} cards. Give 1 to {_MOST_CARDS}.")
    return sizes


def _read_trumps(typed: Any) -> str | tuple[str | None, ...]:
    if isinstance(typed, str) and spelled_as_key(typed) not in CHOICES["trump"]:
        words = re.findall(r"no trumps?|[^\s,;]+", plain(typed).lower())
        if words and (words[1:] or read_suit(words[0]) is not None):
            typed = words
    if isinstance(typed, str) or not isinstance(typed, Iterable):
        return one_of(typed, CHOICES["trump"], "a choice for trump")
    trumps = []
    with placed("trump"):
        for word in _by_round(parse_list(typed, "a list of suits"), "hearts clubs none"):
            try:
                suit = parse_trump(word)
            except OhHellError:
                raise OhHellError(
                    f"{quoted(word)} is not a suit. Choose spades, hearts, diamonds, clubs or none."
                ) from None
            trumps.append(suit.plural if suit else None)
    return tuple(trumps)


def _by_round(items: Sequence[Any], example: str) -> tuple[Any, ...]:
    if not 1 <= len(items) <= MOST_ROUNDS:
        raise OhHellError(f"List 1 to {MOST_ROUNDS} rounds, like {example}, not {len(items)}.")
    return tuple(items)


_DEFAULTS = {option.name: option.default for option in fields(Rules)}
_PRESET_RULES = {name: Rules(**options) for name, options in PRESETS.items()}


def read_rules(rules: Rules | str | Mapping[str, Any] | None) -> Rules:
    """Read a preset's name, or a table of options that may name a preset. None is classic."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Mapping):
        changes = known_keys(rules, ("preset", *_DEFAULTS), "a rule option")
        return Rules.preset(changes.pop("preset", "classic"), **changes)
    return _PRESET_RULES[one_of("classic" if rules is None else rules, PRESETS, "a preset")]


def options_of(rules: Rules) -> dict[str, Any]:
    """Every option as plain data, which a file can hold."""
    options = {option: getattr(rules, option) for option in _DEFAULTS}
    if isinstance(rules.trump, tuple):
        options["trump"] = tuple(suit or "none" for suit in rules.trump)
    return options if isinstance(rules.scoring, str) else options | {"scoring": {**rules.scoring}}


def changed_options(rules: Rules) -> dict[str, Any]:
    """The options in which these rules differ from the classic game."""
    return {key: value for key, value in options_of(rules).items() if value != _DEFAULTS[key]}


def has_hook(rules: Rules, cards: int) -> bool:
    """Whether the dealer's bid is limited in a round of this size."""
    return rules.hook != "off" and rules.bidding == "in_turn" and cards >= rules.hook_from


def allowed_bids(rules: Rules, players: int, cards: int, earlier: Sequence[int]) -> tuple[int, ...]:
    """The bids open to the next player. Only the dealer, who bids last, can be hooked.

    >>> allowed_bids(Rules(), players=3, cards=4, earlier=[2, 1])
    (0, 2, 3, 4)
    """
    bids = tuple(range(cards + 1))
    if len(earlier) < players - 1 or not has_hook(rules, cards):
        return bids
    level = cards - sum(earlier)
    if rules.hook == "overbid" and level < cards:
        return tuple(bid for bid in bids if bid > level)
    return tuple(bid for bid in bids if bid != level)


def why_barred(bid: int, cards: int, earlier: Sequence[int]) -> str:
    """Teach the rule that bars a bid which `allowed_bids` leaves out."""
    if not 0 <= bid <= cards:
        return f"With {counted(cards, 'card')} a bid runs from 0 to {cards}, not {quoted(bid)}."
    total = sum(earlier) + bid
    if total == cards:
        return (
            f"The dealer may not bid {bid}: the bids would add up to the number of tricks, "
            f"{cards}. This rule, the hook, makes sure that someone misses."
        )
    return (
        f"The dealer may not bid {bid}: the bids would add up to {total}, and this table's "
        f"hook says that they must add up to more than the number of tricks, {cards}."
    )


_ANSWERS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_LISTS = ("hand_sizes", "trump")
OPTIONS = (*_DEFAULTS, *SCORE_KEYS)
_SPACED = re.compile(
    "|".join(key.replace("_", "[ _-]") for key in sorted(OPTIONS, key=len)[::-1] if "_" in key),
    re.IGNORECASE,
)
_NO_EQUALS = re.compile(rf"^\s*({'|'.join(OPTIONS)})[\s:]++(?!.*=)", re.IGNORECASE)


def rules_from_text(text: str) -> Rules:
    """Read a preset, options or both. The keys of a scoring table stand among the options.

    >>> rules_from_text("british, hook=off hand_sizes=3,3,2").schedule(4)
    (3, 3, 2)
    """
    given: dict[str, Any] = {}
    key, text = "", _SPACED.sub(lambda found: spelled_as_key(found[0]), plain(text))
    for part in re.split(r"[,;]|\s(?=[\w-]{1,40}\s{0,9}=)", text):
        option, _, value = (word.strip() for word in _NO_EQUALS.sub(r"\1=", part).rpartition("="))
        if not option and value.lower() in SWITCHES:
            option, value = value, "true"
        if key in SCORE_KEYS and part.rstrip().isdecimal():  # A decimal comma, as in -0,5.
            given[key] = f"{given[key]}.{value}"
        elif not option and key in _LISTS and spelled_as_key(value) not in PRESETS:
            given[key] = f"{given[key]} {value}"
        elif option or value:
            if (key := spelled_as_key(option) or "preset") in given:
                raise OhHellError(f"{key} is given twice. Keep one.")
            given[key] = _ANSWERS.get(value.lower(), value) if key in SWITCHES else value
    if table := {key: given.pop(key) for key in SCORE_KEYS if key in given}:
        if "scoring" in given:
            raise OhHellError(f"scoring names a whole table, so leave out {next(iter(table))}.")
        given["scoring"] = table
    return read_rules(given)


def rules_as_text(rules: Rules) -> str:
    """Write what `rules_from_text` reads.

    >>> rules_as_text(Rules(trump=("hearts", None), scoring={"made": 10}))
    'trump=hearts none, made=10'
    """
    options = changed_options(rules)
    if isinstance(options.get("scoring"), dict):
        options |= options.pop("scoring")
    return ", ".join(f"{key}={as_words(value)}" for key, value in options.items()) or "classic"


def as_words(value: object) -> str:
    """One option's value."""
    return " ".join(map(str, value if isinstance(value, tuple) else [value])).lower()
