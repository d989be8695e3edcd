"""What a picture becomes on the table, in the panel, in a notebook and under `print`."""

import re
from html import unescape

import ohhell_tutor as oh
from ohhell_tutor import Card
from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._coach.advice import grades_of
from ohhell_tutor._coach.drawings import all_drawings, as_text, drawings_html, rivals_drawing
from ohhell_tutor._coach.reason import Bar, Picture
from ohhell_tutor._coach.voice import Voice
from ohhell_tutor._coach.wording.pictures import Grade
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._scene.pictures import picture_blocks
from ohhell_tutor._scene.table import Seating
from tests.pictures import BARE_QUEEN, BARS, HIDDEN, OPEN, RIVALS, VOICE

SEATING = Seating(VOICE.names, 0)


def twins(block):
    return [row["label"] for row in block["rows"]]


def lengths(drawn):
    """Of a bar's pieces, in hundredths."""
    track = drawn["children"][1]["children"][1]["children"]
    return [float(re.match(r"flex:([\d.]+)", piece["style"])[1]) for piece in track]


def test_a_card_keeps_its_marks_in_the_trick_and_loses_them_once_gone():
    now = BARE_QUEEN.after_play("5S").after_play("QC")
    table = SEATING.table(now, picture=OPEN)
    assert table["trick"] == [
        {"code": "5S", "seat": 0, "standing": "loser"},
        {"code": "QC", "seat": 1, "struck": True},
    ]
    assert table["arrows"] == [("7C", "QC")]
    table = SEATING.table(now.after_play("9S").after_play("3S"), picture=OPEN)
    assert table["arrows"] == []
    assert table["told"] == "Sure: 7♦. Doubtful: 4♦ and 7♣. Likely loser: 3♥."


def test_a_picture_gives_away_no_hidden_card():
    assert not re.search("QC|Q♣", str(SEATING.table(BARE_QUEEN.view(0), picture=OPEN)))


def test_every_part_has_its_twin():
    assert as_text(all_drawings(OPEN, VOICE)) == [
        "Sure: 7♦. Doubtful: 4♦ and 7♣. Likely loser: 5♠ and 3♥. The 7♣ loses to the Q♣. "
        "Thrown away on the wrong line: the Q♣.",
        "5♠ fails. In trick 1, you play the 5♠, West throws the Q♣, North plays the 9♠, "
        "East plays the 3♠. North wins.",
        "7♣ works. In trick 1, you play the 7♣, West plays the Q♣, North plays the 4♣, "
        "East plays the 5♣. West wins.",
    ]
    assert as_text(all_drawings(HIDDEN, VOICE))[1:4] == [
        "7♣  made 71%  short 7%  over 22%",
        "7♦  made 31%            over 69%",
        "In 38% of deals, the 7♣ wins. 7♣, made 71%, short 7%, over 22%. 7♦, made 31%, over 69%. "
        "Sure: 7♣. Likely loser: 7♦.",
    ]
    assert as_text([rivals_drawing(RIVALS, VOICE)]) == [
        "West. Trumps: none 10%, one 45%, two 35%, three 10%. Top cards: A♦ 41%, 10♠ 20%. Bid 2.",
        "North. Top cards: A♦ <1%.",
    ]
    assert all_drawings(Picture(), VOICE) == []


def test_a_bar_is_as_long_as_its_chances_and_only_a_proof_is_certain():
    grades = {
        0: Grade("best", True, 10.0, bar=Bar(0, 0, 1, 0)),
        1: Grade("as good", False, 10.0, bar=Bar(1, 0, 1, 0)),
        2: Grade("", False, 4.0, 6.0, 0.5, Bar(2, 0.5, 0.3, 0.2)),
        3: Grade(bar=Bar(3, 0, 0.4, 0)),
    }
    (block,) = picture_blocks(Picture(), VOICE, grades=grades, chosen=2)
    assert twins(block) == [
        "Bid 0, made 100%, 10.0 points, certain",
        "Bid 1, made >99%, 10.0 points, as good",
        "Bid 2, made 30%, short 50%, over 20%, 4.0 points, \N{MINUS SIGN}6.0 ±0.5 "
        "against the best, chosen",
        "Bid 3, made 40%",
    ]
    assert [lengths(row["drawn"]) for row in block["rows"][2:]] == [[50, 30, 20], [40, 60]]


def test_many_bars_are_folded_away_but_never_the_chosen_one():
    advice = oh.advise(oh.deal(players=4, cards=7, seed=5).view(0))
    order, grades = [each.choice for each in advice], grades_of(advice)
    shown, fold = picture_blocks(Picture(), VOICE, grades=grades, chosen=order[-1], action="why")
    assert [row["value"]["choice"] for row in shown["rows"]] == [*order[:4], order[-1]]
    assert [row["value"]["choice"] for row in fold["blocks"][0]["rows"]] == order[4:-1]
    for each in advice:
        bar = grades[each.choice].bar
        assert (bar.made, round(sum(bar[1:]), 6)) == (each.chance, 1)
    assert len(picture_blocks(Picture(bars=BARS), VOICE, chosen=Card("7D"))) == 1


def test_a_notebook_gets_the_drawing_with_its_twin_and_a_name_stays_text():
    voice = Voice(("You", '"><img src=x>', "North", "East"), 0)
    drawings = [*all_drawings(OPEN, voice), rivals_drawing(RIVALS, voice)]
    html = drawings_html(drawings)
    assert set(re.findall(r"<(\w+)", html)) == {"div", "span", "b"}
    assert list(map(unescape, re.findall('aria-label="(.*?)"', html))) == as_text(drawings)


def test_advice_and_a_review_print_the_twins_of_what_they_draw():
    done = oh.play_round(oh.deal(seed=1), ["beginner", "club", "club", "club"])
    advice = oh.advise(oh.deal(seed=1).view(0))
    for result in (advice, advice[1], oh.review(done)):
        labels = re.findall(r'<div role="img" aria-label="(.*?)"', result._repr_html_())
        assert len(labels) > 1
        printed = re.sub(" {2,}", ", ", str(result)).splitlines()
        assert set(map(unescape, labels)) <= set(printed)


def test_an_explanation_a_plan_and_the_key_draw_the_arrow_and_both_lines():
    key = handout(make_assignment("Week 1", (), [make_puzzle(BARE_QUEEN)]), "key").text
    for html in (
        oh.explain(BARE_QUEEN, "5S")._repr_html_(),
        oh.plan(BARE_QUEEN)._repr_html_(),
        key,
    ):
        marks, wrong, right = re.findall(r'<div role="img" aria-label="(.*?)"', html)
        assert "The 7♣ loses to the Q♣." in marks
        assert "West throws the Q♣" in wrong
        assert right.startswith("7♣ works.")
