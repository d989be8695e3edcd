"""Turn the parts of a typed deal, as a form or pasted lines give them, into a position."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..._engine.cards import Card, Hand
from ..._engine.deal_checks import read_turned, read_won
from ..._engine.errors import OhHellError, reading
from ..._engine.notation import check_names, parse_cards, parse_number, parse_numbers
from ..._engine.position import Position, before_bidding, mover, with_bids
from ..._engine.round import Round, is_dealers
from ..._engine.rules import Rules, check_players, why_barred
from ..._engine.rules_text import rules_from_text
from ..._engine.seat_text import turned_or_trump
from ..._engine.view_checks import replayed
from ..._text.names import is_you, one_line
from ..._text.words import counted, listed

Typed = Mapping[str, str]

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")
HANDS = tuple(f"hand{seat}" for seat in range(len(NAMES)))
OF_ONE_DEAL = (*HANDS, "turned", "bids", "won", "played", "title", "note")
BLANK: Typed = {
    **dict.fromkeys((*OF_ONE_DEAL, "names", "rules"), ""),
    "players": "3",
    "cards": "5",
    "hook": "total",
}


class Deal(NamedTuple):
    """A round at any moment, finished or not, and what was said about it."""

    position: Position
    names: tuple[str, ...]
    title: str = ""
    note: str = ""
    seat: int | None = None
    """Whose round it is, if the text tells."""


def deal_of(typed: Typed) -> Deal:
    """What the parts describe. A mistake is an error that names its part."""
    given, rules = hands_of(typed), rules_of(typed)
    hands = given if all(given) or not typed["played"].strip() else _completed(given, typed)
    _check_sizes(hands)
    turned, trump = turned_or_trump(typed["turned"])
    with reading("turned"):
        read_turned(turned, hands, is_dealers(rules, bool(typed["won"].strip())))
    with reading("won"):
        won = read_won(typed["won"], hands, turned) if typed["won"].strip() else None
    with reading("bids"):
        now = _bid(before_bidding(hands, trump, turned, won, rules), typed["bids"])
    names = _names(typed)
    with reading("played"):
        for card in _cards_played(typed):
            now = _played(now, card, names)
    own = [seat for seat, name in enumerate(names) if is_you(name)]
    own = own or [seat for seat, hand in enumerate(given) if hand]
    return Deal(now, names, typed["title"], typed["note"], None if own[1:] or not own else own[0])


def hands_by_play(typed: Typed) -> tuple[Hand, ...]:
    """Every hand, from the cards of a whole round: each trick's winner leads to the next."""
    players, (turned, trump) = players_of(typed), turned_or_trump(typed["turned"])
    with reading("played"):
        cards = _cards_played(typed)
        if len(cards) % players or not cards:
            raise OhHellError(
                "A hand that is left out can follow only from the whole round, and "
                f"{counted(len(cards), 'card')} do not make whole tricks for {players} players."
            )
        start = Round(
            rules=rules_of(typed),
            cards=len(cards) // players,
            trump=trump,
            turned=turned,
            bids=(0,) * players,
            plays=(),
            tricks_won=(0,) * players,
            to_move=0,
            is_ending=False,
        )
        plays = replayed(start, cards)[-1].plays
    return tuple(tuple(sorted(card for by, card in plays if by == seat)) for seat in range(players))


def _completed(given: tuple[Hand, ...], typed: Typed) -> tuple[Hand, ...]:
    hands = hands_by_play(typed)
    for part, own, played in zip(HANDS, given, hands, strict=False):
        with reading("played" if len(own) > len(played) else part):
            if len(own) > len(played):
                raise OhHellError(
                    f"These cards stop after trick {len(played)} of {len(own)}. "
                    "Give the whole round, or else every hand."
                )
            if own and own != played:
                raise OhHellError(
                    f"By the order of the cards, this player played the {listed(played)}. "
                    "Check the hand, the trump and who led each trick."
                )
    return hands


def _cards_played(typed: Typed) -> Hand:
    return parse_cards([line for line in typed["played"].splitlines() if line.strip()])


def rules_of(typed: Typed) -> Rules:
    """The rules as they were typed, with any hook that the form asks for."""
    with reading("rules"):
        rules = rules_from_text(typed["rules"])
    with reading("hook"):
        return rules if typed["hook"] == BLANK["hook"] else replace(rules, hook=typed["hook"])


def players_of(typed: Typed) -> int:
    """The size of the table."""
    return check_players(parse_number(typed["players"], "a number of players"))


def labels_of(typed: Typed) -> tuple[str, ...]:
    """What to call each seat while the names may still be wrong."""
    try:
        return _names(typed)
    except OhHellError:
        return NAMES[: players_of(typed)]


def hands_of(typed: Typed) -> tuple[Hand, ...]:
    """The cards in each hand's field, however many, with no card twice."""
    hands: list[Hand] = []
    holders: dict[Card, str] = {}
    for part, name in zip(HANDS, labels_of(typed), strict=False):
        with reading(part):
            hands.append(tuple(sorted(cards := parse_cards(typed[part]))))
            for card in cards:
                if card in holders:
                    where = "here twice" if holders[card] == name else f"also with {holders[card]}"
                    raise OhHellError(f"The {card} is {where}. Change one.")
                holders[card] = name
    return tuple(hands)


def _names(typed: Typed) -> tuple[str, ...]:
    text = typed["names"]
    names = tuple(map(one_line, text.split("," if "," in text else None)))
    with reading("names"):
        check_names(names := names or NAMES[: players_of(typed)], players_of(typed))
    return names


def _check_sizes(hands: tuple[Hand, ...]) -> None:
    sizes = [len(hand) for hand in hands]
    usual = max(sizes, key=lambda size: (bool(size), sizes.count(size)))
    for part, size in zip(HANDS, sizes, strict=False):
        with reading(part):
            if not size:
                raise OhHellError("This hand is empty. Give its cards, like AS 10H 3C.")
            if size != usual:
                raise OhHellError(
                    f"This hand has {counted(size, 'card')}. Every hand needs the same number; "
                    f"these have {listed(sizes)}."
                )


def _bid(deal: Position, text: str) -> Position:
    bids = parse_numbers(text, "a bid")
    if len(bids) == deal.players and not deal.is_ending and 0 <= bids[-1] <= deal.cards:
        *earlier, last = bids
        if last not in with_bids(deal, earlier).legal_bids:
            why = why_barred(last, deal.cards, earlier)
            raise OhHellError(
                f"{why} To play without it, turn the hook off, or type rules: hook=off."
            )
    return with_bids(deal, bids)


def _played(now: Position, card: Card, names: tuple[str, ...]) -> Position:
    try:
        return now.after_play(card)
    except OhHellError as error:
        if not now.legal_cards:
            raise
        trick = sum(now.tricks_won) + 1
        raise OhHellError(f"Trick {trick}, playing as {names[mover(now)]}: {error}") from None
