"""Read and write the `chances` and `contrasts` of a puzzle with the hands hidden."""

from collections.abc import Sequence
from typing import Any, get_args

from ..._coach.estimate.outlook import FATES, Contrast, Fact, Miss, Split
from ..._engine.cards import Card, Choice, codes
from ..._engine.errors import OhHellError, quoted
from ..._engine.notation import known_keys, one_of, parse_card, parse_cards, parse_number
from ..._engine.position import Position, mover
from ..._text.words import listed
from ..puzzle import CERTAIN, ChoiceOdds

_KEYS = (
    "miss",
    "misses",
    "hopes",
    "card",
    "wins",
    "after_best",
    "fate",
    "cure",
    "where",
    "deals",
    "trumps",
)


def read_chances(typed: object, now: Position) -> tuple[ChoiceOdds, ...]:
    """Each legal choice, with the deals in 100 in which it makes the bid."""
    if now.cards == 1:
        raise OhHellError("A puzzle with the hands hidden needs at least two cards in each hand.")
    legal: Sequence[Choice] = now.legal_bids or now.legal_cards
    makes = {choice: _count(value) for choice, value in _by_choice(typed, now).items()}
    if missing := [choice for choice in legal if choice not in makes]:
        raise OhHellError(f"Give a chance for every legal choice, and add {listed(missing)}.")
    if now.is_bidding and CERTAIN in makes.values():
        raise OhHellError(f"Only a sure card has {CERTAIN}. Give a bid {CERTAIN - 1} at most.")
    return tuple(ChoiceOdds(*each) for each in makes.items())


def read_contrasts(
    typed: object, now: Position, odds: Sequence[ChoiceOdds]
) -> tuple[ChoiceOdds, ...]:
    """The same odds, with what sets each wrong choice apart."""
    found = {choice: _contrast(value, now) for choice, value in _by_choice(typed, now).items()}
    return tuple(each._replace(contrast=found.get(each.choice)) for each in odds)


def odds_table(odds: Sequence[ChoiceOdds]) -> dict[str, Any]:
    """The keys and values to write."""
    table: dict[str, Any] = {"chances": {_key(each.choice): each.makes for each in odds}}
    for choice, _, contrast in odds:
        if contrast:
            table[f"contrasts.{_key(choice)}"] = _written(contrast)
    return table


def _key(choice: Choice) -> str:
    return choice.code if isinstance(choice, Card) else str(choice)


def _written(contrast: Contrast) -> dict[str, Any]:
    miss, misses, hopes, card, (after_best, wins), fate, cure, split = contrast
    values = {"miss": miss, "misses": misses, "hopes": codes(hopes) or None, "fate": fate}
    if card:
        values |= {"card": card.code, "wins": wins, "after_best": after_best, "cure": cure}
    if split:
        values |= {"where": split.fact, "deals": split.deals, "trumps": split.trumps or None}
    return {key: values[key] for key in _KEYS if values.get(key) is not None}


def _by_choice(typed: object, now: Position) -> dict[Choice, object]:
    legal: Sequence[Choice] = now.legal_bids or now.legal_cards
    if not isinstance(typed, dict):
        example = f"{{ {_key(legal[0])} = … }}"
        raise OhHellError(f"{quoted(typed)} is not a table of choices, like {example}.")
    found: dict[Choice, object] = {}
    for key, value in typed.items():
        choice = parse_number(key, "a bid") if now.is_bidding else parse_card(key)
        if choice not in legal:
            raise OhHellError(f"{choice} is not a legal choice here: {listed(legal, 'or')}.")
        found[choice] = value
    return found


def _count(typed: object) -> int:
    if not 0 <= (count := parse_number(typed, "a number of deals in 100")) <= CERTAIN:
        raise OhHellError(f"A number of deals in 100 runs from 0 to {CERTAIN}, not {count}.")
    return count


def _contrast(typed: Any, now: Position) -> Contrast:
    if not isinstance(typed, dict):
        raise OhHellError(f'{quoted(typed)} is not a table, like {{ miss = "over", misses = 40 }}.')
    values = known_keys(typed, _KEYS, "a key of a contrast")
    hopes, named = (parse_cards(values.get(key, "")) for key in ("hopes", "card"))
    if strays := [card for card in (*hopes, *named) if card not in now.hands[mover(now)]]:
        raise OhHellError(f"The learner does not hold the {strays[0]}.")
    misses, after_best, wins, deals, trumps = (
        _count(values.get(key, 0)) for key in ("misses", "after_best", "wins", "deals", "trumps")
    )
    miss: Any = one_of(values.get("miss"), get_args(Miss), "a way to miss")
    if not named:
        return Contrast(miss, misses, hopes)
    fates: Any = [
        one_of(values[k], FATES, "a fate") if k in values else None for k in ("fate", "cure")
    ]
    fact: Any = one_of(values["where"], get_args(Fact), "a fact") if "where" in values else None
    split = Split(fact, named[0], deals, trumps) if fact else None
    return Contrast(miss, misses, hopes, named[0], (after_best, wins), fates[0], fates[1], split)
