"""Check what one player remembers of a round, without the other hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from .._text.words import ORDINALS, counted, listed
from .cards import Card, Hand, Suit
from .deal_checks import check_cards
from .errors import OhHellError, quoted, reading
from .notation import CardsLike, parse_cards, parse_number
from .round import Play, Round, binding_duty, next_turn, playable, revealed_by, shown_voids
from .rules import Rules, check_in_deck, deck_name


def bidder(seat: int, players: int) -> str:
    """Name a player as anyone at the table could.

    >>> bidder(1, 4), bidder(3, 4)
    ('the player who bid second', 'the dealer')
    """
    return "the dealer" if seat == players - 1 else f"the player who bid {ORDINALS[seat]}"


@reading("seat")
def seat_called(word: str, players: int) -> int:
    """Find a seat from when it bids.

    >>> seat_called("second", 4), seat_called("3rd", 4), seat_called("dealer", 4)
    (1, 2, 3)
    """
    called = {"last": players - 1, "dealer": players - 1}
    for seat, ordinal in enumerate(ORDINALS):
        called |= {ordinal: seat, f"{seat + 1}{ordinal[-2:]}": seat}
    found = called.get(word.strip().lower())
    if found is None:
        raise OhHellError(
            f"{quoted(word)} does not say when you bid. Use first, second and so on, or last."
        )
    if found >= players:
        raise OhHellError(f"Nobody bids {ORDINALS[found]} among {players} players.")
    return found


def read_seat(typed: int, players: int) -> int:
    """Read a seat that this table has."""
    seat = parse_number(typed, "a seat")
    if not 0 <= seat < players:
        raise OhHellError(
            f"There is no seat {quoted(seat)}: with {players} players, seats run from 0 to "
            f"{players - 1}. Seat 0 bids first, and the last seat deals."
        )
    return seat


def read_held(typed: CardsLike, turned: Card | None, where: str) -> Hand:
    """Read cards that were dealt. `where` places them in an error: "in your hand"."""
    cards = parse_cards(typed)
    for card, times in Counter(cards).items():
        if times > 1:
            raise OhHellError(f"The {card} is {where} twice. Change one.")
        if card == turned:
            raise OhHellError(f"The {card} is the turned card and is also {where}. Change one.")
    return cards


def check_size(cards: int, players: int, turned: Card | None, rules: Rules) -> None:
    """Insist on a hand size that one deck can deal."""
    if cards < 1:
        raise OhHellError("Give your cards: a round has at least one each.")
    most = rules.most_cards(players, one_aside=turned is not None)
    if cards * players == len(rules.deck) and turned and cards == rules.most_cards(players):
        raise OhHellError(
            f"{players} hands of {cards} use the whole deck, so the {turned} cannot be turned. "
            "Such a round has no trump."
        )
    if cards * players > len(rules.deck):
        raise OhHellError(
            f"{deck_name(rules).capitalize()} cannot give {players} players {quoted(cards)} cards "
            f"each. The most is {most}."
        )
    check_cards(rules, cards, players)


@reading("played")
def replayed(start: Round, typed: CardsLike) -> list[Round]:
    """Hand each card to the player whose turn it was: the round before any, and after each."""
    played = parse_cards(typed)
    check_in_deck(played, start.rules)
    if played and start.is_bidding:
        with reading("bids"):
            raise OhHellError(
                f"The {played[0]} cannot be played before everyone has bid. "
                f"Give all {start.players} bids, not {len(start.bids)}."
            )
    moments = [start]
    for card in played:
        now = moments[-1]
        if now.to_move is None:
            raise OhHellError(
                f"The {card} is one card too many: {now.players} hands of {now.cards} "
                f"are finished after {len(now.plays)} cards."
            )
        _check_fresh(now, card)
        plays = (*now.plays, Play(now.to_move, card))
        won, to_move = next_turn(now, plays)
        moments.append(replace(now, plays=plays, tricks_won=won, to_move=to_move))
    return moments


@reading("hand")
def as_dealt(hand: Hand, seat: int, now: Round) -> Hand:
    """The player's whole hand, from the hand as dealt or from what is left of it."""
    if len(hand) == now.cards:
        return tuple(sorted(hand))
    gone = {play.card for play in now.plays if play.seat == seat}
    dealt = gone.union(hand)
    if len(dealt) != now.cards:
        others = f" and played {listed(sorted(extra))}" if (extra := gone - set(hand)) else ""
        raise OhHellError(
            f"You list {counted(len(hand), 'card')}{others}, but each player was dealt {now.cards}."
        )
    return tuple(sorted(dealt))


