"""A view built from one hand and what its player saw."""

import random

import pytest
from hypothesis import given, settings

from ohhell_tutor import OhHellError, Position, Rules, View
from ohhell_tutor._engine.cards import DECK, Suit
from tests.typed import HAND, HAND_SPELLINGS, any_value

TABLE = {"hand": "AS 4H 9H", "players": 3, "seat": 1, "turned": "7S", "bids": "1 1 0"}
FULL_DECK = {"hand": "A.AKQJ.AKQJ.AKQJ", "players": 4, "seat": 0, "bids": "13 0 0 1"}
FOREHEAD = {"hand": "", "rules": "devils_bridge", "foreheads": "KS 2C"}


def moments(players, cards, rules):
    """Every position of one random round."""
    chance = random.Random(f"{players} {cards}")
    deck = chance.sample(DECK, 52)
    hands = [deck[seat * cards : (seat + 1) * cards] for seat in range(players)]
    trump = {"turned": deck[-1]} if players * cards < 52 else {"trump": None}
    now = Position.from_hands(hands, rules=rules, **trump)
    yield now
    while not now.is_over:
        if now.is_bidding:
            now = now.after_bid(chance.choice(now.legal_bids))
        else:
            now = now.after_play(chance.choice(now.legal_cards))
        yield now


def remembered(now, seat, hand, **more):
    return View.from_hand(
        hand,
        players=now.players,
        seat=seat,
        trump=now.trump,
        turned=now.turned,
        bids=now.bids,
        played=[play.card for play in now.plays],
        rules=now.rules,
        **more,
    )


