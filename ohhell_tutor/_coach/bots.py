"""Computer players. Each sees one player's view and nothing else."""

from dataclasses import dataclass
from random import Random

from .._engine.cards import Card, beats, winning_card
from .._engine.notation import one_of, parse_number
from .._engine.view import View
from .advice import GAME_EFFORT, check_turn, outlooks, seed_for
from .estimate.forehead import HEEDED, forehead_chance
from .estimate.outlook import TRIVIAL, Outlook
from .trick_count import likely_tricks, lone_card_chance, nearest_bid, paying_bid

LEVELS = ("beginner", "club", "expert")
_GREED = 0.4


@dataclass(frozen=True, slots=True)
class Bot:
    """A player at one of three levels: "beginner", "club" or "expert".

    It keeps no memory, so the same view and seed always give the same choice.

    >>> from ohhell_tutor import Position
    >>> deal = Position.from_hands(["AS KS", "4H 5H", "KD 3C"], trump="spades")
    >>> Bot("club").choose(deal.view(0))
    2
    """

    level: str = "expert"
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "level", one_of(self.level, LEVELS, "a bot's level"))
        object.__setattr__(self, "seed", parse_number(self.seed, "a seed"))

    def choose(self, view: View) -> int | Card:
        """A legal bid or card for the player to move."""
        choices: tuple[int | Card, ...] = check_turn(view).legal_bids or view.legal_cards
        if len(choices) == 1:
            return choices[0]
        whim = Random(seed_for(view, self.seed))
        if view.cards == 1 and (chance := _counted_chance(view, self.level)) is not None:
            hope = whim.uniform(-0.6, 0.6) if self.level == "beginner" else 0
            return paying_bid(view.rules, chance + hope * chance * (1 - chance))
        if self.level == "expert":
            return _expert_choice(view, self.seed)
        if view.is_bidding:
            count = likely_tricks(view) if self.level == "club" else _beginner_count(view, whim)
            return nearest_bid(view, count, _GREED)
        return _club_card(view) if self.level == "club" else _beginner_card(view)


def _counted_chance(view: View, level: str) -> float | None:
    """The chance of taking a one-card round's trick, where the level's usual way will not do."""
    if view.rules.forehead:
        # The coach is not told its rivals' level, so its odds hold only if all read a table alike.
        return forehead_chance(view, HEEDED)
    # A rule of thumb is for hidden cards, and for two bids that pay about the same.
    pays_evenly = [paying_bid(view.rules, chance) for chance in (0.4, 0.6)] == [0, 1]
    is_usual = pays_evenly and not view.dealers_card
    return None if is_usual or level == "expert" else lone_card_chance(view)


def _expert_choice(view: View, seed: int) -> int | Card:
    """Of the choices that are about as good as the best, the furthest ahead of an average rival."""
    best, *others = outlooks(view, seed, effort=GAME_EFFORT)
    close = [
        each for each in others if each.is_as_good_as(best) or best.points - each.points < TRIVIAL
    ]

    def lead(each: Outlook) -> tuple[bool, float]:
        return each.is_sure, each.points - each.rival_points / (view.players - 1)

    return max([best, *(close if best.samples else ())], key=lead).choice


def _club_card(view: View) -> Card:
    from .estimate.card_policy import preferred_card  # Loads numpy.

    return preferred_card(view)


def _beginner_count(view: View, whim: Random) -> float:
    """Count aces, kings and trumps with some hope or fear, whatever the size of the table."""
    count = view.tricks_won[view.seat] + whim.uniform(-0.4, 0.4)
    for card in view.hand:
        if card.suit is view.trump:
            count += 1 if card.rank > 10 else 0.5
        else:
            count += {14: 1, 13: 0.6, 12: 0.3}.get(card.rank, 0)
    return count


def _beginner_card(view: View) -> Card:
    """Grab tricks until the bid is reached, then play low, and so keep the dangerous cards."""
    cards = sorted(view.legal_cards, key=lambda card: (card.suit is view.trump, card.rank))
    if view.tricks_won[view.seat] >= view.bids[view.seat]:
        return cards[0]
    if not view.trick:
        return max(cards, key=lambda card: card.rank)
    best = winning_card(view.trick, view.trump)
    winners = [card for card in cards if beats(card, best, view.trump)]
    return winners[-1] if winners else cards[0]
