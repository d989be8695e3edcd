"""Explanations of positions that are small enough to check by hand."""

import pytest

from ohhell_tutor import Card, OhHellError, Position, SearchLimitError, explain, load_puzzles
from ohhell_tutor._coach.proof import causes, story
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from tests.solved import SOLVED


def position(hands, bids, played="", trump="spades", **more):
    deal = Position.from_hands(hands.split(" / "), trump=trump, bids=bids, **more)
    return after_plays(deal, played.split())


QUEEN = position("AH 7H / 5H 2H / QH 4H", [1, 0, 0], "AH 2H")
KINGS = "KH 2H KD / 5H 4D 8C / TH 7D AC"


@pytest.mark.parametrize("case", SOLVED, ids=lambda case: case.title)
def test_solved_positions_get_the_right_verdict_and_a_cause(case):
    for card in case.position.legal_cards:
        told = explain(case.position, card)
        assert told.makes_bid == (card in case.safe)
        assert told.failure == case.failures.get(card)
        if not told.makes_bid:
            assert told.cause
            assert any(str(safe) in told.remedy for safe in case.safe)


def test_a_wrong_card_gets_the_count_the_threat_and_the_remedy():
    told = explain(QUEEN, "4H")
    assert (told.headline, told.cause, told.idea) == ("Not the 4♥.", "danger_card", "shed-under")
    assert told.why == (
        "You want no tricks, so watch the Q♥. The 4♥ leaves you holding the Q♥, which must win "
        "when West leads a heart: a trick too many."
    )
    assert told.remedy == (
        "Instead, drop the Q♥ now, under West's A♥, and keep the 4♥, which is easier to lose."
    )


def test_a_right_card_is_told_what_it_avoided():
    assert "By contrast, the 4♥ leaves you holding the Q♥" in explain(QUEEN, "QH").why


def test_the_deciding_discard_is_named_and_struck_out():
    hands = "5S 3H 7D 4D 7C / KH QH 5H 3D QC / KS QS 9S TD 4C / JS 3S 2H 5D 5C"
    told = explain(position(hands, [1, 1, 1, 1], trump="diamonds", rules={"hook": "off"}), "5S")
    assert "once West throws the Q♣ away" in told.why
    assert told.remedy == "Instead, lead the 7♣ now, while West must beat it."
    assert told.picture.arrows == ((Card("7C"), Card("QC")),)
    assert told.picture.struck == (Card("QC"),)
    assert [(each.works, each.number) for each in told.picture.partings] == [(False, 1), (True, 1)]


@pytest.mark.parametrize(
    ("hands", "bid", "idea", "words"),
    [
        ("QS JS 2H / AS 5H 3H / 4D 6H 7H", 0, "count-your-trumps", "one of your top two must"),
        ("AH 2D / 5H 4D / 6H 3D", 0, "hard-to-lose", "The A♥ is hard to lose"),
        ("KH 2D / AH 3D / 4H 5D", 1, "outranked", "West's A♥ sits over it"),
        ("AH 2D / 2S 3D / 4H 5D", 1, "mind-the-ruff", "West has no hearts, and can ruff it"),
        ("5H 2D / AH 3D / 9H 5D", 1, "count-your-winners", "even the 5♥ has the A♥ and 9♥"),
    ],
)
def test_a_wrong_bid_is_shown_the_card_that_it_miscounts(hands, bid, idea, words):
    told = explain(position(hands, []), bid)
    assert (told.works, told.idea) == (False, idea)
    assert words in told.why


def test_a_winner_that_can_be_shed_is_not_said_to_be_forced():
    told = explain(from_the_library("510ae230ee9d"), 1)
    assert "The K♣ is a winner, and even without it the others can make you take" in told.why


def test_an_arrow_starts_at_a_trump_that_loses_in_the_line():
    told = explain(from_the_library("0baf9e1b3d89"), 3)
    failing = told.picture.partings[0]
    assert told.picture.arrows[0].loser in [play.card for play in failing.trick]
    assert failing.winner != told.before.to_move


