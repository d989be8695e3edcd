"""Must-trump, limits on trump leads, stripped decks, and tables of two to ten."""

import random
from itertools import permutations

import pytest

import ohhell_tutor as oh
from ohhell_tutor import Card, OhHellError, Position, Rules, Suit, View
from ohhell_tutor._activities.game.players import read_players
from ohhell_tutor._activities.game.saved import read_game, write_game
from ohhell_tutor._engine.bits import law_of, mask_of
from ohhell_tutor._engine.cards import codes, winning_card
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.position import after_plays, moments_up_to
from ohhell_tutor._engine.round import shown_voids, trumps_locked
from ohhell_tutor._engine.rules import CHOICES, PLAYER_COUNTS, rules_as_text, rules_from_text
from ohhell_tutor._engine.view import keywords_of
from ohhell_tutor._progress.course import short_game
from ohhell_tutor._progress.rounds import _played, home_entry
from ohhell_tutor._puzzles.formats.puzzle_links import from_link, to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._text.words import seat_names
from tests.house_rules import at_random

BROKEN, NOT_FIRST = Rules(trump_lead="broken"), Rules(trump_lead="not_first")
SHORT = Rules(lowest_rank=9)


def after(played, rules, hands=("AS AH 3D", "KS 2H 4C", "QS 3H 4D"), **more):
    start = Position.from_hands(hands, trump="spades", bids="0 0 0", rules=rules, **more)
    return after_plays(start, played.split())


def mixed(chance):
    return Rules(
        must_trump=chance.random() < 0.5,
        trump_lead=chance.choice(CHOICES["trump_lead"]),
        lowest_rank=chance.choice([2, 7, 9]),
        trump=chance.choice(["turned", "turned", "dealer_card", "spades", "none"]),
        scoring={"made": 10, "zero_per_card": 0.5, "per_bid_missed": -1, "per_trick_over": 1},
    )


def finished(players, seed):
    rules = mixed(random.Random(f"{players} {seed}"))
    start = oh.deal(players, min(5, rules.most_cards(players)), seed, rules)
    return oh.play_round(start, [at_random] * players, seed)


def allowed(hand, played, players, trump, rules):
    """The rules as a player would say them, apart from the engine."""
    trick = played[len(played) - len(played) % players :]
    trumps = [card for card in hand if card.suit is trump]
    if trick:
        following = [card for card in hand if card.suit is trick[0].suit]
        return following or (rules.must_trump and trumps) or list(hand)
    is_broken = any(card.suit is trump for card in played)
    is_free = {"free": True, "broken": is_broken, "not_first": bool(played)}[rules.trump_lead]
    return list(hand) if is_free else [card for card in hand if card not in trumps] or trumps


@pytest.mark.parametrize(
    ("rules", "played", "legal"),
    [
        (BROKEN, "", "AH 3D"),
        (BROKEN, "AH 2H 3H", "3D"),
        (BROKEN, "3D 4C 4D", "3H"),
        (BROKEN, "3D KS 4D", "2H 4C"),
        (NOT_FIRST, "", "AH 3D"),
        (NOT_FIRST, "AH 2H 3H", "AS 3D"),
    ],
)
def test_a_trump_lead_may_have_to_wait(rules, played, legal):
    assert codes(after(played, rules).legal_cards) == legal


def test_a_ruff_breaks_trumps():
    now = after("3D 2S 4D", BROKEN, hands=("AS AH 3D", "KS 2S 4C", "QS 3H 4D"))
    assert codes(now.legal_cards) == "KS 4C"


def test_a_forced_trump_lead_shows_only_trumps_and_breaks_them():
    now = after("2S KS 3H", BROKEN, hands=("2S 3S 4S", "AS KS 4C", "2H 3H 4D"))
    assert shown_voids(now)[0] == {Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS}
    assert codes(now.legal_cards) == "AS 4C"
    assert shown_voids(now.after_play("AS"))[1] == set()


@pytest.mark.parametrize("rules", [BROKEN, NOT_FIRST])
def test_trumps_count_as_broken_in_an_ending_after_any_trick(rules):
    assert Card("AS") in after("", rules, won="0 1 0").legal_cards
    assert Card("AS") not in after("", rules, won="0 0 0").legal_cards


