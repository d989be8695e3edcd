"""Sure cards, against a blind player who is dealt every layout in turn."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

import pytest

from ohhell_tutor import Bot, Card, OhHellError, Position, Rules, SearchLimitError, View
from ohhell_tutor._engine.cards import winning_card
from ohhell_tutor._engine.position import after_choice
from ohhell_tutor._engine.round import playable, shown_voids
from ohhell_tutor._experiments import rounds
from ohhell_tutor._solver.sure import DEFAULT_BUDGET, SureSearch, sure_cards
from tests.deals import random_position


def layouts(view):
    """Every way to deal the unseen cards that respects the voids."""
    voids, found = shown_voids(view), [()]
    played = {play.seat for play in view.plays[len(view.plays) - len(view.trick) :]}
    for seat in range(view.players):
        cards = [card for card in view.unseen if card.suit not in voids[seat]]
        size = len(view.hand) - (seat in played)
        hands = [view.hand] if seat == view.seat else list(combinations(cards, size))
        found = [
            (*dealt, hand)
            for dealt in found
            for hand in hands
            if not any(card in other for card in hand for other in dealt)
        ]
    return found


def makes_it(view, deals, seat, trick, need, card):
    """The player must choose alike in all the layouts that the play so far does not tell apart."""
    deals = [(*d[:seat], tuple(c for c in d[seat] if c != card), *d[seat + 1 :]) for d in deals]
    seat, trick = (seat + 1) % view.players, (*trick, card)
    if len(trick) == view.players:
        seat = (seat + trick.index(winning_card(trick, view.trump))) % view.players
        trick, need = (), need - (seat == view.seat)
        if not deals[0][seat]:
            return need == 0
    fitting = defaultdict(list)
    for deal in deals:
        for each in playable(view, deal[seat], trick):
            fitting[each].append(deal)
    ends = (makes_it(view, fit, seat, trick, need, each) for each, fit in fitting.items())
    return any(ends) if seat == view.seat else all(ends)


def late_view(seed, law):
    """The end of a deal of nearly the whole deck, so that the layouts are few enough to list."""
    players, cards, left = [(3, 17, 2), (3, 17, 3), (4, 13, 2), (3, 17, 3), (3, 16, 2)][seed % 5]
    chance = random.Random(seed)
    played = players * (cards - left) + chance.randrange(players)
    now = random_position(seed, players, cards, played=played, ending=False, law=law)
    bids = tuple(won + chance.randint(0, left) for won in now.tricks_won)
    return replace(now, bids=bids).view(now.to_move)


@pytest.mark.parametrize(("law", "seeds"), [("classic", 250), ("stricter", 800)])
def test_sure_cards_are_those_found_by_listing_every_layout(law, seeds):
    kinds = Counter()
    for seed in range(seeds):
        view = late_view(seed, law)
        deals, need = layouts(view), view.bids[view.seat] - view.tricks_won[view.seat]
        legal = view.legal_cards
        sure = tuple(c for c in legal if makes_it(view, deals, view.seat, view.trick, need, c))
        assert sure_cards(view) == sure, seed
        kinds["all" if sure == legal else "some" if sure else "none"] += 1
    assert min(kinds[kind] for kind in ("all", "some", "none")) >= 15


def test_an_ace_is_safe_to_keep_only_when_the_leader_has_shown_out_of_its_suit():
    table = {"players": 3, "seat": 1, "turned": "9S", "bids": "0 0 2"}
    assert sure_cards(View.from_hand("AH 4H 7C", played="8H 4H 5S AD 6D", **table)) == (Card("7C"),)
    assert sure_cards(View.from_hand("AH 4H 7C", played="8H 4H KH AD 6D", **table)) == ()


@pytest.mark.parametrize(("bid", "sure"), [(1, (Card("9H"),)), (0, ())])
def test_cards_on_foreheads_are_known(bid, sure):
    rules = Rules(forehead=True, hook="off")
    now = Position.from_hands(["9H", "8H", "AC"], turned="2S", bids=[bid, 0, 0], rules=rules)
    assert sure_cards(now.view(0)) == sure


def test_a_search_that_runs_out_of_budget_claims_nothing():
    view = View.from_hand("AS KS 7D", players=4, seat=0, turned="7S", bids="2 0 0 0")
    with pytest.raises(SearchLimitError, match="larger budget"):
        sure_cards(view, budget=3)
    with pytest.raises(OhHellError, match="0 or more"):
        sure_cards(view, budget=-1)


def test_the_default_budget_gives_up_on_a_long_hand_before_memory_runs_short():
    now = rounds.deal(4, 13, 1)
    while len(now.plays) < 8:
        now = after_choice(now, Bot("club").choose(now.view(now.to_move)))
    search = SureSearch(now.view(now.to_move), DEFAULT_BUDGET)
    with pytest.raises(SearchLimitError):
        list(map(search.is_sure, now.legal_cards))
    assert len(search._known) < 150_000


def test_there_is_no_card_to_ask_about_during_the_bidding():
    with pytest.raises(OhHellError, match="turn it is to play"):
        sure_cards(View.from_hand("AS KS", players=4, seat=0, turned="7S"))


@pytest.mark.parametrize(("law", "seeds"), [("classic", 250), ("stricter", 800)])
def test_the_dealers_card_is_known_to_the_search(law, seeds):
    kinds = Counter()
    for seed in range(seeds):
        view = late_view(seed, law)
        dealer = view.players - 1
        held = [] if view.seat == dealer else [deal[dealer] for deal in layouts(view)]
        trumps = sorted({card for hand in held for card in hand if card.suit is view.trump})
        if not trumps or view.turned:
            continue
        shown, rules = random.Random(seed).choice(trumps), replace(view.rules, trump="dealer_card")
        deals = [deal for deal in layouts(view) if shown in deal[dealer]]
        told = replace(view, turned=shown, rules=rules, hands=(*view.hands[:-1], (shown,)))
        need = view.bids[view.seat] - view.tricks_won[view.seat]
        legal = view.legal_cards
        sure = tuple(c for c in legal if makes_it(view, deals, view.seat, view.trick, need, c))
        assert sure_cards(told) == sure, seed
        kinds[sure == sure_cards(view)] += 1
    assert min(kinds[True], kinds[False]) >= 2, kinds
