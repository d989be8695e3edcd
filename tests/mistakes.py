"""Choices of the weaker bots that give up a point or more. A benchmark uses them too."""

import re
from itertools import count
from random import Random

import ohhell_tutor as oh
from ohhell_tutor._engine.position import moments_up_to
from ohhell_tutor._engine.round import tricks_of
from ohhell_tutor._text.words import seat_names

GROUPS = ("bids", "leads", "cards")
SIZES = ((4, 5), (4, 6), (4, 7), (4, 8), (3, 7))


def mistakes(wanted, seed, sizes=SIZES):
    """By group, some views, each with the advice on the bot's choice. A deal gives one at most."""
    found = {group: [] for group in GROUPS}
    numbers = count()
    while open_ := {group for group in GROUPS if len(found[group]) < wanted}:
        number = next(numbers)
        random = Random(f"mistakes {seed} {number}")
        players, cards = sizes[number % len(sizes)]
        bots = [oh.Bot(random.choice(("beginner", "club"))) for _ in range(players)]
        end = oh.play_round(oh.deal(players, cards, random.getrandbits(40)), bots)
        moments = moments_up_to(end)[:-1]
        for now in random.sample(moments, len(moments) // 2):
            group = "bids" if now.is_bidding else "cards" if now.trick else "leads"
            if group in open_ and len(now.legal_bids or now.legal_cards) > 1:
                advice = oh.advise(view := now.view(now.to_move))
                choice = bots[view.seat].choose(view)
                own = next(each for each in advice if each.choice == choice)
                if advice[0].points - own.points >= 1:
                    found[group].append((view, own))
                    open_.remove(group)
    return found


def is_brief(text):
    """Within 45 words, and two chances or percentages."""
    return len(text.split()) <= 45 and len(re.findall(r"%|\bin 100?\b", text)) <= 2


def table_in_words(view):
    names = seat_names(view.players, view.seat)
    bids = [f"{names[s]} bid {bid}, won {view.tricks_won[s]}" for s, bid in enumerate(view.bids)]
    played = [", ".join(f"{names[s]} {card}" for s, card in trick) for trick in tricks_of(view)]
    return (
        f"{view.players} players, {view.cards} cards, {view.turned} turned for trump. "
        f"Hand: {' '.join(map(str, view.hand[::-1]))}. {'; '.join(bids) or 'First to bid'}."
        + "".join(f"\n  Trick {n}: {trick}" for n, trick in enumerate(played, start=1))
    )
