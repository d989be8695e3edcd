"""Good players with one planted flaw, and the rounds that they play among club bots."""

from functools import cache
from random import Random

import ohhell_tutor as oh
from ohhell_tutor._coach.gaps import graded_round
from ohhell_tutor._engine.cards import beats, winning_card
from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.rounds import Grades, grades_entry, home_entry

FLAWS = ("overbid", "underbid", "lead", "grab", "duck", "wrong-card")


def slips(flaw, view, right):
    """The choices by which this flaw could show, in place of the right one."""
    if view.is_bidding:
        wrong = {"overbid": right + 1, "underbid": right - 1}.get(flaw)
        return [bid for bid in view.legal_bids if bid == wrong]
    others = [card for card in view.legal_cards if card != right]
    if not view.trick:
        return others if flaw == "lead" else []
    top = winning_card(view.trick, view.trump)
    aims = {"grab": (False, True), "duck": (True, False)}
    wanted = [(False, False), (True, True)] if flaw == "wrong-card" else [aims.get(flaw)]
    ahead = {card: beats(card, top, view.trump) for card in view.legal_cards}
    return [card for card in others if (ahead[right], ahead[card]) in wanted]


def flawed(flaw, share, seed=0):
    """The expert, but in this share of its chances it makes the slip furthest from right."""
    whim, expert = Random(seed), oh.Bot("expert", seed)

    def choose(view):
        right = expert.choose(view)
        if not (wrong := slips(flaw, view, right)) or whim.random() >= share:
            return right
        return wrong[0] if view.is_bidding else max(wrong, key=lambda c: abs(c.rank - right.rank))

    return choose


def played(player, sizes, players=4, seed=0, rules=None):
    """A (position, seat) pair for each hand size. The seat moves round the table."""
    pairs = []
    for number, cards in enumerate(sizes):
        seat = (number + number // players) % players
        table = [player if each == seat else "club" for each in range(players)]
        start = oh.deal(players, cards, 10_000 * seed + number, rules)
        pairs.append((oh.play_round(start, table, number), seat))
    return pairs


def kept(*flaws):
    """A record of 14 short graded rounds with each of these flaws in turn, or as the "expert"."""
    return Record(attempts=[each for at, flaw in enumerate(flaws) for each in _entries(flaw, at)])


@cache
def _entries(flaw, seed):
    entries = []
    for number, (finished, seat) in enumerate(played(flawed(flaw, 1), [2] * 14, seed=seed)):
        entry = home_entry(finished, seat, "ABCD", 1_800_000_000 + 100 * seed + number)
        entries += (
            entry,
            grades_entry(entry.id, Grades(0, graded_round(finished, seat)), entry.time),
        )
    return entries
