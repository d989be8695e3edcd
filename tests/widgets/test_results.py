"""Every public result draws itself in a notebook, and reads well under `print`."""

import re

import ohhell_tutor as oh

DEAL = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids="1 1 0")


def test_every_result_has_a_picture_and_plain_words():
    done, view = oh.play_round(DEAL, ["beginner"] * 3), DEAL.view(0)
    plan, review, advice = oh.plan(DEAL), oh.review(done), oh.advise(view)
    puzzles = oh.load_puzzles(hidden=True)
    results = [
        *(oh.Card("AS"), DEAL, view, oh.double_dummy(DEAL), oh.explain(DEAL, "KH"), plan),
        *(plan.branches[0], advice, advice[0], oh.layouts(view, 2), review, review.decisions[0]),
        *(oh.assess([(done, 0)]), puzzles, puzzles[0], oh.read_deals(str(DEAL))),
        oh.match({"a": "beginner", "b": "beginner"}, players=3, cards=1, deals=2),
    ]
    for result in results:
        assert result._repr_html_().startswith("<"), type(result)
        assert not re.search(r"\w\(|\w=|^<|^$", str(result).partition("\n")[0]), type(result)
    assert str(puzzles).endswith(f"and {len(puzzles) - 10:,} more.")
    assert str(puzzles[0]).endswith(str(puzzles[0].view))


def test_a_view_prints_what_its_seat_knows():
    assert str(DEAL.after_play("KD").view(1)).splitlines() == [
        "Spades are trump, with 3 cards each. You play next.",
        "East     bid 1, won 0  2 hidden cards",
        "You      bid 1, won 0  5♥ 4♦ 8♣",
        "West     bid 0, won 0  3 hidden cards",
        "Trick 1  East led      K♦",
    ]