@pytest.mark.parametrize(("rules", "why"), [(BROKEN, "are broken"), (NOT_FIRST, "first trick")])
def test_a_refused_lead_is_told_its_rule(rules, why):
    with pytest.raises(OhHellError, match=f"{why}.*: A♥ or 3♦, not the A♠"):
        after("AS", rules)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_every_legal_card_and_shown_void_under_mixed_rules(players):
    for end in (finished(players, seed) for seed in range(8)):
        law = law_of(end.rules, end.trump)
        for now in moments_up_to(end)[players:-1]:
            hand, played = now.hands[now.to_move], [card for _, card in now.plays]
            legal = allowed(hand, played, players, now.trump, now.rules)
            assert list(now.legal_cards) == list(now.view(now.to_move).legal_cards) == legal
            for card in set(hand) - set(legal):
                with pytest.raises(OhHellError, match="so you must"):
                    now.after_play(card)
            for held, voids in zip(now.hands, shown_voids(now), strict=True):
                assert voids.isdisjoint(card.suit for card in held)
            is_locked = bool(law.locked_lead) and not mask_of(played) & law.unlocking
            assert trumps_locked(now) == is_locked
            if is_locked and not now.trick:
                assert mask_of(legal) == (mask_of(hand) & law.locked_lead or mask_of(hand))


def is_possible(own, played, trump, turned, rules):
    """Whether any last cards for seats 1 and 2 allow these two tricks."""
    second = played.index(winning_card(played[:3], trump))
    seats = [0, 1, 2, *((second + step) % 3 for step in range(3))]
    by_seat = [[c for s, c in zip(seats, played, strict=True) if s == seat] for seat in range(3)]
    if not set(by_seat[0]) <= set(own) or set(by_seat[1] + by_seat[2]) & set(own):
        return False
    for left, right in permutations(set(rules.deck) - {*own, *played, turned}, 2):
        hands = [own, [*by_seat[1], left], [*by_seat[2], right]]
        held = ([c for c in hands[seat] if c not in played[:n]] for n, seat in enumerate(seats))
        if all(played[n] in allowed(h, played[:n], 3, trump, rules) for n, h in enumerate(held)):
            return True
    return False


def test_a_remembered_round_is_refused_just_when_no_deal_allows_it():
    verdicts = []
    for seed in range(150):
        chance = random.Random(seed)
        lead = chance.choice(CHOICES["trump_lead"])
        rules = Rules(must_trump=chance.random() < 0.5, trump_lead=lead, lowest_rank=9)
        now = start = oh.deal(3, 3, seed, SHORT).after_bid(0).after_bid(0).after_bid(0)
        for _ in range(6):
            now = now.after_play(chance.choice(now.legal_cards))
        own, played, turned = start.hands[0], [card for _, card in now.plays], now.turned
        try:
            View.from_hand(own, rules=rules, **keywords_of(now.view(0)))
            verdicts.append(True)
        except OhHellError:
            verdicts.append(False)
        assert verdicts[-1] == is_possible(own, played, now.trump, turned, rules), seed
    assert 30 < sum(verdicts) < 120


@pytest.mark.parametrize(
    ("rules", "played", "told"),
    [
        (
            Rules(must_trump=True),
            "AH 2D 2H 3C 5S",
            "of spades earlier.* 2♦.*must-trump",
        ),
        (BROKEN, "3C AC 2C 5S 4H AH 2D", "of diamonds earlier by playing the 5♠.*are broken"),
    ],
)
def test_an_impossible_history_is_told_the_rule(rules, played, told):
    known = {"players": 3, "seat": 0, "turned": "7S", "bids": "0 0 0", "played": played}
    assert View.from_hand("AH 3C 9D", **known).plays
    with pytest.raises(OhHellError, match=told):
        View.from_hand("AH 3C 9D", rules=rules, **known)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Position.from_hands(["AH", "8H"], trump="S", rules=SHORT),
        lambda: Position.from_hands(["AH", "KH"], turned="8H", rules=SHORT),
        lambda: View.from_hand("8H", players=2, seat=0, trump="S", rules=SHORT),
        lambda: View.from_hand("AH", players=2, seat=0, turned="8H", rules=SHORT),
        lambda: View.from_hand(
            "AH", players=2, seat=1, trump="S", bids="0 0", played="8H", rules=SHORT
        ),
        lambda: oh.deal(rules=SHORT, hands={1: "8H"}),
        lambda: oh.deal(rules=SHORT, turned="8H"),
        lambda: oh.read_deals("AH / KH\ntrump: S\nbids: 0 0\nplayed: 8H\nlowest rank: 9"),
    ],
)
def test_a_card_out_of_the_deck_is_named_as_such(attempt):
    with pytest.raises(OhHellError, match="The 8♥ is not in the deck"):
        attempt()


