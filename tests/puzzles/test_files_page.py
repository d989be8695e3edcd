import json

import pytest

from ohhell_tutor import OhHellError, forcible_bids, safe_cards
from ohhell_tutor._engine import card_text, notation
from ohhell_tutor._engine.cards import codes
from ohhell_tutor._puzzles import reader
from ohhell_tutor._puzzles.formats import puzzle_files, text_files, toml_reader
from tests.deals import oracle_can_keep
from tests.manual_pages import blocks, page, rows

PAGE = page("puzzle-files.md")


def test_the_examples_have_the_answers_that_the_page_gives():
    examples = [reader.read_puzzles(text) for text in blocks(PAGE, "toml")]
    (queen,), (bidding,), (ending,), (breaking,), (second, no_hook) = examples
    assert queen.learner == 2
    assert forcible_bids(bidding.position, 0) == (1, 3)
    answers = [codes(safe_cards(each.position)) for each in (queen, ending, second, no_hook)]
    assert answers == ["QH", "AS", "JD", "AS"]
    now, ben = breaking.position, breaking.target
    saved = {
        card.code: oracle_can_keep(now.after_play(card), [1, 2], [ben], 0, 0)
        for card in now.legal_cards
    }
    assert saved == {"AS": True, "2H": False}


def test_every_key_is_listed():
    assert sorted(key for key, _ in rows(PAGE, "Keys")) == sorted(puzzle_files.KEYS)


def test_the_styles_are_all_one_hand():
    hands = {codes(notation.parse_cards(json.loads(hand))) for _, hand in rows(PAGE, "Cards")}
    assert hands == {"QS TH 4H 2C"}


def test_a_slip_in_the_first_example_is_placed_and_mended():
    with pytest.raises(OhHellError) as caught:
        reader.read_puzzles(blocks(PAGE, "toml")[0].replace("hands", "hnads"), "queen.toml")
    assert str(caught.value) == (
        "queen.toml, puzzle 1 ('High or low?'): "
        "'hnads' is not a key of a puzzle. Did you mean 'hands'?"
    )


def test_the_limits_are_the_real_ones():
    counts = [
        *(puzzle_files.MAX_PUZZLES, reader.MAX_FOLDER_ITEMS, card_text.MAX_TEXT),
        *(notation.MAX_ITEMS, toml_reader.MAX_DEPTH),
    ]
    limits = [f"{text_files.MAX_BYTES // 10**6} MB", *(f"{count:,}" for count in counts)]
    assert [most for _, most in rows(PAGE, "Limits")] == limits
