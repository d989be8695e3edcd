"""Each drill's questions: those with one right answer, and then those that the coach grades."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count, islice
from random import Random

from ..._coach.advice import advise
from ..._coach.bots import Bot
from ..._coach.estimate.outlook import TRIVIAL
from ..._coach.trick_count import likely_tricks
from ..._engine.cards import Card, Suit
from ..._engine.game import deal
from ..._engine.position import Position, after_choice, after_plays, mover
from ..._engine.round import binding_duty, revealed_by, shown_voids, tricks_of, winning_play
from ..._engine.rules import Rules
from ..._engine.view import View
from ..._puzzles import library
from ..._scene.blocks import CardRow
from ..._scene.table import Seating, arranged
from ..._text.words import counted, does, listed, seat_names
from .. import narration
from ..puzzle.judges import CoachJudge
from .question import Quiz

_CLEAR = 1.0
"""The points by which the best bid must beat the next, so that no answer rests on a whisker."""
_SEARCH = 6
"""How many deals to weigh in search of a telling one, before any clear one will do."""
_PATIENCE = 700
"""The search stops after this many hands, over the square of their size."""
_SCORINGS = {
    "tricks": "each trick scores 1, made or not, and an exact bid scores 10 more",
    "penalty": "an exact bid scores 5 plus the bid, and a miss loses 1 for each trick you are off",
    "squares": "an exact bid scores 10 plus its square, and a miss loses the square of the gap",
}


def winner(chance: Random, _size: int | None = None) -> Quiz:
    """Who takes this trick? The highest card on the table never does."""
    trumps = chance.choice((0, 0, 1, 2))
    while True:
        start = dealt(chance, chance.choice((3, 4, 4)), 1, 0)
        trick = [hand[0] for hand in start.hands]
        suits = [card.suit for card in trick]
        if suits[0] is start.trump or suits.count(suits[0]) < 2:
            continue
        for _ in trick:
            start = start.after_bid(0)
        over = after_plays(start, trick)
        seat, best = winning_play(over.plays, over.trump)
        ruffs = sum(suit is over.trump for suit in suits)
        if ruffs == trumps and best.rank < max(card.rank for card in trick):
            break
    learner = chance.randrange(over.players)
    names = seat_names(over.players, learner)
    answers = {
        f"{names[other]}: {card}": _why_wins(best, trick, over.trump)
        if card == best
        else f"{_why_loses(card, best, suits[0], over.trump)} {does(names[seat], 'win')} the trick."
        for other, card in enumerate(trick)
    }
    question = f"{narration.trumps(over)} {names[0]} led the {trick[0]}. Who takes the trick?"
    asking = Quiz.start(question, answers, f"{names[seat]}: {best}", over.view(learner))
    table = Seating(names, learner).table(over, linger=True)
    table["winner"] = None
    for player in table["seats"]:
        player["won"] = 0
    return replace(asking, table=table)


def _why_wins(best: Card, trick: list[Card], trump: Suit | None) -> str:
    top = max(trick, key=lambda card: card.rank)
    if best.suit is trump:
        which = "highest" if sum(card.suit is trump for card in trick) > 1 else "only"
        return f"The {best} is the {which} trump in the trick, so it beats even the {top}."
    return (
        f"Nobody played a trump, so the highest {best.suit.singular} wins: the {best}. "
        f"The {top} is not of the suit led, so it counts for nothing."
    )


def _why_loses(card: Card, best: Card, led: Suit, trump: Suit | None) -> str:
    if card.suit is best.suit:
        what = "trump" if card.suit is trump else card.suit.singular
        return f"The {best} is a higher {what} than the {card}."
    if card.suit is led:
        return f"The {card} follows suit, but the {best} is a trump, and beats any {led.singular}."
    return f"The {card} is neither a {led.singular} nor a trump, so it cannot win this trick."


def legal(chance: Random, size: int | None = None) -> Quiz:
    """Which cards may you play? Each wrong answer is a rule that beginners bring with them."""
    can_follow = chance.random() < 0.6
    while True:
        now = dealt(chance, 3, size or 5, 3)
        for _ in range(chance.choice((1, 2))):
            now = now.after_play(chance.choice(now.legal_cards))
        view, lead = now.view(len(now.trick)), now.trick[0]
        hand = arranged(view.hand, view.trump)
        is_bound = view.legal_cards != view.hand
        follow = [card for card in hand if is_bound and card in view.legal_cards]
        trumps = [card for card in hand if card.suit is view.trump]
        higher = [card for card in follow if card.rank > lead.rank]
        plain = [card for card in hand if card not in trumps]
        tempting = 0 < len(higher) < len(follow) if can_follow else not follow
        if tempting and trumps and len(follow + trumps) < len(hand) and lead.suit is not now.trump:
            break
    if follow:
        rule = f"{binding_duty(view, view.hand).reason()}: the {listed(follow, 'or')}."
        options = [
            (follow, f"{rule} Whether to go high or low is up to you."),
            (higher, f"You need not beat the {lead}. {rule}"),
            (trumps + follow, f"The {trumps[0]} is a trump, but it has to wait. {rule}"),
            (hand, f"That is so only when you have none of the suit led. {rule}"),
        ]
    else:
        rule = f"You have no {lead.suit.plural}, so you may play any card."
        options = [
            (hand, f"{rule} You may trump with the {trumps[0]}, or throw away the {plain[0]}."),
            (trumps, f"Nobody ever has to trump. {rule} The {plain[0]} is as legal as any."),
            (plain, f"{rule} That includes a trump, such as the {trumps[0]}."),
        ]
    labels = ["Any card" if cards is hand else listed(cards, "or") for cards, _ in options]
    answers = list(zip(labels, (reason for _, reason in options), strict=True))
    chance.shuffle(answers)
    leader = seat_names(view.players, view.seat)[0]
    question = (
        f"{narration.trumps(now)} {leader} led the {lead}. "
        "Which cards may you play? Pick the full list."
    )
    return Quiz.start(question, dict(answers), labels[0], view)


def score(chance: Random, size: int | None = None) -> Quiz:
    """What does this round score, in the classic game?"""
    cards, bid = size or chance.randint(5, 8), chance.randint(0, min((size or 5) - 1, 4))
    won = abs(bid + chance.choice((0, 0, 1, -1)))
    points = int(Rules().score(bid, won, cards))
    if won == bid:
        rule = f"You took exactly your bid, so you score 10 plus the bid: 10 + {bid} = {points}."
        slips = {
            bid: "That leaves out the 10 for being exact.",
            10: "The bid itself counts too.",
            10 + cards: "It is the bid that is added, not the number of cards.",
            0: "Only a miss scores nothing.",
        }
    else:
        side = "many" if won > bid else "few"
        rule = f"You bid {bid} and took {won}. One too {side} is a miss, and a miss scores 0."
        slips = {
            10 + bid: f"That is the score for taking exactly {bid}.",
            10 + won: f"That is the score for bidding {won} and making it.",
            won: "Some tables give a point for each trick, but the classic game does not.",
        }
    reasons = {wrong: f"{slip} {rule}" for wrong, slip in slips.items()} | {points: rule}
    question = (
        f"In a round of {cards} cards you bid {bid} and take {counted(won, 'trick')}. "
        "What do you score?"
    )
    answers = {str(each): reasons[each] for each in sorted(reasons)}
    return Quiz.start(question, answers, str(points))


def hook(chance: Random, size: int | None = None) -> Quiz:
    """Which bid is the dealer barred from? Now and then, none is."""
    overbid = chance.random() < 0.25
    while True:
        players = chance.choice((3, 4, 5))
        now = dealt(chance, players, size or chance.randint(3, 5), players - 1)
        total, cards = sum(now.bids), now.cards
        if total and (total > cards) == overbid:
            break
    so_far = f"The bids so far make {' + '.join(map(str, now.bids))} = {total}"
    barred, free = cards - total, "None is barred"
    if overbid:
        rule = f"{so_far}, already more than the {cards} tricks, so you may bid what you like."
    else:
        rule = f"{so_far}, so a bid of {barred} would bring the total to exactly {cards}."
    answers = {
        str(bid): f"{rule} The hook forbids that, so someone has to miss."
        if bid == barred
        else f"A bid of {bid} brings the total to {total + bid}, which is allowed. {rule}"
        for bid in range(cards + 1)
    }
    question = f"You dealt {cards} cards each, and bid last. Which bid does the hook bar?"
    right = free if overbid else str(barred)
    return Quiz.start(question, answers | {free: rule}, right, now.view(players - 1))


_PLAYERS = 4
_Ask = Callable[[Random, View, Suit], Quiz | None]


def voids(chance: Random, size: int | None = None) -> Quiz:
    """Three or four tricks are laid out, each in the order played."""
    asks: tuple[_Ask, ...] = (_who_is_out, _who_is_out, _highest_out, _trumps_out)
    ask = chance.choice(asks)
    while True:
        now = dealt(chance, _PLAYERS, size or 7, _PLAYERS)
        for _ in range(_PLAYERS * chance.choice((3, 4))):
            now = after_choice(now, Bot("club").choose(now.view(mover(now))))
        view = now.view(mover(now))
        if asking := ask(chance, view, chance.choice(tricks_of(view))[0].card.suit):
            break
    names = seat_names(_PLAYERS, view.seat)
    rows: list[CardRow] = [
        {
            "label": f"{number}. {', '.join(names[play.seat] for play in trick)}",
            "cards": [{"code": play.card.code} for play in trick],
        }
        for number, trick in enumerate(tricks_of(view), 1)
    ]
    return replace(
        asking, exhibits=({"kind": "cards", "label": "The tricks, in order", "rows": rows},)
    )


def _who_is_out(_chance: Random, view: View, suit: Suit) -> Quiz | None:
    names = seat_names(view.players, view.seat)
    rivals = [(view.seat + step) % view.players for step in range(1, view.players)]
    out = [seat for seat in rivals if suit in shown_voids(view)[seat]]
    if len(out) != 1:
        return None
    number, lead, thrown = next(
        (number, trick[0].card, card)
        for number, trick in enumerate(tricks_of(view), 1)
        for seat, card in trick
        if seat in out and suit in revealed_by(view, card, [trick[0].card])
    )
    proof = (
        f"In trick {number} the {lead} was led and {names[out[0]]} played the {thrown}, "
        f"which is allowed only with no {suit.plural} left."
    )
    answers = {
        names[seat]: proof
        if seat in out
        else f"{names[seat]} has never failed to follow a {suit.singular} lead. {proof}"
        for seat in rivals
    }
    question = f"Which rival has shown that they have no {suit.plural}?"
    return Quiz.start(question, answers, names[out[0]], view)


def _highest_out(_chance: Random, view: View, suit: Suit) -> Quiz | None:
    top = [card for card in reversed(view.rules.deck) if card.suit is suit][:5]
    out = [card for card in top if card in view.unseen]
    if not out or out[0] == top[0]:
        return None
    gone = listed(f"the {card} {_whereabouts(view, card)}" for card in top[: top.index(out[0])])
    proof = f"The {out[0]} is the highest: {gone}. A rival may hold it, or it may not be dealt."
    answers = {
        str(card): f"The {card} {_whereabouts(view, card)}, so the {out[0]} is the one to watch."
        if card not in out
        else proof
        if card == out[0]
        else f"The {card} is still unseen, but it is not the highest. {proof}"
        for card in top
    }
    question = f"Which is the highest {suit.singular} that you have not seen?"
    return Quiz.start(question, answers, str(out[0]), view)


def _trumps_out(chance: Random, view: View, _suit: Suit) -> Quiz | None:
    played = [play.card for play in view.plays if play.card.suit is view.trump]
    held = [card for card in view.hand if card.suit is view.trump]
    out = sum(card.suit is view.trump for card in view.unseen)
    if len(played) < 2 or not held or out < 3 or not view.trump:
        return None
    total = sum(card.suit is view.trump for card in view.rules.deck)
    proof = (
        f"Of the {total} {view.trump.plural}, the {view.turned} was turned up, "
        f"the {listed(played)} have been played, and you hold the {listed(held)}. "
        f"That leaves {counted(out, 'trump')}, in rivals' hands or not dealt."
    )
    lowest = out - chance.randrange(4)
    answers = dict.fromkeys(map(str, range(lowest, lowest + 4)), proof)
    question = f"{view.trump.plural.title()} are trump. How many of them have you not seen?"
    return Quiz.start(question, answers, str(out), view)


def _whereabouts(view: View, card: Card) -> str:
    for number, trick in enumerate(tricks_of(view), 1):
        if card in (play.card for play in trick):
            return f"went in trick {number}"
    return "was turned up" if card == view.turned else "is in your hand"


def dealt(
    chance: Random, players: int, cards: int, bidders: int, rules: Rules | None = None
) -> Position:
    """A fresh deal in which the first few players have bid sensibly."""
    now = deal(rules or Rules(), players, cards, chance.getrandbits(48), 1)
    # The coach's one-card odds assume rivals who bid for the most points, as the expert does.
    bot = Bot("expert" if cards == 1 and bidders < players else "club")
    for seat in range(bidders):
        now = after_choice(now, bot.choose(now.view(seat)))
    return now


def one_card(chance: Random, _size: int | None = None) -> CoachJudge:
    """Bid a one-card hand that could go either way. Each answer is right as often as the other."""
    wanted = chance.randrange(2)
    while True:
        players = chance.randint(3, 6)
        seat = chance.choice((0, chance.randrange(players - 1)))
        view = dealt(chance, players, 1, seat).view(seat)
        best, other = advise(view)
        if best.choice == wanted and best.chance < 0.9 and best.points - other.points >= _CLEAR:
            break
    turn = "You bid first, and you lead." if seat == 0 else "Someone else leads."
    return CoachJudge.start(view, f"One card each for {players} players. {turn} What do you bid?")


def bid(chance: Random, size: int | None = None) -> CoachJudge:
    """Bid a short hand from the first or second seat. It always has something to count."""

    def draw() -> View | None:
        seat = chance.randrange(2)
        players, cards = chance.choice((3, 4, 4)), size or chance.randint(3, 5)
        view = dealt(chance, players, cards, seat).view(seat)
        return view if likely_tricks(view) >= 0.8 else None

    return CoachJudge.start(_clear(draw), "Count your tricks. What do you bid?")


def table(chance: Random, size: int | None = None) -> CoachJudge:
    """Bid last, at a table that has bid high or low, or with the natural bid barred."""
    case = chance.choice(("over", "under", "hooked"))

    def draw() -> View | None:
        view = dealt(chance, 4, size or chance.randint(4, 5), 3).view(3)
        tricks, left = likely_tricks(view), view.cards - sum(view.bids)
        gap = round(tricks) - left
        fits = {"over": gap >= 1, "under": gap <= -2, "hooked": gap == 0}[case]
        return view if fits and tricks >= 0.6 else None

    view = _clear(draw)
    question = (
        f"The others have bid for {counted(sum(view.bids), 'trick')}, and there are {view.cards}. "
        "What do you bid?"
    )
    return CoachJudge.start(view, question)


def scoring(chance: Random, size: int | None = None) -> CoachJudge:
    """Bid under a house scoring: if one turns up soon, a hand that the scoring changes."""
    name = chance.choice(tuple(_SCORINGS))

    def draw() -> View | None:
        view = dealt(chance, 4, size or chance.randint(3, 4), 0, Rules(scoring=name)).view(0)
        return view if likely_tricks(view) >= 1.2 else None

    drawn = islice(filter(None, (draw() for _ in count())), _SEARCH)
    view = next(filter(_turns_on_scoring, drawn), None) or _clear(draw)
    classic = advise(replace(view, rules=Rules()))[0].choice
    too = " too" if classic == advise(view)[0].choice else ""
    afterword = f"With classic scoring, the coach would bid {classic} on this hand{too}."
    return CoachJudge.start(view, f"At this table {_SCORINGS[name]}. What do you bid?", afterword)


def _turns_on_scoring(view: View) -> bool:
    """Whether the bid that these chances favour in the classic game is a poor one here."""
    advice = advise(view)
    usual = max(advice, key=lambda each: (10 + view.legal_bids.index(each.choice)) * each.chance)
    return advice[0].points - usual.points >= max(TRIVIAL, 2 * usual.margin)


def _clear(draw: Callable[[], View | None]) -> View:
    """A hand with a clear best bid. Among long hands, the clearest of a few will do."""
    leads: dict[View, float] = {}
    for view in filter(None, (draw() for _ in count())):
        best, second, *_ = advise(view)
        leads[view] = best.points - second.points - max(_CLEAR, 2 * second.margin)
        if leads[view] >= 0 or len(leads) * view.cards**2 >= _PATIENCE:
            break
    return max(leads, key=leads.__getitem__)


_THEMES = (
    *("shed-it-early", "stay-out", "plan-to-lose"),
    *("take-your-chance", "wait-for-it", "prepare-a-winner"),
)


def play(chance: Random, size: int | None = None) -> CoachJudge:
    """A lead or a later card from the hidden-hand library. Each idea comes as often as the rest."""
    by_theme = (
        [each for each in library.select(theme=key) if size in (None, each.cards)]
        for key in _THEMES
    )
    listing = chance.choice(chance.choice([listings for listings in by_theme if listings]))
    return CoachJudge.start(library.find(listing.id).position)
