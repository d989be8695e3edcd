"""Mine hard first tricks, several times as fast as `ohhell-tutor generate --level hard`.

Run `python -m scripts.mine_hard FILE PLAYERS CARDS COUNT`, and give the file to `rebuild_library`.
The bots cost more than the solver, so nobody bids until the card is known to defy habit.
Earlier cards are played by rule, and the learner's bid may be moved by one.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from random import Random

import ohhell_tutor as oh
from ohhell_tutor._coach.proof.card_facts import choices, goes_ahead
from ohhell_tutor._engine.cards import DECK, Hand
from ohhell_tutor._engine.position import after_plays, before_bidding, mover
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.mining import (
    _BUDGETS,
    _after_club,
    _bids_are_credible,
    is_worth_offering,
    relabelled,
)
from ohhell_tutor._puzzles.mining.decisions import (
    _FEWEST_CHOICES,
    Decision,
    decisions,
    is_hard,
    opens_well,
)
from ohhell_tutor._puzzles.mining.good_player import habits
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._solver.aims import Aim, is_forced
from ohhell_tutor._solver.searches import current_search, search_budget

RULES = oh.Rules()


def mined(players: int, cards: int, seed: int, *, ruffs: bool) -> Iterator[oh.Puzzle | None]:
    """What each deal gives, without end: an opening lead, or else a chance to ruff one."""
    for number in count():
        turned, *dealt = Random(f"hard {seed} {number}").sample(DECK, players * cards + 1)
        hands = tuple(tuple(sorted(dealt[seat::players])) for seat in range(players))
        start, puzzle = before_bidding(hands, turned.suit, turned, None, RULES), None
        lead = replace(start, bids=(cards,) * players)
        moments = _voids(lead) if ruffs else [lead]
        tries = (_posed(start, now.trick, bid) for now in moments for bid in _bids(now))
        with suppress(oh.SearchLimitError):
            puzzle = next(filter(None, tries), None)
        yield puzzle


def _voids(lead: oh.Position) -> Iterator[oh.Position]:
    """The first turn of a player who cannot follow, after the top of each side suit is led."""
    for suit, top in {card.suit: card for card in lead.hands[0]}.items():
        if suit is lead.trump or all(any(c.suit is suit for c in hand) for hand in lead.hands):
            continue
        now = lead.after_play(top)
        while held := [card for card in now.legal_cards if card.suit is suit]:
            now = now.after_play(held[-1] if goes_ahead(now, held[-1]) else held[0])
        yield now


def _bids(now: oh.Position) -> Iterator[int]:
    """The bids that the player to move can force, but not by habit."""
    if len(choices(now)) < _FEWEST_CHOICES or not habits(now):
        return
    current_search().forget()
    aim = Aim(mover(now))
    for bid in range(1, now.cards - 1):
        now = replace(now, bids=(bid,) * now.players)
        with search_budget(_BUDGETS[now.players] // 2):
            is_found = is_forced(now, aim) and Decision(now, aim).defies_habit
        if is_found:
            yield bid


def _posed(now: oh.Position, trick: Hand, bid: int) -> oh.Puzzle | None:
    """The puzzle with this bid for the learner, which must be within one of the club bot's."""
    aim = Aim(len(trick))
    while now.is_bidding:
        usual = _after_club(now)
        is_own = now.to_move == aim.seat
        if is_own and (abs(usual.bids[-1] - bid) > 1 or bid not in now.legal_bids):
            return None
        now = now.after_bid(bid) if is_own else usual
    first = Decision(after_plays(now, trick), aim)
    if not (_bids_are_credible(now) and opens_well(first) and first.trap):
        return None
    current_search().forget()
    with search_budget(_BUDGETS[now.players]):
        _, *later = decisions(first.position, aim)
    if not is_hard((first, *later)):
        return None
    puzzle = relabelled(make_puzzle(first.position))
    return puzzle if is_worth_offering(puzzle) else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("players", type=int, choices=range(3, 7))
    parser.add_argument("cards", type=int, choices=range(5, 9))
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ruffs", action="store_true", help="chances to ruff, and not leads")
    given = parser.parse_args()
    deals = mined(given.players, given.cards, given.seed, ruffs=given.ruffs)
    puzzles = islice(filter(None, deals), given.count)
    given.file.write_text(dump_puzzles(puzzles), "utf-8", newline="\n")