def dealt(hands, trump, bids=(), played=""):
    """Hands by suit, the first leader's first, such as "♠K2 ♦5 / ♥QJ ♣8"."""
    suits = dict(zip("♠♥♦♣", "SHDC", strict=True))
    codes = (
        " ".join(rank + suits[held[0]] for held in hand.split() for rank in held[1:])
        for hand in hands.split(" / ")
    )
    return position(" / ".join(codes), list(bids), played, trump)


def test_the_rival_who_beats_a_trump_in_the_picture_is_named():
    now = dealt("♠K ♦AKQJ7 ♣9 / ♠J96 ♥Q3 ♣A7 / ♠AQ3 ♦832 ♣2", "S", [4, 4])
    assert "East's J♠ and 9♠ sit over the 3♠, as does West's K♠" in explain(now, 3).why


def test_an_ace_that_the_picture_throws_away_is_accounted_for():
    now = dealt("♥9 ♦AK65 ♣42 / ♠6 ♥T743 ♦7 ♣A / ♠A93 ♥KQ ♦4 ♣K / ♠K ♥AJ65 ♣75", "S")
    assert "can ruff it; held back, it never scores" in explain(now, 1).why


def test_trump_length_is_counted_beside_the_side_winners():
    now = dealt("♠T98 ♥A5 ♣K2 / ♠7 ♥6 ♦Q ♣QJT6 / ♠K4 ♥QJ ♦T6 ♣7 / ♠62 ♥8 ♦J ♣954", "S")
    assert "at least two of your top three must win" in explain(now, 4).why


def test_a_lead_that_draws_the_ruffers_trump_says_so():
    told = explain(from_the_library("9785f5c52e1d"), "KS")
    assert "once this draws West's 3♥" in told.remedy


def test_a_winner_that_is_saved_is_shown_being_lost():
    hands = "♠3 ♥J4 ♦Q ♣73 / ♠T5 ♥95 ♦A7 / ♠6 ♥6 ♦JT8 ♣5 / ♠2 ♥32 ♦2 ♣A6"
    told = explain(dealt(hands, "H", [1, 2, 1, 1], "3S"), "TS")
    works = told.picture.partings[1]
    assert (1, Card("TS")) in works.trick
    assert works.winner != 1


def test_a_doubtful_card_is_only_one_way_to_the_count():
    now = dealt("♠QJ ♥T ♦J7 / ♠K ♦A2 ♣76 / ♠542 ♦5 ♣K / ♠T9 ♦Q ♣JT", "C", [1])
    told = explain(now, 2)
    assert "only one trick: for instance the K♠" in told.why
    assert [each.works for each in told.picture.partings] == [False]


def test_a_card_that_becomes_the_top_one_is_not_called_too_low():
    now = dealt("♥J9 ♦J2 ♣T7 / ♠AT2 ♥6 ♦T ♣A / ♠5 ♥T ♦Q86 ♣Q / ♠J ♥8 ♦A4 ♣K2", "S")
    assert "Do not count the 9♥: West has only one heart, and can ruff it" in explain(now, 2).why


def test_an_uncounted_ace_is_answered_before_a_small_trump():
    now = dealt("♠4 ♥J9 ♦K4 ♣A / ♠KT75 ♥5 ♦J / ♠6 ♥4 ♦T72 ♣6 / ♦A9 ♣K983", "S")
    assert "Do not count the A♣: West has no clubs" in explain(now, 2).why


def test_one_discard_is_not_said_to_void_a_rival_who_holds_two():
    now = dealt("♠7 ♥AT7 ♦9 ♣T / ♥54 ♦J2 ♣K5 / ♠A92 ♦K74 / ♠6 ♥8 ♦QT ♣83", "C", [1, 2])
    assert "West can run out of diamonds first, and then ruff it" in explain(now, 1).why


