"""Tell a line trick by trick. "Must" is kept for a player whom the rules leave no other way."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...._engine.cards import Card
from ...._engine.position import mover
from ...._engine.round import Play, winning_play
from ...._text.words import listed
from ...voice import Voice, number
from ..card_facts import cards_above, fate_of, sure_trumps
from ..contest import Contest
from ..defeat import Defeat
from ..lines import Trick
from .right_card import deed_told

MOST_TOLD, FEWEST_TOLD = 4, 2
"""Of a line with more tricks, only the first and the deciding one are told."""


class _Act(NamedTuple):
    """Something that a player does. With no seat, it is a whole clause."""

    seat: int | None
    words: str


def threat_told(
    defeat: Defeat, contest: Contest, voice: Voice, it: Card | None, most: int = MOST_TOLD
) -> list[str]:
    """How the bid is lost, a clause for each sentence. `it` is the card that is being judged."""
    if defeat.fork:
        return _dilemma(defeat, contest, voice, it, most)
    is_brief = defeat.is_stuck and defeat.decided < FEWEST_TOLD
    shown = defeat.tricks if is_brief else defeat.tricks[: defeat.decided + 1]
    *told, last = line_told(shown, defeat.decided, voice, it, most)
    trick, seat = defeat.tricks[defeat.decided], contest.bidder
    miss, shown_miss = abs(contest.need(defeat.tricks[-1].after)), 1
    if defeat.side == "over":
        shown_miss = len(sure_trumps(trick.after, seat)) - contest.need(trick.after)
    # A count that the tricks told do not add up to would only puzzle the learner.
    is_counted = defeat.is_stuck or miss == shown_miss
    side = "over" if defeat.side == "over" else "short"
    ends = f"{voice.does(seat, 'end')} {number(miss) if is_counted else 'up'} {side}"
    if not defeat.is_least:
        return [*told, last, f"in this line {ends}"]
    if is_counted and not trick.certain and contest.keepers == (voice.you,):
        ends += " at best"
    if defeat.is_stuck:
        rest = trick.after.hands[seat]
        cards = f"{voice.whose(seat)} {listed(rest)}"
        wins = f"{cards} must win too"
        if any(cards_above(trick.after, seat, card) for card in rest):
            wins = f"{cards} can be left to win too"
        return [*told, last, f"{voice.does(seat, 'are')} stuck on lead, and {wins}: {ends}"]
    if defeat.side == "over" and contest.need(trick.after) >= 0:
        sure = sure_trumps(trick.after, seat)
        if new := [card for card in sure if card not in sure_trumps(defeat.start, seat)]:
            gone, are = cards_above(defeat.start, seat, new[-1]), "are" if new[1:] else "is"
            fallen = f"the {listed(gone)}" if len(gone) < MOST_TOLD else "the higher trumps"
            promoted = f"with {fallen} gone, the {listed(new)} {are} sure to win"
            return [*told, last, f"{promoted}{' too' if sure != tuple(new) else ''}: {ends}"]
        return [*told, last, f"with the {listed(sure)} to come, {ends}"]
    if trick.is_now and trick.card == it and str(it) not in last and _has_room(defeat, contest):
        last += f", and the {it} is wasted"
    return [*told, f"{last}: {ends}"]


def _has_room(defeat: Defeat, contest: Contest) -> bool:
    """Is a bid that ends short lost for want of a winner, and not for want of tricks to come?"""
    need = contest.need(defeat.tricks[0].after)
    return defeat.side == "under" and need < len(defeat.tricks)


def line_told(
    tricks: Sequence[Trick], last: int, voice: Voice, it: Card | None, most: int = MOST_TOLD
) -> list[str]:
    """The tricks up to the one at `last`. Any later ones show which discards matter."""

    def told(*places: int) -> list[str]:
        return _joined([act for at in places for act in _acts(tricks, at, voice, it)], voice)

    if last < most:
        return told(*range(last + 1))
    first, *rest = told(last)
    return [*told(0), f"later, {first}", *rest]


def _joined(acts: list[_Act], voice: Voice) -> list[str]:
    """One player's acts make one clause, and two clauses make a sentence."""
    clauses: list[str] = []
    for seat, run in groupby(acts, key=lambda act: act.seat):
        words = [act.words for act in run]
        in_turn = ", then ".join(filter(None, (", ".join(words[:-1]), words[-1])))
        clauses += words if seat is None else [f"{voice.who(seat)} {in_turn}"]
    starts = range(len(clauses) % 2, len(clauses), 2)
    return [*clauses[: len(clauses) % 2], *(", and ".join(clauses[at : at + 2]) for at in starts)]


