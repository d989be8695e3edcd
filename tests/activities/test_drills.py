"""Every answer and every reason of a drill is checked against the rules, worked out afresh."""

import re
from dataclasses import replace
from random import Random

import pytest

from ohhell_tutor import Card, OhHellError, Rules, advise
from ohhell_tutor._activities.lesson.exercise import KINDS, DrillRun, Exercise
from ohhell_tutor._engine.round import tricks_of
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._text.words import seat_names
from tests.clicking import labels
from tests.lessons.answering import answered, click, completed, options


def questions(kind, count=60):
    for seed in range(count):
        posed = KINDS[kind](Random(seed))
        (right,) = posed.right
        yield posed, posed.shown, right, dict(posed.answers)


def cards_in(text):
    return [Card(card) for card in re.findall(r"\w+[♠♥♦♣]", text)]


def test_the_winner_is_the_one_who_gets_the_trick_and_the_table_does_not_say():
    ways = set()
    for posed, view, right, reasons in questions("winner"):
        seat = view.tricks_won.index(1)
        best, led = view.plays[seat].card, view.plays[0].card.suit
        assert right == f"{seat_names(view.players, view.seat)[seat]}: {best}"
        trumps = sum(play.card.suit is view.trump for play in view.plays)
        ways.add(trumps)
        assert ["Nobody played", "only trump", "highest trump"][trumps] in reasons[right]
        for answer, reason in reasons.items():
            (card,) = cards_in(answer)
            assert card in cards_in(reason)
            assert ("neither" in reason) == (card.suit not in (led, view.trump))
        table = posed.scene()["table"]
        assert table["winner"] is None
        assert not any(player["won"] for player in table["seats"])
        assert click(posed, "answer", 0).scene()["table"]["winner"] == seat
    assert ways == {0, 1, 2}


def test_just_one_list_is_the_legal_cards():
    rights = []
    for _, view, right, reasons in questions("legal", 30):
        rights.append(right)
        for answer, reason in reasons.items():
            assert (set(cards_in(answer) or view.hand) == set(view.legal_cards)) == (
                answer == right
            )
            assert set(cards_in(reason)) <= {*view.hand, view.trick[0]}
            assert ("may play any card" in reason) == (view.legal_cards == view.hand)
    assert 5 < rights.count("Any card") < 25


def test_the_score_is_the_classic_one():
    for posed, _, right, reasons in questions("score"):
        cards, bid, won = map(int, re.findall(r"\d+", posed.question))
        assert right == str(10 + bid if won == bid else 0)
        assert won <= cards
        assert len(reasons) >= 3
        assert all(reason.endswith(f" {right}.") for reason in reasons.values())


def test_the_barred_bid_is_the_one_that_the_engine_refuses():
    rights = set()
    for _, view, right, reasons in questions("hook"):
        barred = [str(bid) for bid in range(view.cards + 1) if bid not in view.legal_bids]
        assert [right] == (barred or ["None is barred"])
        for bid in view.legal_bids:
            assert f"total to {sum(view.bids) + bid}, which is allowed" in reasons[str(bid)]
        rights.add(right)
    assert {"0", "1", "2", "None is barred"} <= rights


def test_what_the_tricks_have_shown_is_true():
    asked = set()
    for posed, view, right, reasons in questions("voids", 20):
        question, tricks = posed.question, tricks_of(view)
        asked.add(("highest" in question, "rival" in question))
        suit = re.search("spade|heart|diamond|club", question.lower())[0]
        unseen = [card for card in view.unseen if card.suit.singular == suit]
        if "rival" in question:
            names = seat_names(view.players, view.seat)
            leads = [trick for trick in tricks if trick[0].card.suit.singular == suit]
            out = {names[s] for trick in leads for s, card in trick if card.suit.singular != suit}
            assert out - {"You"} == {right}
            trick = tricks[int(re.search(r"trick (\d)", reasons[right])[1]) - 1]
            assert cards_in(reasons[right]) == [trick[0].card, dict(trick)[names.index(right)]]
        elif "highest" in question:
            assert right == str(max(unseen))
            for card, number in re.findall(r"(\S+) went in trick (\d)", " ".join(reasons.values())):
                assert Card(card) in dict(tricks[int(number) - 1]).values()
        else:
            assert int(right) == len(unseen) == 13 - len(set(cards_in(reasons[right])))
        rows = posed.scene()["ask"][0]["rows"]
        shown = [card["code"] for row in rows for card in row["cards"]]
        assert shown == [play.card.code for play in view.plays]
    assert len(asked) == 3


@pytest.mark.parametrize("kind", ["one_card", "bid", "table", "scoring"])
def test_a_bidding_question_has_one_right_answer_whatever_the_coachs_seed(kind):
    for seed in range(2):
        choosing = KINDS[kind](Random(seed))
        right, wrong = options(choosing)
        assert wrong
        assert ("bid", advise(choosing.view, seed=1)[0].choice) in right
        if kind == "scoring":
            classic = advise(replace(choosing.view, rules=Rules()))[0].choice
            assert f"would bid {classic} " in choosing.afterword


def test_one_card_questions_go_both_ways():
    bids = [advise(KINDS["one_card"](Random(seed)).view)[0].choice for seed in range(20)]
    assert 5 <= sum(bids) <= 15


def test_only_a_first_answer_counts_and_a_question_cannot_be_skipped():
    drill = Exercise.start(DrillRun.start("hook", 2, seed=1), "mine/hook", Store())
    assert click(drill, "next") is drill
    missed = answered(drill, rightly=False)
    second_try = click(missed, *options(missed.task)[0][0])
    assert second_try.scene()["subtitle"] == "0 of 2 right at the first try"
    done = completed(click(second_try, "next"))
    assert [attempt.outcome for attempt in done.store.record.attempts] == ["missed", "part", "made"]
    assert "One more" in labels(done)
    assert click(done, "next").scene()["outcome"] == "playing"


@pytest.mark.parametrize(
    ("kind", "count", "told"), [("winer", 3, "Did you mean 'winner'"), ("bid", 0, "1 or more")]
)
def test_a_mistyped_drill_is_refused(kind, count, told):
    with pytest.raises(OhHellError, match=told):
        DrillRun.start(kind, count, seed=0)
