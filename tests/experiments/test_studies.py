"""Deals with fixed cards, and matches on given deals, over whole games and with forfeits."""

import sys
from collections import Counter

import pytest

import ohhell_tutor as oh

SHORT = {"max_cards": 2, "scoring": "penalty"}


def first(view):
    return (view.legal_bids or view.legal_cards)[0]


def by_round(result):
    rows = zip(*[iter(result.rows)] * result.players, strict=True)
    return zip(rows, result.rounds, strict=True)


@pytest.mark.parametrize("trump", ["turned", "dealer_card"])
@pytest.mark.parametrize("turned", [None, "7S"])
def test_fixed_cards_stay_and_the_rest_are_dealt(trump, turned):
    rules, fixed = oh.Rules(trump=trump), {0: "KS 2H", 2: "AD"}
    deals = [oh.deal(3, 3, seed, rules, hands=fixed, turned=turned) for seed in range(300)]
    for deal in deals:
        assert deal == oh.Position.from_hands(deal.hands, turned=turned or deal.turned, rules=rules)
        assert {oh.Card("KS"), oh.Card("2H")} < set(deal.hands[0])
        assert oh.Card("AD") in deal.hands[2]
    assert len({card for deal in deals for card in deal.hands[1]}) == 49 - bool(turned)
    if (trump, turned) == ("dealer_card", None):
        assert 70 < Counter(deal.turned.code for deal in deals)["AD"] < 130


def test_fixing_nothing_changes_nothing_and_the_rules_may_name_the_trump():
    assert oh.deal(hands={}) == oh.deal()
    deal = oh.deal(rules={"trump": "spades"}, hands={1: "2H"})
    assert (deal.trump, deal.turned) == (oh.Suit.SPADES, None)


@pytest.mark.parametrize("jobs", [1, 2])
def test_given_deals_are_played_from_where_they_stand(jobs):
    begun = oh.Position.from_hands(["KH 2H", "5H 4D", "TH 7D"], trump="S", bids="1 0 0")
    deals = [oh.deal(3, 4, rules="american"), begun.after_play("2H")]
    result = oh.match({"first": first, "beginner": "beginner"}, deals=iter(deals), jobs=jobs)
    assert str(result).startswith("2 deals: 3 players, 2 to 4 cards each")
    assert len(result.rounds) == 4
    for rows, done in by_round(result):
        table = [first if row.entrant == "first" else "beginner" for row in rows]
        assert done == oh.play_round(deals[rows[0].deal], table)
        assert done.scores == tuple(row.points for row in rows)


def faulty(view):
    return sys.exit("bye") if view.cards == 2 and not view.is_bidding else first(view)


@pytest.mark.parametrize("bot", [first, faulty])
def test_whole_games_carry_their_totals_and_count_their_winners(bot):
    entrants = {"mine": bot, "beginner": "beginner"}
    result = oh.match(entrants, players=3, games=8, rules=SHORT, forfeit=True)
    assert [done.cards for done in result.rounds] == [1, 2, 1] * 16
    assert bool(result.faults) == (bot is faulty)
    totals, wins = Counter(), Counter()
    for rows, done in by_round(result):
        assert done.totals == tuple(totals[row.place] for row in rows)
        totals.update({row.place: row.points for row in rows})
        if not done.rounds_to_come:
            wins.update(row.entrant for row in rows if totals[row.place] == max(totals.values()))
            totals.clear()
    for name in entrants:
        assert result.wins[name].mean == pytest.approx(wins[name] / 24)
    assert "Games won" in str(result)


def test_a_fault_costs_the_lowest_score_and_the_beginner_finishes_the_round():
    def seat_zero_cheats(view):
        return 99 if view.seat == 0 else first(view)

    entrants = {"cheat": seat_zero_cheats, "first": first}
    result = oh.match(entrants, deals=45, rules=SHORT, forfeit=True)
    ((name, faults),) = result.faults.items()
    assert (name, faults.count) == ("cheat", 45)
    assert eval(faults.message.splitlines()[-1]) == faults.view
    assert "chose 99" in faults.message
    assert "in deal 0" in faults.message
    for rows, done in by_round(result):
        if rows[0].entrant == "cheat":
            start = oh.deal(seed=rows[0].deal, rules=SHORT)
            assert done == oh.play_round(start, ["beginner", first, first, first])
            assert tuple(row.points for row in rows) == (-5, *done.scores[1:])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oh.deal(hands="KS"), "hands goes by seat"),
        (lambda: oh.deal(hands={4: "KS"}), "seat"),
        (lambda: oh.deal(cards=1, hands={0: "KS 2H"}), "Seat 0 is given 2 cards"),
        (lambda: oh.deal(hands={0: "KS", 2: "KS"}), "both the first and the third"),
        (lambda: oh.deal(hands={0: "KS"}, turned="KS"), "turned and is also"),
        (lambda: oh.deal(cards=13, turned="KS"), "No card is turned"),
        (lambda: oh.match({"a": first}, deals=[]), "from 1 to"),
        (lambda: oh.match({"a": first}, deals=oh.deal()), "a list of deals"),
        (lambda: oh.match({"a": first}, deals=[oh.deal(), 3]), r"deals\[1\]: 3 is not a position"),
        (lambda: oh.match({"a": first}, deals=[oh.deal(), oh.deal(3)]), "It has 3 hands"),
        (lambda: oh.match({"a": first}, deals=[oh.play_round(oh.deal(), [first] * 4)]), "is over"),
        (lambda: oh.match({"a": first}, deals=[oh.deal()], rules="british"), "its own rules"),
        (lambda: oh.match({"a": first}, deals=[oh.deal()], games=2), "not both"),
        (lambda: oh.match({"a": first}, games=0), "from 1 to 1,000,000 games"),
    ],
)
def test_a_slip_is_explained(call, message):
    with pytest.raises(oh.OhHellError, match=message):
        call()
