"""What a teacher or a learner brings to a widget: feedback, a hand size, a bot, a deal, a round."""

import pytest

import ohhell_tutor as oh
from ohhell_tutor import widgets
from ohhell_tutor._activities.lesson.exercise import _SIZES
from tests.clicking import hand, labels
from tests.screens import FROM_HOME

VIEW = oh.View.from_hand("JD 5D", players=3, seat=2, trump="C", bids="1 0 0", played="KD 8D")


def texts(widget):
    return [block.get("text") for block in widget.scene["blocks"]]


def play_out(game):
    while game.scene["outcome"] == "playing":
        now = game.activity.sitting.game.now
        game.press(
            *("bid", now.legal_bids[0]) if now.is_bidding else ("play", now.legal_cards[0].code)
        )
    return game.activity.sitting.game.now


def test_feedback_is_shown_for_the_card_chosen_alone():
    choice = widgets.Choice(VIEW, feedback={"jack of diamonds": "Yes.", "5D": "Too low."})
    assert "Yes." not in str(choice.scene)
    choice.press("play", "5D")
    assert ("Too low." in texts(choice), "Yes." in texts(choice)) == (True, False)
    with pytest.raises(
        oh.OhHellError, match=r"feedback: 'AS' cannot be chosen here\. Use 5♦ or J♦"
    ):
        widgets.Choice(VIEW, feedback={"AS": "No."})


@pytest.mark.parametrize("kind", ["legal", "hook", "voids", "bid", "table", "scoring", "play"])
def test_a_drill_deals_hands_of_the_size_asked_for(kind):
    for cards in _SIZES[kind]:
        drill = widgets.Drill(kind, cards=cards)
        size = len(hand(drill.activity)) if kind == "play" else drill.scene["table"]["cards"]
        assert size == cards
    with pytest.raises(oh.OhHellError, match="cards each, not 14"):
        widgets.Drill(kind, cards=14)


def test_a_game_seats_your_own_bot_at_a_prepared_deal():
    seats = set()

    def mine(view):
        seats.add(view.seat)
        return (view.legal_bids or view.legal_cards)[-1]

    deal = oh.deal(3, 3)
    game = widgets.Game(deal=deal, players=[mine, "Ana", mine])
    assert [seat["name"] for seat in game.scene["table"]["seats"]][:2] == ["mine", "Ana"]
    done = play_out(game)
    assert {card for _, card in done.plays} == set(sum(deal.hands, ()))
    assert (seats, done.bids[0], game.activity.kept) == ({0, 2}, 3, None)
    assert {"Deal again", "Review this round"} <= set(labels(game.activity))


def test_with_no_players_named_you_take_the_next_turn():
    game = widgets.Game(deal="AS 2H / KS 3H / QS 4H\ntrump: none\nbids: 1")
    assert {card["code"] for card in hand(game.activity)} == {"KS", "3H"}


def test_a_faulty_bot_in_a_game_is_named():
    with pytest.raises(oh.OhHellError, match=r"The bot 'lambda' chose 7.* seed 4"):
        widgets.Game(deal=oh.deal(3, 3), players=[lambda view: 7, "Ana", "club"], seed=4)


def test_a_typed_round_opens_on_its_review():
    assert widgets.AnalysisBoard(FROM_HOME).scene["title"] == "The review"
