"""Sure cards, against a blind player who is dealt every layout in turn."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

import pytest

from ohhell_tutor import Bot, Card, OhHellError, Position, Rules, SearchLimitError, View
from ohhell_tutor._engine.position import after_choice
from ohhell_tutor._engine.round import Play, next_turn, playable, shown_voids, trumps_locked
from ohhell_tutor._experiments import rounds
from ohhell_tutor._solver.sure import DEFAULT_BUDGET, SureSearch, sure_cards
from tests.deals import random_position, random_rules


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


def makes_it(view, deals, card):
    """The player must choose alike in all the layouts that the play so far does not tell apart."""
    seat = view.to_move
    deals = [(*d[:seat], tuple(c for c in d[seat] if c != card), *d[seat + 1 :]) for d in deals]
    plays = (*view.plays, Play(seat, card))
    won, seat = next_turn(view, plays)
    if seat is None:
        return won[view.seat] == view.bids[view.seat]
    view = replace(view, plays=plays, tricks_won=won, to_move=seat)
    fitting, trick = defaultdict(list), view.trick
    for deal in deals:
        for each in playable(view, deal[seat], trick):
            fitting[each].append(deal)
    ends = (makes_it(view, fit, each) for each, fit in fitting.items())
    return any(ends) if seat == view.seat else all(ends)


def listed_sure(view, deals):
    return tuple(card for card in view.legal_cards if makes_it(view, deals, card))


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
        legal, sure = view.legal_cards, listed_sure(view, layouts(view))
        assert sure_cards(view) == sure, seed
        kinds["all" if sure == legal else "some" if sure else "none"] += 1
    assert min(kinds[kind] for kind in ("all", "some", "none")) >= 15


def could_hold(view, seat, card):
    """Would every play of this seat's have been legal, with this card in its hand as well?"""
    hand, none_won = (card,), (0,) * view.players
    for at in reversed(range(len(view.plays))):
        if view.plays[at].seat == seat:
            hand += (view.plays[at].card,)
            then = replace(view, plays=view.plays[:at], tricks_won=none_won)
            if hand[-1] not in playable(then, hand, then.trick):
                return False
    return True


def view_under_any_rules(seed):
    """A short deck keeps the layouts few. Trumps are held back, so that leads may stay locked."""
    sizes = [(2, 2, 2), (2, 6, 2), (2, 8, 3), (2, 7, 2), (3, 8, 3), (4, 6, 2), (3, 7, 2)]
    players, cards, left = sizes[seed % len(sizes)]
    chance = random.Random(seed)
    rules = replace(random_rules(seed, players, cards), lowest_rank=9)
    if seed % 2:  # It is the only lock that can last until the layouts are few.
        rules = replace(rules, trump_lead="broken")
    now = random_position(seed, players, cards, played=0, ending=False, law=rules)
    for _ in range(players * (cards - left) + chance.choice([0, chance.randrange(players)])):
        side_cards = [card for card in now.legal_cards if card.suit is not now.trump]
        shared = set.intersection(*({card.suit for card in hand} for hand in now.hands))
        followed = [card for card in side_cards if card.suit in shared]
        now = now.after_play(chance.choice(followed or side_cards or now.legal_cards))
    bids = (tuple(won + more for won in now.tricks_won) for more in range(left + 1))
    views = [replace(now, bids=each).view(now.to_move) for each in bids]
    # Few bids are sure, so prefer one that is said to be, under these rules or with a free lead.
    free = replace(rules, trump_lead="free")
    claimed = [view for view in views if sure_cards(view) or sure_cards(replace(view, rules=free))]
    return chance.choice(claimed or views)


def test_sure_cards_are_those_found_by_listing_every_layout_under_any_rules():
    kinds = Counter()
    for seed in range(280):
        view = view_under_any_rules(seed)
        sure = listed_sure(view, layouts(view))
        assert sure_cards(view) == sure, seed
        rival, card = (view.seat + 1) % view.players, random.Random(seed).choice(view.unseen)
        assert could_hold(view, rival, card) == (card.suit not in shown_voids(view)[rival]), seed
        kinds[trumps_locked(view), bool(sure)] += 1
    assert len(kinds) == 4
    assert min(kinds.values()) >= 5, kinds


@pytest.mark.parametrize("trump_lead", ["free", "not_first", "broken"])
def test_the_last_trump_can_be_drawn_only_once_trumps_may_be_led(trump_lead):
    # The 9 is the only unseen trump, and could ruff the AH. A ruff breaks trumps; the AD does not.
    rules = Rules(trump_lead=trump_lead, lowest_rank=9)
    table = {"players": 2, "seat": 1, "turned": "TS", "played": "9D", "rules": rules}
    following = View.from_hand("AS KS QS JS AH AD", bids="1 6", **table)
    assert sure_cards(following) == (() if trump_lead == "broken" else (Card("AD"),))
    ruffing = View.from_hand("AS KS QS JS AH", bids="1 5", **table)
    assert set(sure_cards(ruffing)) == set(ruffing.hand) - {Card("AH")}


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


def dealers_card_changes(view, seed):
    """Show one of the dealer's trumps, check the sure cards, and say whether they changed."""
    dealer = view.players - 1
    deals = [] if view.seat == dealer else layouts(view)
    trumps = sorted({card for deal in deals for card in deal[dealer] if card.suit is view.trump})
    if not trumps or view.turned:
        return None
    shown, rules = random.Random(seed).choice(trumps), replace(view.rules, trump="dealer_card")
    told = replace(view, turned=shown, rules=rules, hands=(*view.hands[:-1], (shown,)))
    sure = listed_sure(view, [deal for deal in deals if shown in deal[dealer]])
    assert sure_cards(told) == sure, seed
    return sure != sure_cards(view)


@pytest.mark.parametrize(("law", "seeds"), [("classic", 250), ("stricter", 800), ("any", 140)])
def test_the_dealers_card_is_known_to_the_search(law, seeds):
    kinds = Counter()
    for seed in range(seeds):
        view = view_under_any_rules(seed) if law == "any" else late_view(seed, law)
        kinds[dealers_card_changes(view, seed)] += 1
    assert min(kinds[True], kinds[False]) >= 2, kinds