@pytest.mark.parametrize("players", range(3, 8))
def test_it_is_the_view_of_the_real_position_at_every_size_and_moment(players):
    for cards in range(1, 52 // players + 1):
        rounds = list(moments(players, cards, Rules(hook=("total", "overbid", "off")[cards % 3])))
        for step, now in enumerate(rounds):
            seat = (step + cards) % players
            assert remembered(now, seat, rounds[0].hands[seat]) == now.view(seat)
            assert remembered(now, seat, now.hands[seat], cards=cards) == now.view(seat)


@pytest.mark.parametrize("players", range(3, 8))
def test_a_forehead_round_shows_every_card_but_ones_own(players):
    rounds = list(moments(players, 1, Rules(forehead=True)))
    dealt = rounds[0].hands
    for now in rounds:
        for seat in range(players):
            others = [hand[0] for hand in dealt[seat + 1 :] + dealt[:seat]]
            assert remembered(now, seat, dealt[seat], foreheads=others) == now.view(seat)
            assert remembered(now, seat, now.view(seat).hand, foreheads=others) == now.view(seat)


def test_bids_on_fingers_stay_hidden_until_all_are_in():
    rounds = list(moments(4, 3, Rules(bidding="simultaneous")))
    for now in rounds[1:]:
        assert remembered(now, 2, rounds[0].hands[2]) == now.view(2)
    assert remembered(rounds[0], 2, rounds[0].hands[2]) == rounds[2].view(2)


@pytest.mark.parametrize("typed", HAND_SPELLINGS)
def test_a_hand_is_read_however_it_is_typed(typed):
    assert tuple(map(str, View.from_hand(typed, players=3, seat=0, trump="NT").hand)) == HAND


@pytest.mark.parametrize(
    ("changes", "part", "said"),
    [
        ({"hand": "AS 4H AS"}, "hand", "A♠ is in your hand twice"),
        ({"hand": "AS 7S"}, "hand", "7♠ is the turned card"),
        ({"hand": "AS KX"}, "hand", "'KX' is not a card"),
        ({"hand": ""}, "hand", "Give your cards"),
        ({"hand": "AKQJT98.A..", "players": 7}, "hand", "8 cards each. The most is 7"),
        (FULL_DECK, "hand", "7♠ cannot be turned"),
        ({"hand": "AS", "cards": 3, "played": "KH 4H"}, "hand", "played 4♥, but .* dealt 3"),
        ({"cards": 18}, "cards", "The most is 17"),
        ({"seat": 3}, "seat", "no seat 3"),
        ({"players": 11}, "players", "2 to 10"),
        ({"trump": "hearts"}, "turned", "7♠"),
        ({"bids": "1 1 1"}, "bids", "may not bid 1.*turn the hook off"),
        ({"bids": "4"}, "bids", "0 to 3, not 4.$"),
        ({"bids": "0 0 0 0"}, "bids", "4 bids for 3 players"),
        ({"bids": "1 1", "played": "KH"}, "bids", "K♥ cannot be played before"),
        ({"played": "KH 4H KH"}, "played", "K♥ is played twice, in trick 1"),
        ({"played": "KH 4H 2H 2H"}, "played", "2♥ is played twice, in tricks 1 and 2"),
        ({"played": "7S"}, "played", "7♠ is the turned card"),
        ({"played": "9H"}, "played", "9♥ comes from the player who bid first, but it is yours"),
        ({"played": "KH 4H 2H 4C 9H AS"}, "played", "A♠ comes from the dealer"),
        ({"played": "KH 5H"}, "played", "5♥ comes at your turn, but it is not in your hand"),
        ({"played": "KH AS"}, "played", "cannot have played the A♠.*4♥ or 9♥"),
        ({"played": "KH 4H 2C QH 9H 2H"}, "played", "dealer plays the 2♥, but showed out.*2♣"),
        ({"played": "KH 4H 2S 3H"}, "played", "dealer plays the 3♥, but showed out.*2♠"),
        ({"hand": "4H", "played": "KH 4H 2H 3C"}, "played", "3♣ is one card too many"),
        (
            {**FULL_DECK, "turned": None, "trump": None, "played": "AS 2H 3H 4H AH"},
            "played",
            "No deal fits the 4♥ in trick 1.* 36 cards with no spades.* 24",
        ),
        ({"foreheads": "KS 2C"}, "foreheads", "cannot have seen the K♠"),
        ({**FOREHEAD, "foreheads": "KS"}, "foreheads", "Give the 2 cards"),
        ({**FOREHEAD, "hand": "KS"}, "foreheads", "K♠ is yours"),
        ({**FOREHEAD, "hand": "AS", "played": "3C"}, "played", "3♣.*not the card on their"),
        ({**FOREHEAD, "played": "2C KS"}, "played", "K♠ comes from you"),
    ],
)
def test_an_impossible_history_names_the_card_and_the_part(changes, part, said):
    with pytest.raises(OhHellError, match=said) as caught:
        View.from_hand(**TABLE | changes)
    assert caught.value.part == part


def can_be_dealt(cards, places):
    """Match a card to every place in a hidden hand. A place is the suits that it allows."""
    holder = {}

    def fill(place, tried):
        for card in cards:
            if card.suit in places[place] and card not in tried:
                tried.add(card)
                if card not in holder or fill(holder[card], tried):
                    holder[card] = place
                    return True
        return False

    return all(fill(place, set()) for place in range(len(places)))


def test_voids_are_refused_just_when_no_deal_fits():
    # Seat 0 leads two aces at no trump, and each rival follows or throws a club.
    verdicts = []
    for seed in range(120):
        chance = random.Random(seed)
        aces = [DECK[12], DECK[25]]
        rest = [card for card in DECK if card not in aces]
        hand = aces + chance.sample([card for card in rest if card.rank > 7], 11)
        unseen = [card for card in rest if card not in hand]
        allowed, played = [set(Suit) for _ in range(3)], []
        for ace in aces:
            played.append(ace)
            for suits in allowed:
                suit = chance.choice([ace.suit, Suit.CLUBS, Suit.CLUBS])
                suits -= {ace.suit} - {suit}
                played.append(next(card for card in unseen if card.suit is suit))
                unseen.remove(played[-1])
        verdicts.append(can_be_dealt(unseen, allowed * 11))
        told = {**FULL_DECK, "hand": hand, "trump": None, "played": played}
        if verdicts[-1]:
            assert View.from_hand(**told).tricks_won == (2, 0, 0, 0)
        else:
            with pytest.raises(OhHellError, match="No deal fits"):
                View.from_hand(**told)
    assert 20 < sum(verdicts) < 100


@pytest.mark.parametrize("part", [*TABLE, "trump", "played", "cards", "foreheads", "rules"])
@settings(max_examples=15)
@given(value=any_value)
def test_any_value_gives_a_view_or_a_clear_error(part, value):
    try:
        result = View.from_hand(**TABLE | {part: value})
    except OhHellError as error:
        result = error
    assert isinstance(result, View | OhHellError)


def test_a_view_draws_its_own_cards_and_the_play_and_counts_the_rest():
    picture = View.from_hand(**TABLE, played="KH 4H")._repr_html_()
    assert picture.count('role="img"') == 5
    for text in ("7 of spades", "ace of spades", "king of hearts", "2 hidden cards", "East led"):
        assert text in picture