def test_the_deck_limits_the_hands():
    assert [Rules().most_cards(players) for players in (2, 8, 9, 10)] == [17, 6, 5, 5]
    assert (SHORT.schedule(10), max(SHORT.schedule(2))) == ((1, 2, 1), 12)
    assert short_game(10) == (5,) * 6
    deck = Rules().deck
    with pytest.raises(OhHellError, match="1 to 17 cards each, not 18"):
        Position.from_hands([deck[:18], deck[18:36]], trump=None)
    with pytest.raises(OhHellError, match="1 to 17 cards each, not 18"):
        View.from_hand(deck[:18], players=2, seat=0, trump=None)
    with pytest.raises(OhHellError, match="A deck of 24 cards cannot give 9 players 3 cards"):
        View.from_hand("AH KH QH", players=9, seat=0, trump=None, rules=SHORT)


@pytest.mark.parametrize(
    ("table", "scores"),
    [
        ("made=10, per_bid=1, missed=-10, per_bid_missed=-1", {(2, 1): -12, (0, 1): -10}),
        ("made=10, per_bid=10, per_trick_over=1, per_trick_under=-10", {(3, 1): -20, (1, 3): 2}),
        ("made=10, per_bid=1, zero=10, zero_per_card=1", {(0, 0): 13, (1, 1): 11}),
        ("made=5, zero_per_card=0.5", {(0, 0): 6.5}),
    ],
)
def test_a_miss_by_its_bid_or_side_and_a_zero_that_grows(table, scores):
    assert {result: rules_from_text(table).score(*result, 3) for result in scores} == scores


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("lowest_rank=10", "from 2 to 9, not 10"),
        ("must_trump=always", "true or false"),
        ("trump_lead=never", "free, broken or not_first"),
        ("made=10, zero_per_card=1, zero_bonus=by_cards", "zero_per_card both score"),
    ],
)
def test_a_rule_that_cannot_be_is_refused(text, told):
    with pytest.raises(OhHellError, match=told):
        rules_from_text(text)


@pytest.mark.parametrize(
    "lines",
    [
        "rules: must trump, trump lead = not first, lowest rank 9",
        "rules: trump=turned, must-trump, Trump-Lead=not_first lowest_rank=9",
        "Must trump: yes\nTrump lead: not first\nLowest rank: 9",
        "must trump\nrules: trump_lead=not_first; lowest_rank=9; forehead=off",
    ],
)
def test_the_rules_as_people_type_them(lines):
    (now,) = oh.read_deals(f"{lines}\nAna: AH\nBen: KH\ntrump: spades")
    assert now.rules == Rules(must_trump=True, trump_lead="not_first", lowest_rank=9)


def test_two_bids_do_not_turn_tricks_of_four_into_a_game_for_two():
    with pytest.raises(OhHellError, match="those of 4 players, but this has 2 bids"):
        oh.read_deals("trump: S\nbids: 0 0\nplayed: AH 2H KH 3H, AD 2D KD 3D")


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_a_round_survives_as_text_in_a_link_in_a_view_and_in_the_record(players):
    for end in (finished(players, seed) for seed in range(3)):
        assert rules_from_text(rules_as_text(end.rules)) == end.rules
        assert oh.read_deals(str(end)) == (end,)
        own = [line for line in str(end).splitlines() if line[:4] != "Seat" or "Seat 1" in line]
        assert oh.read_deals("\n".join(own)) == (end,)
        assert _played(home_entry(end, 0, seat_names(players, 0), 0)).finished == end
        now = moments_up_to(end)[-players - 1]
        assert from_link(to_link(make_puzzle(now))).position == now
        view = now.view(now.to_move)
        assert View.from_hand(view.hand, rules=now.rules, **keywords_of(view)) == view


@pytest.mark.parametrize("players", [2, 8, 10])
def test_a_whole_game_is_saved_and_opened(players):
    chance, table = random.Random(players), read_players(players, "club")
    game = GameSoFar.start(Rules(must_trump=True, trump_lead="broken", lowest_rank=8), players, 1)
    while not game.is_over:
        choices = game.now.legal_bids or game.now.legal_cards
        game = game.after(chance.choice(choices)) if choices else game.next_round()
    assert read_game(write_game(game, table), "A file") == (game, table)
