"""Whole games, played at random under every preset and for every size of table."""

import random
from collections import Counter

import pytest

from ohhell_tutor import OhHellError, Rules
from ohhell_tutor._engine.cards import DECK, Suit, codes
from ohhell_tutor._engine.game import GameSoFar, deal, shuffled
from ohhell_tutor._engine.rules import PLAYER_COUNTS, PRESETS


def round_played(game, chance):
    while not game.now.is_over:
        game = game.after(chance.choice(game.now.legal_bids or game.now.legal_cards))
    return game


def game_played(game, chance):
    while not (game := round_played(game, chance)).is_over:
        game = game.next_round()
    return game


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_deck_suffices_no_card_is_lost_and_scores_add_up(preset, players):
    rules, chance = Rules.preset(preset), random.Random(f"{preset}{players}")
    game = GameSoFar.start(rules, players, chance.getrandbits(48))
    totals = [0] * players
    for index, cards in enumerate(rules.schedule(players)):
        game = game.next_round() if index else game
        dealt, order = game.now, game.places(index)
        held = {(seat, card) for seat, hand in enumerate(dealt.hands) for card in hand}
        assert [len(hand) for hand in dealt.hands] == [cards] * players
        assert len({card for _, card in held} - {dealt.turned}) == cards * players
        assert not game.is_over
        assert game.to_move == order[0]
        game = round_played(game, chance)
        assert sorted(game.now.plays) == sorted(held)
        assert sum(game.now.tricks_won) == cards != sum(game.now.bids)
        for place, bid, won in zip(order, game.now.bids, game.now.tricks_won, strict=True):
            totals[place] += 10 + bid if bid == won else won if rules.scoring == "tricks" else 0
        assert game.totals() == tuple(totals)
    assert game.is_over
    assert {totals[place] for place in game.leaders()} == {max(totals)}
    assert len(game.leaders()) == totals.count(max(totals))


def test_the_deal_moves_one_place_clockwise_unless_the_dealer_is_fixed():
    moving, fixed = (GameSoFar.start(Rules(dealer=dealer), 5, 3) for dealer in ("rotates", "fixed"))
    first = moving.places(0)[-1]
    assert [moving.places(index)[-1] for index in range(7)] == [(first + n) % 5 for n in range(7)]
    assert {fixed.places(index) for index in range(7)} == {moving.places(0)}
    assert moving.places(0)[0] == (first + 1) % 5


def test_anyone_may_deal_first():
    dealers = Counter(GameSoFar.start(Rules(), 4, seed).places(0)[-1] for seed in range(400))
    assert all(70 < dealers[place] < 130 for place in range(4))


def test_every_card_is_as_likely_on_top():
    tops = Counter(shuffled(Rules(), seed, 1)[0] for seed in range(1040))
    # Chi-squared with 51 degrees of freedom passes 88 once in a thousand times.
    assert sum((tops[card] - 20) ** 2 / 20 for card in DECK) < 88


def test_the_shuffle_never_changes():
    # Worked out apart from Python: sort the cards by `printf 1/1/AS | sha256sum`, and so on.
    assert codes(shuffled(Rules(), 1, 1)[:8]) == "8S JS TH 7D 3D 2D 4C 7H"
    assert shuffled(Rules(), 1, 2) != shuffled(Rules(), 1, 1) != shuffled(Rules(), 2, 1)


def test_trump_follows_the_rules():
    rotating = [deal(Rules(trump="rotating"), 4, 3, 0, number) for number in range(1, 6)]
    assert "".join(str(dealt.trump) for dealt in rotating) == "♠♦♣♥♠"
    assert {dealt.turned for dealt in rotating} == {None}
    assert deal(Rules(trump="spades"), 4, 13, 0, 1).trump is Suit.SPADES
    assert deal(Rules(trump="none"), 4, 3, 0, 1).trump is None
    turned = deal(Rules(), 3, 17, 0, 1)
    assert turned.trump is turned.turned.suit


def test_there_is_no_trump_when_the_deal_uses_the_whole_deck():
    dealt = deal(Rules(), 4, 13, 0, 1)
    assert (dealt.trump, dealt.turned) == (None, None)


def test_a_round_is_dealt_only_between_rounds():
    game = GameSoFar.start(Rules(max_cards=1), 3, 0)
    with pytest.raises(OhHellError, match="played out"):
        game.next_round()
    with pytest.raises(OhHellError, match="game is over"):
        game_played(game, random.Random(0)).next_round()


@pytest.mark.parametrize("cards", [0, 14])
def test_a_single_round_must_fit_the_deck(cards):
    with pytest.raises(OhHellError, match=f"from 1 to 13 cards each, not {cards}"):
        GameSoFar.start(Rules(), 4, 0, cards)
