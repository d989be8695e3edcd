import re
from dataclasses import replace
from html import unescape

import pytest

import ohhell_tutor as oh
from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._solver.searches import search_budget

KINGS = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0])


def printed(puzzle, kind):
    return handout(make_assignment("Week 1", (), [puzzle]), kind).text


def words(html):
    text = unescape(re.sub(r"<[^>]*>|\n| {2,}", "", html.partition("<body")[2]))
    return text.translate(str.maketrans("♡♢", "♥♦"))


@pytest.mark.parametrize("kind", library.KINDS)
def test_the_key_has_every_choice_with_its_reason_and_the_worksheet_has_none(kind):
    for listing in library.select(kind=kind, level="easy")[:60:20]:
        puzzle = library.find(listing.id)
        now = puzzle.position
        key, sheet = words(printed(puzzle, "key")), words(printed(puzzle, "worksheet"))
        named = re.findall(r"[\dJQKA]+[♠♥♦♣]?", " ".join(re.findall(r"Right: (.*?)\.", key)))
        assert sorted(named) == sorted(map(str, referee_for(puzzle).right(now)))
        for choice in now.legal_bids or now.legal_cards:
            reason = referee_for(puzzle).judge(now, choice).reason
            assert reason in key
            assert reason not in sheet
        assert all(str(card) in sheet for hand in (*now.hands, now.trick) for card in hand)


def test_a_theme_and_a_note_are_on_the_key_only():
    puzzle = make_puzzle(KINGS, themes=["duck"], note="Start with the diamond.")
    assert printed(puzzle, "worksheet") == printed(make_puzzle(KINGS), "worksheet")
    key = words(printed(puzzle, "key"))
    assert "Theme: DuckStart with the diamond.The cards that matter" in key
    assert "Right: K♦." in key


def test_a_choice_that_is_too_big_is_not_called_right_or_wrong():
    assignment = make_assignment("Big", (), [library.find(library.select(level="hard")[0].id)])
    with search_budget(0):
        key = words(handout(assignment, "key").text)
    assert "Unknown: " in key
    assert "Right: " not in key


@pytest.mark.parametrize("kind", ["worksheet", "key"])
def test_users_text_stays_text_and_the_milder_name_is_used(kind, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_NAME", "Oh Well")
    tag = "<img src=x>"
    names = [f"{tag}{seat}" for seat in range(3)]
    now = KINGS.after_play("KD")
    puzzle = make_puzzle(now, title=tag, note=tag, themes=[tag], names=names)
    assignment = replace(make_assignment(tag, ["1"], (), tag), puzzles=(puzzle,))
    file = handout(assignment, kind)
    assert file.name == f"img-src-x-{kind}.html"
    assert not re.search(r"<img|<script|<link|url\(|hell", file.text, re.IGNORECASE)
    assert f"You are {tag}1." in words(file.text)
    assert "Oh Well" in file.text


def test_the_key_prints_each_case_of_the_plan():
    key = words(printed(library.find("e9bb2814c113"), "key"))
    assert "The cases after the 6♠If the 6♠ wins, get off lead with the 3♢" in key.replace("♦", "♢")
    assert "If West wins and leads a diamond, win with the K" in key
