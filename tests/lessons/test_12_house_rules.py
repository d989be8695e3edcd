from collections import Counter

import numpy as np
import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.estimate.card_policy import card_options, preferred_cards
from ohhell_tutor._coach.estimate.tables import score_sheet
from tests.lessons.club_rounds import bid_rounds, played
from tests.lessons.running import exercises, quoted, run_lesson

LESSON = "12-house-rules"
SEAT = 1


@pytest.fixture(scope="module")
def lesson():
    return exercises(LESSON)


@pytest.mark.parametrize(
    ("scoring", "made", "missed"),
    [("exact", 13, 0), ("tricks", 13, 5), ("penalty", 8, -2), ("squares", 19, -4)],
)
def test_the_table_of_scorings_on_a_bid_of_three_that_takes_three_or_five(scoring, made, missed):
    assert [oh.Rules(scoring=scoring).score(3, won, 7) for won in (3, 5)] == [made, missed]


@pytest.mark.parametrize(
    ("name", "best", "pay", "in_ten"),
    [("first", 2, [12, 14], [7, 5]), ("second", 4, [14, 26], [7, 5])],
)
def test_the_scoring_changes_the_best_bid_but_not_the_likeliest(lesson, name, best, pay, in_ten):
    view = lesson[name].call[0]
    advice = {each.choice: each for each in oh.advise(view)}
    assert view.hand == lesson["first"].call[0].hand
    assert 3 not in view.legal_bids
    assert [bid for bid, each in advice.items() if each.as_good_as_best] == [best]
    assert [round(10 * advice[bid].chance) for bid in (2, 4)] == in_ten
    assert [view.rules.score(bid, bid, view.cards) for bid in (2, 4)] == pay
    assert all(f" {points}" in lesson[name].call["afterword"] for points in pay)
    assert round(advice[best].samples, -2) == quoted(LESSON, "about # deals")


def test_scoring_by_tricks_moves_the_lowest_heart_worth_a_bid():
    names = run_lesson(LESSON)[0]
    lowest = {
        scoring: next(
            c for c in names["hearts"] if oh.advise(names["leading"](c, scoring))[0].choice
        )
        for scoring in names["scorings"]
    }
    assert lowest == {"exact": "JH", "tricks": "QH", "penalty": "JH", "squares": "JH"}


def test_the_named_games_are_as_described():
    british, devils = oh.Rules.preset("british"), oh.Rules.preset("devils_bridge")
    assert british.schedule(4) == tuple(range(1, 14))
    assert (british.dealer, british.scoring) == ("fixed", "tricks")
    assert devils.schedule(4) == (*range(1, 11), *range(9, 0, -1))
    assert (devils.forehead, devils.scoring) == (True, "tricks")
    rules = oh.Rules(bidding="simultaneous")
    deal = oh.Position.from_hands(["AS", "2H", "3H"], trump="S", bids=[1, 0], rules=rules)
    assert deal.legal_bids == (0, 1)


def test_thirteen_cards_on_the_forehead_lose(lesson):
    view = lesson["fourth"].call[0]

    def loses(card):
        hands = [[card], *view.hands[1:]]
        now = oh.Position.from_hands(hands, turned=view.turned, bids=[0, 0, 0, 0])
        while not now.is_over:
            now = now.after_play(now.legal_cards[0])
        return not now.tricks_won[0]

    losers = Counter(card.suit.plural for card in view.unseen if loses(card))
    assert (len(view.unseen), losers) == (48, {"clubs": 2, "diamonds": 7, "hearts": 4})
    assert [each.choice for each in oh.advise(view) if each.as_good_as_best] == [1]


def points(scoring, blind=None, choose=preferred_cards):
    rounds = bid_rounds(quoted(LESSON, "play # five-card rounds"), 5, blind)
    bids, won = played(rounds, choose, scoring)
    return score_sheet(oh.Rules(scoring=scoring), 5)[bids[SEAT], won[SEAT]]


@pytest.mark.parametrize(
    ("scoring", "words"),
    [
        ("exact", "blind cost about # point"),
        ("tricks", "About # point again"),
        ("squares", "with squares it was about #."),
    ],
)
def test_what_bidding_blind_costs(scoring, words):
    assert round((points(scoring) - points(scoring, blind=SEAT)).mean()) == quoted(LESSON, words)


def test_playing_at_random_costs_more_than_bidding_blind():
    random = np.random.default_rng(0)

    def carelessly(tables):
        cards, options = card_options(tables, tables.each)
        any_card = cards[(random.random(cards.shape) * options.legal).argmax(axis=0), tables.each]
        return np.where(tables.mover == SEAT, any_card, preferred_cards(tables))

    careless = points("exact", choose=carelessly)
    assert round((points("exact") - careless).mean()) == quoted(LESSON, "about # a round")
    gap = points("exact", blind=SEAT) - careless
    assert gap.mean() > 3 * gap.std() / np.sqrt(gap.size)