def test_a_count_that_comes_to_no_safe_bid_is_no_idea():
    told = explain(dealt("♠K ♥KJ5 ♣Q / ♠3 ♥T ♦Q86 / ♥98 ♦K7 ♣7 / ♠J6 ♥4 ♣T6", "C"), 2)
    assert (told.idea, told.remedy) == (None, "Instead, bid 4: no other bid is safe.")


def test_the_hook_is_named_when_it_bars_the_count():
    now = dealt("♠T754 ♥3 ♦T ♣9 / ♠J93 ♥A2 ♦8 ♣T / ♥Q7 ♦Q43 ♣J6", "D", [1, 2])
    assert explain(now, 3).remedy.endswith("the dealer may not bid 4.")


def test_a_ruff_that_is_beaten_is_not_said_to_take_the_trick():
    remedy = explain(from_the_library("baf16961580d"), "KD").remedy
    assert "even if West's 7♠ beats it: the K♦ then wins instead" in remedy


def test_a_trick_too_many_adds_up():
    why = explain(from_the_library("009942cc1e74"), "KC").why
    assert "your Q♠ must win when West leads a spade, and the 3♦ wins too" in why


def test_a_card_that_can_take_this_trick_is_not_marked_a_loser():
    now = dealt("♥3 ♣4 / ♣96 / ♣82", "D", [0, 0, 1], "4C 6C")
    assert explain(now, "2C").picture.count[Card("8C")] == "doubtful"


def test_a_six_under_its_own_king_is_not_called_the_top_card():
    now = dealt("♥K96 ♣Q973 / ♠T84 ♥3 ♦76 ♣A / ♠AJ ♥5 ♦QJ3 ♣6", "S")
    assert "The 6♥ is hard to lose: no rival has a higher heart" in explain(now, 0).why


def test_an_ace_is_no_trick_without_a_way_in():
    told = explain(position("AD KD / AH 2C / 3H 4C", [2], trump=None), 1)
    assert told.idea == "no-way-in"


def test_a_higher_card_that_must_fall_is_not_said_to_sit_over():
    told = explain(position("AH QH 2D / KH 2S 3D / 4H 5H 6D", []), 2)
    assert "West has only one heart, and can ruff it" in told.why


def test_a_winner_that_is_not_cashed_is_stranded():
    now = position("JS 8D AD 7C / 7S 5H QD AC / 9S KH 3D TC / KS 2H 5D QC", [1, 0, 0, 0])
    told = explain(now, "8D")
    assert (told.cause, told.idea) == ("stranded", "cash-while-you-can")
    assert "your A♦ never scores, as they keep off diamonds" in told.why
    assert told.picture.struck == (Card("AD"),)


def from_the_library(id):
    return next(puzzle.position for puzzle in load_puzzles() if puzzle.id == id)


def test_a_throw_in_is_told_as_a_mechanism():
    why = explain(from_the_library("9471a6558f1c"), "7H").why
    assert "a spade to your Q♠ puts you on lead, where the K♥ and 5♥ win too" in why


def test_one_small_trump_draws_two_bare_honours():
    why = explain(from_the_library("866ebece81f2"), "4D").why
    assert "Lead the 4♦ to draw the bare J♦ and Q♦, and set up the 7♦ as a winner." in why


def test_a_lost_bid_is_not_blamed_on_the_card():
    told = explain(position(KINGS, [2, 0, 0]), "KD")
    assert (told.headline, told.remedy) == ("No card was safe.", "")
    assert told.why.startswith("The K♦ is not to blame")


def test_names_keep_their_spelling_and_the_mover_is_you():
    text = str(explain(QUEEN, "4H", names=["de Vries", "Ben", "Cleo"]))
    assert "must win when de Vries leads a heart" in text
    assert "Cleo" not in text


def test_the_mover_has_a_name_when_another_player_is_you():
    text = str(explain(QUEEN, "4H", names=["You", "Ben", "Cleo"]))
    assert "leaves Cleo holding the Q♥, which must win when you lead a heart" in text


