"""Mine puzzles with the hands hidden, and their twins, from rounds among simulated players."""

from dataclasses import replace
from random import Random

from ..._coach.estimate.rollouts import played_out
from ..._engine.cards import DECK
from ..._engine.game import deal
from ..._engine.position import Position, mover
from ..._engine.rules import Rules
from ..library import level_of, listing_of
from ..puzzle import Puzzle
from .filters import MOST_CARDS, Wanted, most_dealt
from .hidden_puzzle import disagree, posed

_SORTS = ("bid", "lead", "card", "proved") * 4 + ("twins",) * 2
"""What each number looks for in turn, so that the easiest sort to find does not fill a library."""
_SORT_OF_THEME = dict.fromkeys(("bid-less", "bid-more", "read-the-bids"), "bid")
_SORT_OF_THEME["sure-thing"] = "proved"
_PLAYERS = (3, 3, 4, 4, 4, 4, 5, 5, 6, 7)
_CARDS = (3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10)
_NO_TRUMP = 0.08
_CREDIBLE = 2
"""The most tricks by which the bids of a twin pass or miss their share."""
ROUNDS, _TRIES = 12, 4


def mine_hidden(seed: int, number: int, wanted: Wanted) -> tuple[Puzzle, ...]:
    """One puzzle of the sort wanted or a pair of twins, or else none after a few rounds."""
    random, sort = Random(f"hidden {seed} {number}"), _SORTS[number % len(_SORTS)]
    if wanted.theme:
        sort = _SORT_OF_THEME.get(wanted.theme) or random.choice(("lead", "card"))
    for _ in range(ROUNDS):
        moments = [now for now in played_out(_dealt(random, wanted)) if _is_of(now, sort, wanted)]
        for now in random.sample(moments, len(moments))[: None if sort == "proved" else _TRIES]:
            found = (
                _twins(now, random) if sort == "twins" else [posed(now, proved=sort == "proved")]
            )
            puzzles = tuple(each for each in found if each and _is_wanted(each, wanted))
            if puzzles and len(puzzles) == len(found):
                return puzzles
    return ()


def twin_key(puzzle: Puzzle) -> object:
    """What twins have in common."""
    now = puzzle.position
    return now.players, now.turned, puzzle.learner, now.hands[puzzle.learner], len(now.plays)


def _dealt(random: Random, wanted: Wanted) -> Position:
    players = random.choice([each for each in _PLAYERS if each in wanted.tables])
    cards = min(max(random.choice(_CARDS), wanted.cards or 0), most_dealt(players), MOST_CARDS)
    if wanted.rules != Rules():
        return deal(wanted.rules, players, cards, random.getrandbits(48), random.randrange(1, 100))
    *dealt, turned = random.sample(DECK, players * cards + 1)
    hands = [dealt[seat::players] for seat in range(players)]
    if random.random() < _NO_TRUMP:
        return Position.from_hands(hands, trump=None, rules={"trump": "none"})
    return Position.from_hands(hands, turned=turned)


def _is_of(now: Position, sort: str, wanted: Wanted) -> bool:
    if len(now.legal_bids or now.legal_cards) < 2:
        return False
    seat = mover(now)
    left = len(now.hands[seat])
    if wanted.cards not in (None, left):
        return False
    if now.is_bidding:
        return sort == "bid" or (sort == "twins" and seat > 1)
    if not (0 <= now.bids[seat] - now.tricks_won[seat] <= left and left >= (wanted.cards or 3)):
        return False
    sorts = {"proved": left <= 4, "card": bool(now.trick)}
    return sorts.get(sort, sort != "bid" and not now.trick)


def _is_wanted(puzzle: Puzzle, wanted: Wanted) -> bool:
    level = level_of(listing_of(puzzle).rating)
    return wanted.theme in (None, *puzzle.themes) and wanted.level in (None, level)


def _twins(now: Position, random: Random) -> list[Puzzle | None]:
    """Two puzzles that differ only in the rivals' bids, and have different answers."""
    one, other = (_other_bids(now, step, random) for step in (1, -1))
    if one != other and disagree(one, other) and (first := posed(one)):
        second = posed(other)
        return [first, second] if second and set(first.right).isdisjoint(second.right) else []
    return []


def _other_bids(now: Position, step: int, random: Random) -> Position:
    """The same moment after the rivals have bid as high, or as low, as is credible."""
    bids, share = list(now.bids), len(now.bids) * now.cards / now.players
    rivals = [seat for seat in range(len(bids)) if seat != now.to_move]
    for seat in 2 * random.sample(rivals, len(rivals)):
        if 0 <= bids[seat] + step <= now.cards and step * (sum(bids) + step - share) <= _CREDIBLE:
            bids[seat] += step
    is_hooked = not now.is_bidding and sum(bids) == now.cards
    return now if is_hooked else replace(now, bids=tuple(bids))
