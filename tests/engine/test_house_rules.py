"""The rules that real groups play by: in Python, in files, and on one line."""

import pickle

import pytest

import ohhell_tutor as oh
from ohhell_tutor import Card, OhHellError, Rules, Suit, View
from ohhell_tutor._coach.bots import view_as_python
from ohhell_tutor._engine.game import GameSoFar, deal
from ohhell_tutor._engine.position import moments_up_to
from ohhell_tutor._engine.rules import rules_as_text, rules_from_text
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.reader import read_puzzles
from tests.house_rules import HOUSE_RULES, ROTATION, TABLES, at_random

SHOWN = Rules(trump="dealer_card")


def test_the_rounds_can_be_listed_or_start_above_one():
    assert Rules.preset("american", hand_sizes=[7, 7, 6, 6, 5]).schedule(7) == (7, 7, 6, 6, 5)
    assert Rules(min_cards=3, max_cards=5).schedule(4) == (3, 4, 5, 4, 3)
    with pytest.raises(OhHellError, match=r"Round 2 of hand_sizes has 8 cards.* at most 7"):
        Rules(hand_sizes=(7, 8)).schedule(7)
    with pytest.raises(OhHellError, match="min_cards is 8 cards"):
        Rules(min_cards=8).schedule(7)


@pytest.mark.parametrize(("cards", "barred"), [(4, set()), (5, {3})])
def test_a_small_hand_can_be_free_of_the_hook(cards, barred):
    dealer = oh.deal(3, cards, rules=Rules(hook_from=5)).after_bid(1).after_bid(1)
    assert set(range(cards + 1)) - set(dealer.legal_bids) == barred


def test_trumps_go_round_their_own_order():
    trumps = [deal(ROTATION, 4, 2, 1, number).trump for number in range(1, 7)]
    assert trumps == [Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, None, Suit.HEARTS]
    assert Rules(trump="Hearts, C, ♦, spade, no trump") == ROTATION


@pytest.mark.parametrize(("table", "scores"), TABLES)
def test_a_scoring_table(table, scores):
    found = [Rules(scoring=table).score(bid, won, 5) for bid, won in [(2, 2), (2, 4), (0, 0)]]
    assert found == scores
    assert {type(each) for each in found} == {int}


def test_a_table_that_has_a_name_gives_it():
    assert Rules(scoring={"per_bid": 1, "made": 10.0, "missed": 0}) == Rules()
    assert Rules(scoring={"made": 10, "per_bid": 1, "per_trick": 1}).scoring == "tricks"
    assert Rules(scoring={"made": 10, "zero": 0}).score(0, 0, 3) == 0


def test_two_halves_make_a_whole_total():
    game = GameSoFar.start(Rules(hand_sizes=(1, 1), scoring={"made": 1.5, "missed": 0.5}), 3, 1)
    while not game.is_over:
        now = game.now
        game = (
            game.next_round() if now.is_over else game.after((now.legal_bids or now.legal_cards)[0])
        )
    assert {type(total) for total in game.totals(1)} == {float}
    assert {type(total) for total in game.totals()} == {int}


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=rules_as_text)
def test_rules_survive_every_way_of_writing_them(rules):
    again = [eval(repr(rules)), pickle.loads(pickle.dumps(rules))]
    assert {*again, rules_from_text(rules_as_text(rules))} == {rules}
    puzzle = make_puzzle(oh.deal(3, 3, rules=rules))
    assert read_puzzles(dump_puzzles([puzzle])) == (puzzle,)
    assert puzzle.id != make_puzzle(oh.deal(3, 3)).id


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand_sizes": ()}, "hand_sizes: List 1 to 100 rounds"),
        ({"hand_sizes": (3, 0)}, "hand_sizes: Round 2 has 0 cards"),
        ({"hand_sizes": 5}, "hand_sizes: .*Give a list"),
        ({"min_cards": 6, "max_cards": 5}, "min_cards is 6, which is above max_cards"),
        ({"hook_from": 0}, "hook_from must be at least 1"),
        ({"trump": ("hearts", "stars")}, "trump: 'stars' is not a suit. Choose"),
        ({"trump": []}, "trump: List 1 to 100"),
        ({"trump": "dealer_card", "forehead": True}, "Turn forehead off"),
        ({"scoring": {"per_bids": 1}}, "Did you mean 'per_bid'"),
        ({"scoring": {"made": 0.3}}, "made cannot be 0.3. Give whole or half points"),
        ({"scoring": {"made": float("nan")}}, "made cannot be nan"),
        ({"scoring": {"made": True}}, "made cannot be True"),
        ({"scoring": {}}, "scoring, making a bid of 1 earns no more than missing it"),
        ({"scoring": {"made": 9, "zero": 5}, "zero_bonus": "by_cards"}, "zero_bonus.*Keep one"),
    ],
)
def test_impossible_rules_name_the_option_and_the_fix(options, message):
    with pytest.raises(OhHellError, match=message):
        Rules(**options)


def test_everyone_knows_who_holds_the_dealers_card():
    start = oh.deal(4, 13, rules=SHOWN)
    assert start.turned in start.hands[3]
    assert start.trump is start.turned.suit
    for now in moments_up_to(oh.play_round(start, [at_random] * 4)):
        held = (start.turned,) if start.turned in now.hands[3] else ()
        assert [now.view(seat).hands[3] for seat in range(3)] == [held] * 3
        assert start.turned not in now.view(0).unseen


@pytest.mark.parametrize("rules", [SHOWN, Rules(forehead=True), Rules(bidding="simultaneous")])
@pytest.mark.parametrize("size", [(4, 13), (3, 1), (5, 3)])
def test_a_view_can_be_typed_again(rules, size):
    for now in moments_up_to(oh.play_round(oh.deal(*size, rules=rules), [at_random] * size[0]))[
        :-1
    ]:
        view = now.view(now.to_move)
        assert eval(view_as_python(view)) == view


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hand": "7S 2H"}, "7♠ is the turned card and is also in your hand"),
        ({"seat": 2}, "you deal and do not hold the 7♠"),
        ({"played": "AS 7S"}, "7♠ comes from the player who bid second, but it is the dealer's"),
        ({"played": "AS 2S 3H"}, "dealer cannot have played the 3♥, while holding the 7♠"),
        ({"played": "AS 2S 3S 2H 3H 4H"}, "In trick 2 the dealer cannot have played the 4♥"),
    ],
)
def test_the_dealers_card_cannot_stray(changes, message):
    table = {"hand": "AS 2H", "players": 3, "seat": 0, "turned": "7S", "bids": "1 0 0"}
    with pytest.raises(OhHellError, match=message):
        View.from_hand(**table | changes, rules=SHOWN)


def test_a_deal_must_give_the_shown_card_to_the_dealer():
    assert oh.Position.from_hands(["AS", "2S", "7S"], turned="7S", rules=SHOWN).turned == Card("7S")
    with pytest.raises(OhHellError, match="7♠ is not in the last hand"):
        oh.Position.from_hands(["7S", "2S", "AS"], turned="7S", rules=SHOWN)
