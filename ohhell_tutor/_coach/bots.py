"""Computer players: three levels, or a learner's own function. Each sees only its own view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from sysconfig import get_path
from traceback import FrameSummary, extract_tb
from typing import Any, Protocol, TypeVar

from .._engine.cancelling import Cancelled, check_cancelled
from .._engine.cards import Card, Choice, beats, codes, winning_card
from .._engine.errors import OhHellError, quoted
from .._engine.heavy import heavy
from .._engine.notation import one_of, parse_card, parse_number
from .._engine.position import Position, mover
from .._engine.rules import Rules
from .._engine.view import View, keywords_of, seen_by
from .._shipped import PACKAGE
from .._text.words import listed, one_line
from .advice import check_turn, outlooks, seed_for
from .estimate.forehead import HEEDED, forehead_chance
from .estimate.outlook import TRIVIAL, Outlook, in_64_bits
from .trick_count import is_standard_play, likely_tricks, lone_card_chance, nearest_bid, paying_bid

LEVELS = ("beginner", "club", "expert")
_GREED = 0.4
_LONGEST_ERROR = 500
_WIN = 100
"""What finishing first is worth in the last round, in points."""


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

    def choose(self, view: View) -> Choice:
        """A legal bid or card for the player to move."""
        choices: tuple[Choice, ...] = check_turn(view).legal_bids or view.legal_cards
        if len(choices) == 1:
            return choices[0]
        whim = Random(seed_for(view, self.seed))
        if view.cards == 1 and (chance := _counted_chance(view, self.level)) is not None:
            if self.level == "expert" and view.totals:
                best, other = outlooks(view, self.seed)
                if best.wins_more_than(other):
                    return best.choice
            hope = whim.uniform(-0.6, 0.6) if self.level == "beginner" else 0
            return paying_bid(view.rules, chance + hope * chance * (1 - chance))
        if self.level == "expert":
            return heavy(_expert_choice, view, self.seed)
        if view.is_bidding:
            count = likely_tricks(view) if self.level == "club" else _beginner_count(view, whim)
            return nearest_bid(view, count, _GREED)
        if self.level == "beginner":
            return _beginner_card(view)
        from .estimate.card_policy import preferred_card  # Loads numpy.

        return preferred_card(view)


def _expert_choice(view: View, seed: int) -> Choice:
    return expert_pick(view, *outlooks(view, seed))


def _counted_chance(view: View, level: str) -> float | None:
    """The chance of taking a one-card round's trick, where the level's usual way will not do."""
    if view.rules.forehead:
        # The coach is not told its rivals' level, so its odds hold only if all read a table alike.
        return forehead_chance(view, HEEDED)
    # A rule of thumb is for standard play, hidden cards, and two bids that pay about the same.
    pays_evenly = [paying_bid(view.rules, chance) for chance in (0.4, 0.6)] == [0, 1]
    is_usual = pays_evenly and not view.dealers_card and is_standard_play(view)
    return None if is_usual or level == "expert" else lone_card_chance(view)


def steady_choice(view: View) -> Choice:
    """The expert's choice, with even its play-outs the same on every host. It takes longer."""
    with in_64_bits():
        return expert_pick(view, *outlooks(view, 0))


def expert_pick(view: View, best: Outlook, *others: Outlook) -> Choice:
    """Of the choices that are about as good as the best, the furthest ahead of an average rival.

    With totals it takes none that is clearly worse for the win, which in the last round counts too.
    """
    close = [
        each
        for each in others
        if (each.is_as_good_as(best) or best.points - each.points < TRIVIAL)
        and not any(other.wins_more_than(each) for other in (best, *others))
    ]

    def lead(each: Outlook) -> tuple[bool, float]:
        ahead = each.points - each.rival_points / (view.players - 1)
        wins = each.race.wins if each.race and not view.rounds_to_come else 0
        return each.is_sure, round(ahead + _WIN * wins, 9)  # Rounding must not settle a tie.

    return max([best, *(close if best.samples else ())], key=lead).choice


def _beginner_count(view: View, whim: Random) -> float:
    """Count aces, kings and trumps with some hope or fear, alike at any table of three to seven.

    Even a beginner sees that a short deck, or another size of table, changes what they are worth.
    """

    def worth(card: Card) -> float:
        if card.suit is view.trump:
            return 1 if card.rank > 10 else 0.5
        return {14: 1, 13: 0.6, 12: 0.3}.get(card.rank, 0)

    deck, count = view.rules.deck, view.tricks_won[view.seat] + whim.uniform(-0.4, 0.4)
    scale, spare = 1.0, 0.0
    if not is_standard_play(view):
        scale = len(deck) / view.players / sum(map(worth, deck))
        # No card is worth more than a trick, so what the best cannot carry is spread over all.
        spare = sum(max(scale * worth(card) - 1, 0) for card in deck) / len(deck)
    for card in view.hand:
        count += min(scale * worth(card), 1) + spare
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


