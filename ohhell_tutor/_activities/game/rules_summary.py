"""A set of rules as one plain paragraph, in the way that a family would tell it to a guest."""

from collections.abc import Iterator

from ..._engine.errors import OhHellError
from ..._engine.rules import Rules, score_table
from ..._text.words import counted, listed

_TRUMPS = {
    "turned": "A card is turned for trump",
    "dealer_card": "The dealer's last card is shown, and its suit is trump",
    "rotating": "Trump goes spades, diamonds, clubs, hearts, and round again",
    "spades": "Spades are always trump",
    "none": "There is no trump",
}
_LEADS = {
    "broken": "Trumps may not be led until one has been played",
    "not_first": "A trump may not be led to the first trick",
}
_HOOKS = {
    "total": "the dealer may not make the bids add up to the tricks",
    "overbid": "the dealer must make the bids add up to more than the tricks",
}
_MADE = {
    "made": "{0}",
    "per_bid": "{0} for each trick bid",
    "per_bid_squared": "{0}, {1}, {2} and so on for a bid of 1, 2, 3",
}
_ZERO = {"zero": "{0}", "zero_per_card": "{0} for each card in the hand"}
_MISSED = {
    "missed": "{0}",
    "per_bid_missed": "{0} for each trick bid",
    "per_trick": "{0} for each trick taken",
    "per_trick_off": "{0} for each trick over or under",
    "per_trick_over": "{0} for each trick over",
    "per_trick_under": "{0} for each trick under",
    "per_trick_off_squared": "{0}, {1}, {2} and so on for being 1, 2, 3 tricks off",
}


def rules_in_words(rules: Rules, players: int) -> str:
    """The whole set, with its rounds at a table of this size.

    >>> print(rules_in_words(Rules(shape="down", hook="off"), 9).replace(". ", ".\\n"))
    9 players have 5 rounds, from 5 cards down to 1.
    A card is turned for trump.
    The bids may add up to anything.
    A made bid scores 10, plus 1 for each trick bid.
    A miss scores nothing.
    """
    return " ".join([*_dealing(rules, players), round_in_words(rules)])


def round_in_words(rules: Rules) -> str:
    """Those of the rules by which one round is bid, played and scored."""
    seeing = ["In a one-card round you see every card but your own."] * rules.forehead
    return " ".join([*seeing, *play_in_words(rules), _bidding(rules), *_scoring(rules)])


def _dealing(rules: Rules, players: int) -> Iterator[str]:
    try:
        sizes = rules.schedule(players)
    except OhHellError:
        sizes = ()
        yield f"The deck is too small to deal these rounds to {players} players."
    else:
        yield f"{players} players have {counted(len(sizes), 'round')}, {_sizes(sizes)}."
    if rules.dealer == "fixed":
        yield "The same player always deals."
    if isinstance(rules.trump, tuple):
        suits = ", ".join(suit or "no trump" for suit in rules.trump)
        yield f"Trump goes {suits}, and round again." if rules.trump[1:] else f"Trump: {suits}."
    elif rules.trump == "turned" and len(rules.deck) in (players * cards for cards in sizes):
        yield f"{_TRUMPS['turned']}, and there is no trump when every card is dealt."
    else:
        yield f"{_TRUMPS[rules.trump]}."


def _sizes(sizes: tuple[int, ...]) -> str:
    """A steady climb or fall is told by its ends, and anything else in full."""
    first, low, high = counted(sizes[0], "card"), min(sizes), max(sizes)
    up = tuple(range(low, high + 1))
    down = up[::-1]
    shapes = {
        up: f"from {first} up to {high}",
        down: f"from {first} down to {low}",
        up + down[1:]: f"from {first} up to {high} and back down to {low}",
        down + up[1:]: f"from {first} down to {low} and back up to {high}",
    }
    return f"of {first}" if low == high else shapes.get(sizes, f"of {listed(sizes)} cards")


def play_in_words(rules: Rules, has_trump: bool = True, is_locked: bool = True) -> Iterator[str]:
    """A sentence for each rule of play that is not the classic game's, and that still binds."""
    if rules.lowest_rank > 2:
        yield f"Cards below the {rules.lowest_rank} are taken out, which leaves {len(rules.deck)}."
    if rules.must_trump and has_trump:
        yield "If you cannot follow suit, you must trump if you can."
    if rules.trump_lead in _LEADS and is_locked:
        yield f"{_LEADS[rules.trump_lead]}, unless you hold nothing else."


def _bidding(rules: Rules) -> str:
    if rules.bidding == "simultaneous":
        return "Everyone bids at once."
    if rules.hook == "off":
        return "The bids may add up to anything."
    when = f"With {rules.hook_from} or more cards, " if rules.hook_from > 1 else ""
    return f"{when}{_HOOKS[rules.hook]}.".capitalize()


def _scoring(rules: Rules) -> Iterator[str]:
    points = dict(score_table(rules))
    if rules.zero_bonus == "by_cards":
        points |= {"zero": 5, "zero_per_card": 1}
    yield f"A made bid {_earns(points, _MADE)}."
    if points.keys() & _ZERO.keys():
        yield f"A made zero {_earns({'zero': points.get('made', 0)} | points, _ZERO)}."
    yield f"A miss {_earns(points, _MISSED)}."


def _earns(points: dict[str, float], terms: dict[str, str]) -> str:
    """The gains and then the losses, so that no figure needs a sign."""
    parts = []
    for verb, sign in (("scores", 1), ("loses", -1)):
        told = [
            term.format(*(f"{each * square:g}" for square in (1, 4, 9)))
            for key, term in terms.items()
            if (each := sign * points.get(key, 0)) > 0
        ]
        if told:
            parts.append(f"{verb} {', plus '.join(told)}")
    return ", but ".join(parts) or "scores nothing"