def test_a_name_stays_text_in_a_notebook():
    html = explain(QUEEN, "4H", names=["<i>Ana", "Ben", "Cleo"])._repr_html_()
    assert "<i>" not in html
    assert "&lt;i&gt;Ana" in html


def test_a_what_if_without_budget_drops_the_cause_and_keeps_the_verdict(monkeypatch):
    def exhausted(_nodes):
        raise causes.SearchLimitError("out of budget")

    monkeypatch.setattr(causes, "search_budget", exhausted)
    told = explain(QUEEN, "4H")
    assert (told.failure, told.cause) == ("too_many", None)


def test_a_rival_is_made_to_win_with_an_ace_before_it_can_be_thrown():
    now = position("5H 4C / AH 2D / 6S 8S / 8H 6C", [1, 0, 0, 0], trump="clubs")
    right, wrong = explain(now, "5H", target=1), explain(now, "4C", target=1)
    assert (right.works, right.makes_bid, wrong.works, wrong.makes_bid) == (
        True,
        False,
        False,
        True,
    )
    assert "West's A♥ wins this trick: a trick too many." in right.why
    assert wrong.why.endswith("West's A♥ is thrown away on a club, and the bid is made.")
    assert wrong.cause == right.cause == "danger_card"


def test_a_top_card_that_draws_the_threat_is_said_to():
    assert explain(position("AS AH / 3S 7C / 9H 6H", [2, 1, 0]), "AH").reason == (
        "You need every trick. The A♥ is ruffed by West, who is out of hearts: a trick short. "
        "Instead, lead the A♠ first, to draw West's 3♠."
    )


def test_two_kings_make_one_or_three_and_never_two():
    told = [explain(position(KINGS, []), bid) for bid in range(4)]
    assert [each.makes_bid for each in told] == [False, True, False, True]
    assert told[2].cause == "dilemma"
    assert told[2].idea is None
    assert "no simple rule here: on a bid of 2, you can avoid too many or too few" in told[2].why
    assert told[2].remedy == "Instead, bid 1: with care, exactly 1 or 3 can be forced."


def test_a_search_that_runs_out_does_not_make_every_card_right(monkeypatch):
    def runs_out(*_):
        raise SearchLimitError("Out of budget.")

    monkeypatch.setattr(story, "good_cards", runs_out)
    assert "legal card" not in explain(QUEEN, "QH").reason
    assert "too big" in referee_for(make_puzzle(QUEEN)).hints(QUEEN)[1]


def test_hints_give_the_count_and_then_the_threat():
    count, threat = referee_for(make_puzzle(QUEEN)).hints(QUEEN)
    assert count == "You want no tricks, so watch the Q♥."
    assert threat.startswith("Suppose that you play the 4♥. The 4♥ leaves you holding the Q♥")


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: explain(QUEEN, "AS"), "do not hold"),
        (lambda: explain(QUEEN, "4H", names=["Ana"]), "3 hands but 1 name"),
        (lambda: explain(QUEEN.view(2), "4H"), "needs a Position"),
        (lambda: explain(position(KINGS, []), "KH"), "must bid"),
        (lambda: explain(QUEEN, "4H", target=2), "another player"),
        (lambda: explain(QUEEN, "4H", target=5), "no seat 5"),
        (lambda: explain(QUEEN, 1), "Everyone has bid"),
        (lambda: explain(position(KINGS, [1]), 1, target=0), "does not count"),
    ],
)
def test_a_bad_request_gets_its_cause(call, complaint):
    with pytest.raises(OhHellError, match=complaint):
        call()


def test_a_card_is_not_said_to_have_to_win_where_a_lower_one_must_be_beaten():
    hands = "9H 4H QD JD 2C / 9S JH 9D 2D 3C / KS TH 7H KC 4C / TS 5H 8D 6C 5C"
    reason = explain(position(hands, [1, 1]), 1).reason
    assert "wins when North leads a club" in reason
    assert "must win" not in reason
