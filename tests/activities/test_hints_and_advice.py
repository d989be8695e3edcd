"""Advice laid out for the page."""

import json

import pytest

from ohhell_tutor import Position
from ohhell_tutor._activities.hints_and_advice import advice_panel, hint_for
from ohhell_tutor._coach.advice import advise
from ohhell_tutor._engine.cards import Card
from ohhell_tutor._engine.position import after_plays

NAMES = ("West", "East", "You")


def last_to_play(hands, cards):
    deal = Position.from_hands(hands, trump="S", bids=[0, 0, 1])
    return after_plays(deal, cards.split()).view(2)


def test_the_bars_and_chart_set_the_chosen_card_beside_the_best():
    view = last_to_play(["9C 2H 3H", "JC 4H 5H", "AS KC 4C"], "9C JC")
    advice = advise(view, seed=0)
    bars, *_, more = advice_panel(view, advice, NAMES, advice[1])
    chart, *_, basis = more["blocks"]
    best, chosen = (row["label"].split(", ") for row in bars["rows"])
    assert (best[0], best[-1]) == ("4♣", "best")
    assert (chosen[:2], chosen[-1]) == (["K♣", "made 0%"], "chosen")
    assert [series["name"] for series in chart["series"]] == ["4♣", "K♣"]
    assert [sum(each["values"]) for each in chart["series"]] == pytest.approx([1, 1], abs=0.02)
    assert [chart["steps"][step] for step in chart["highlight"]] == ["1"]
    assert f"{advice[0].samples:,}" in basis["text"]


def test_a_hint_points_at_every_card_that_is_as_good():
    view = last_to_play(["9C 2H 3H 6H", "JC 4H 5H 7H", "AS KC 4C 3C"], "9C JC")
    status, marks, _, blocks = hint_for(view, NAMES)
    assert marks == {Card("4C"): "hint", Card("3C"): "hint"}
    assert "about as well" in status["text"]
    assert not {"2♥", "3♥", "4♥", "5♥"} & set(json.dumps(blocks, ensure_ascii=False).split())