@reading("played")
def check_plays(moments: Sequence[Round], seat: int, known: Sequence[Hand]) -> None:
    """Insist that some deal allows every play. `known` has each hand as dealt, or () if unseen."""
    _check_dealers_card(moments, known[-1])
    owners = {card: owner for owner, hand in enumerate(known) for card in hand}
    shown_out: dict[tuple[int, Suit], tuple[Round, Card]] = {}
    held = known[seat]
    for before, (player, card) in zip(moments, moments[-1].plays, strict=False):
        trick, who = f"In trick {before.trick_number}", bidder(player, before.players)
        if player == seat and held:
            _check_own(before, card, held, known[seat])
            held = tuple(other for other in held if other != card)
        elif owners.get(card, player) != player or (known[player] and card not in owners):
            owner = owners.get(card)
            whose = "yours" if owner == seat else "not the card on their forehead"
            raise OhHellError(
                f"{trick} the {card} comes from {'you' if player == seat else who}, but it is "
                f"{'on a forehead' if player == seat else whose}. "
                "Check the order of the cards, and when you bid."
            )
        elif earlier := shown_out.get((player, card.suit)):
            then, discard = earlier
            is_revoke = then.trick and then.trick[0].suit is card.suit
            duty = binding_duty(then, (card,))
            rule = "" if is_revoke else f" Whoever holds {duty.holding} must {duty.demand}."
            raise OhHellError(
                f"{trick} {who} plays the {card}, but showed out of {card.suit.plural} "
                f"earlier by playing the {discard}.{rule} Check both cards."
            )
        for suit in revealed_by(before, card, before.trick):
            shown_out.setdefault((player, suit), (before, card))
    if _shortage(moments[-1], known):
        before, first = next(pair for pair in pairwise(moments) if _shortage(pair[1], known))
        leads = "" if before.rules.trump_lead == "free" else ", and any trump that was led"
        raise OhHellError(
            f"No deal fits the {first.plays[-1].card} in trick {before.trick_number}: "
            f"{_shortage(first, known)}. Check the cards that did not follow suit{leads}."
        )


def _check_dealers_card(moments: Sequence[Round], dealt: Hand) -> None:
    """The dealer must play the card that was shown, and follow suit with it. Nobody else may."""
    shown, dealer = moments[0].dealers_card, moments[0].players - 1
    if shown and dealt and shown not in dealt:
        with reading("turned"):
            raise OhHellError(
                f"These rules turn the dealer's own card, but you deal and do not hold the {shown}."
            )
    for before, (player, card) in zip(moments, moments[-1].plays, strict=False):
        if not (shown := before.dealers_card):
            return
        trick = f"In trick {before.trick_number}"
        if card == shown and player != dealer:
            who = bidder(player, before.players)
            raise OhHellError(f"{trick} the {card} comes from {who}, but it is the dealer's.")
        lacking = revealed_by(before, card, before.trick)
        is_due = before.trick_number == before.cards or shown.suit in lacking
        if player == dealer and card != shown and is_due:
            raise OhHellError(
                f"{trick} the dealer cannot have played the {card}, while holding the {shown}."
            )


def _check_fresh(now: Round, card: Card) -> None:
    if card == now.aside:
        raise OhHellError(
            f"The {card} is the turned card, so nobody can play it in trick {now.trick_number}."
        )
    for place, play in enumerate(now.plays):
        if play.card == card:
            first, second = place // now.players + 1, now.trick_number
            when = f"trick {first}" if first == second else f"tricks {first} and {second}"
            raise OhHellError(f"The {card} is played twice, in {when}. Change one.")


def _check_own(before: Round, card: Card, held: Hand, dealt: Hand) -> None:
    if card not in dealt:
        raise OhHellError(
            f"In trick {before.trick_number} the {card} comes at your turn, but it is not in "
            "your hand. Check the order of the cards. If you listed only the cards that you have "
            "left, also give the number of cards dealt."
        )
    if card not in (legal := playable(before, held, before.trick)):
        raise OhHellError(
            f"In trick {before.trick_number} you cannot have played the {card}. "
            f"{binding_duty(before, held).reason()}: {listed(legal, 'or')}."
        )


def _shortage(now: Round, known: Sequence[Hand]) -> str:
    """Say why the unseen cards cannot fill the hidden hands, or nothing if they can."""
    # By Hall's theorem a deal exists unless, for some suits, the players
    # who can hold nothing else need more cards than those suits have left.
    seen = {now.turned, *(play.card for play in now.plays)}.union(*known)
    left = Counter(card.suit for card in now.rules.deck if card not in seen)
    gone = Counter(play.seat for play in now.plays)
    gone[now.players - 1] += bool(now.dealers_card)
    voids = shown_voids(now)
    hidden = [seat for seat in range(now.players) if not known[seat] and gone[seat] < now.cards]
    for size in range(len(Suit)):
        for suits in combinations(Suit, size):
            stuck = [seat for seat in hidden if len(voids[seat].union(suits)) == len(Suit)]
            needed = sum(now.cards - gone[seat] for seat in stuck)
            supply = sum(left[suit] for suit in suits)
            if needed > supply:
                who = listed(bidder(seat, now.players) for seat in stuck)
                lacking = listed((suit.plural for suit in Suit if suit not in suits), "or")
                return (
                    f"{who} would still hold {counted(needed, 'card')} with no {lacking}, "
                    f"and the unseen cards have {supply or 'none'} like that"
                )
    return ""