def _acts(tricks: Sequence[Trick], place: int, voice: Voice, it: Card | None) -> Iterator[_Act]:
    trick = tricks[place]
    lead, own, winner = trick.lead, trick.own, trick.winner
    card = f"the {it}" if trick.card == it else voice.owned(own)
    thrown = _thrown(tricks, place, it)
    live = (lead.card.suit, trick.after.trump)
    verbs = ["drop" if play.card.suit in live else "throw" for play in thrown]
    aside = listed(
        f"{voice.does(play.seat, verb)} the {play.card}"
        for play, verb in zip(thrown, verbs, strict=True)
    )
    aside = aside and f" ({aside})"

    def does(play: Play, verb: str, rest: str) -> _Act:
        return _Act(play.seat, f"{voice.verb(play.seat, verb)} {rest}")

    if winner == lead and not (trick.won or trick.is_now):
        if trick.followed:
            verb = "draw" if lead.card.suit is trick.after.trump else "capture"
            yield does(lead, verb, f"{card} with the {lead.card}{aside}")
        else:
            yield does(lead, "win", f"with the {lead.card}{aside}")
        return
    if not trick.is_now and not (trick.led and trick.won):
        yield does(lead, "lead", f"the {lead.card}")
        card = "it" if trick.led else card
    is_plain = winner == lead or place == len(tricks) - 1  # Or else who leads next is a mystery.
    if trick.won:
        yield from _winning(trick, voice, card, aside, is_judged=trick.card == it)
    elif trick.discarded and winner.card.suit is not lead.card.suit and not trick.is_now:
        yield does(winner, "ruff", f"with the {winner.card}{aside}")
    elif trick.discarded:
        yield does(winner, "take", f"{'this' if trick.is_now else 'the'} trick{aside}")
    elif trick.is_now and (_is_down(winner, trick, it) or _was_behind(trick, it)):
        yield does(winner, "take", f"this trick{aside}")
    elif trick.cornered and lead.card == it and not trick.settled and is_plain:
        yield _Act(None, f"{card} must fall{aside}")
    else:
        verb = "ruff" if trick.was_ruffed else "take"
        yield does(winner, verb, f"{card} with the {winner.card}{aside}")


def _is_down(play: Play, trick: Trick, it: Card | None) -> bool:
    cards = [each.card for each in trick.trick]
    return it in cards and play.card in cards[: cards.index(it)]


def _was_behind(trick: Trick, it: Card | None) -> bool:
    """Was the bidder's card losing already, once it and the card judged were due?"""
    cards = [play.card for play in trick.trick]
    if it is None or it not in cards[cards.index(trick.card) :]:
        return False
    so_far = trick.trick[: cards.index(it) + (it == trick.card)]
    return winning_play(so_far, trick.after.trump) != trick.own


def _winning(
    trick: Trick, voice: Voice, card: str, aside: str, *, is_judged: bool
) -> Iterator[_Act]:
    seat, turn, ducker = trick.own.seat, trick.turn, trick.ducker
    is_open = turn is None or fate_of(turn, trick.card) != "wins"
    must = trick.cornered and not (is_judged or is_open)
    if not (trick.followed or is_judged):
        verb = "must ruff" if must else voice.verb(seat, "ruff")
        yield _Act(seat, f"{verb} with the {trick.card}{aside}")
    elif trick.led and all(play.card.suit is not trick.card.suit for play in trick.trick[1:]):
        yield _Act(None, f"{card} wins as nobody can follow suit{aside}")
    elif ducker and not (trick.is_now and not is_open):
        yield _Act(None, f"{card} wins as {voice.does(ducker.seat, 'duck')}{aside}")
    else:
        yield _Act(None, f"{card} {'must win' if must else 'wins'}{aside}")


def _thrown(tricks: Sequence[Trick], place: int, it: Card | None) -> list[Play]:
    """The bidder's discard, and any card that makes a later winner or room for a later ruff."""
    trick, later = tricks[place], tricks[place + 1 :]
    cards = [play.card for play in trick.trick]
    fresh = trick.trick[cards.index(it) + 1 :] if it in cards else trick.trick

    def matters(play: Play) -> bool:
        led = [each for each in later if each.lead.card.suit is play.card.suit]
        if led and led[0].was_ruffed and led[0].winner.seat == play.seat:
            return True
        return makes_a_winner(play)

    def makes_a_winner(play: Play) -> bool:
        wins = (each for each in later if each.won and each.followed)
        return any(
            each.card.suit is play.card.suit
            and each.card < play.card
            and not (each.ducker and each.ducker.seat == play.seat)
            for each in wins
        )

    def is_told(play: Play) -> bool:
        if play == trick.own:
            return trick.discarded
        if play.card.suit is trick.lead.card.suit:
            return play not in (trick.lead, trick.winner) and makes_a_winner(play)
        if play.card.suit is trick.after.trump:
            promoted = sure_trumps(trick.after, trick.own.seat)
            return play != trick.winner and any(card < play.card for card in promoted)
        return matters(play)

    return list(filter(is_told, fresh))[:2]


def _dilemma(over: Defeat, contest: Contest, voice: Voice, it: Card | None, most: int) -> list[str]:
    """The way to the fork, and then what each card there allows."""
    assert over.fork
    fork, place = over.fork, over.forked
    told = line_told(over.tricks[:place], place - 1, voice, it, most) if place else []
    trick, choice = over.tricks[place], f"{voice.does(mover(fork.position), 'have')} no good card"
    if fork.position.trick and not trick.is_now:
        choice = f"{voice.does(trick.lead.seat, 'lead')} the {trick.lead.card}, and {choice}"
    if (swing := over.swing) is None:
        return [*told, f"{choice}: the {fork.over} means too many, and the {fork.under} too few"]
    card = voice.owned(swing.own)
    fate = "is thrown away" if swing.discarded else f"loses to {voice.owned(swing.winner)}"
    wins = "it wins" if swing.card == fork.over else f"{card} wins later"
    loses = f"{'it' if swing.card == fork.under else card} {fate}"
    first, second = (
        f"{deed_told(fork.position, way)}, and"
        if len(contest.keepers) == 1
        else f"after the {way},"
        for way in (fork.over, fork.under)
    )
    return [*told, choice, f"{first} {wins}: too many", f"{second} {loses}: too few"]