class Chooser(Protocol):
    """Anything that chooses as a `Bot` does."""

    def choose(self, view: View, /) -> Any:
        """A bid or a card."""


_Choice = TypeVar("_Choice", bound=Choice)
PlayerLike = str | Callable[[View], Any] | Chooser


@dataclass(frozen=True, slots=True)
class SeatedBot:
    """A player with a name, whose choices are checked. Begin with `SeatedBot.of`."""

    name: str
    function: Callable[[View], Any]

    @classmethod
    def of(cls, player: object, seed: int, name: str = "") -> "SeatedBot":
        """Read a level's name, a function, or anything with `.choose`."""
        bot = Bot(player, seed) if isinstance(player, str) else player
        if isinstance(bot, type):
            raise OhHellError(f"{bot.__name__} is a class. Give one of them: {bot.__name__}().")
        if not callable(function := getattr(bot, "choose", bot)):
            raise OhHellError(
                f'{quoted(player)} is not a player. Give a level, like "club", or a function that '
                "takes a view. Write a function's name without brackets."
            )
        usual = bot.level if isinstance(bot, Bot) else getattr(bot, "__name__", type(bot).__name__)
        return cls(name or usual.strip("<>"), function)

    def at(self, place: int, seed: int) -> "SeatedBot":
        """Itself. A bot in another process must be told its place, and a seed for its chance."""
        return self

    def why_out(self) -> str:
        """Nothing, unless it can no longer be asked at all."""
        return ""

    def choose(self, now: Position, legal: Sequence[_Choice], occasion: str) -> _Choice:
        """One of the mover's `legal` choices. An error names the `occasion`, and gives the view."""
        if len(legal) == 1:
            return legal[0]
        view = seen_by(now, mover(now), now.hands)
        try:
            return self.answer(view, legal)
        except BotFault as fault:
            what, *advice = fault.args
            raise OhHellError(
                f"The bot {quoted(self.name)} {what}, {occasion}. {''.join(advice)}"
                f"To repeat it, give the bot this view:\n{view_as_python(view)}"
            ) from fault.__cause__

    def answer(self, view: View, legal: Sequence[_Choice]) -> _Choice:
        """Ask the function, and raise a `BotFault` unless it gives one of the legal choices."""
        check_cancelled()
        try:
            answer = self.function(view)
        except (KeyboardInterrupt, Cancelled):
            raise
        except BaseException as error:  # A bot's `sys.exit()` must not end the match.
            raise BotFault(raised(error)) from error
        for each in legal:  # Most bots hand back one of these very objects, which needs no reading.
            if each is answer:
                return each
        try:
            choice = parse_number(answer, "a bid") if view.is_bidding else parse_card(answer)
            return legal[legal.index(choice)]
        except ValueError:  # It is no bid or card at all, or not a legal one.
            must = f"must {'bid' if view.is_bidding else 'play'} {listed(legal, 'or')}"
            forgot = "Is a return missing? " if answer is None else ""
            raise BotFault(f"chose {quoted(answer)}, but {must}", forgot) from None


class BotFault(Exception):
    """What a bot did wrong, to follow its name, and then any advice."""


def raised(error: BaseException) -> str:
    """Tell an error on one line, with the last place in the learner's own code."""
    frames = [each for each in extract_tb(error.__traceback__) if _is_theirs(each)]
    place = f" (line {frames[-1].lineno}, in {frames[-1].name})" if frames else ""
    told = one_line(f"{type(error).__name__}: {error}")[:_LONGEST_ERROR].removesuffix(":")
    return f"raised {told}{place}"


def view_as_python(view: View) -> str:
    """The call that makes this view. An ending has no history, so it is only shown."""
    if view.is_ending:
        return repr(view)
    given = keywords_of(view)
    arguments = [f"{key}={value!r}" for key, value in given.items() if value not in ((), "")]
    arguments += [] if view.rules == Rules() else [f"rules=oh.{view.rules!r}"]
    return f"oh.View.from_hand({codes(view.hand)!r}, {', '.join(arguments)})"


def _is_theirs(frame: FrameSummary) -> bool:
    """Whether this line is the learner's, and not a library's."""
    return not frame.filename.startswith((*map(get_path, ("stdlib", "purelib")), str(PACKAGE)))
