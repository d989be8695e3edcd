"""Hands pasted on the board, as bridge players write them."""

import pytest

from ohhell_tutor import Position
from ohhell_tutor._activities.board.deal_editor import DealEditor
from ohhell_tutor._activities.board.paste_box import PasteBox
from tests.clicking import clicked

DEAL = Position.from_hands(["9S KH 4D", "2S 3H 5D", "6S AH QD", "7S 8H JD"], trump="C")


def pasted(hands):
    return clicked(PasteBox(), "paste", {"text": f"{hands}\ntrump: clubs"})


@pytest.mark.parametrize("names", ["NESW", "SWNE", "nesw", "ABCD", "SHDC"])
def test_a_letter_before_a_dotted_hand_is_its_player(names):
    hands = ["9.K.4.", "2.3.5.", "6.A.Q.", "7.8.J."]
    study = pasted("\n".join(map("{}: {}".format, names, hands)))
    assert (study.now, study.opening.names) == (DEAL, tuple(names))


@pytest.mark.parametrize(
    "hands",
    [
        "N:9.K.4. 2.3.5. 6.A.Q. 7.8.J.",
        "N:9.K.4. E:2.3.5.\nS:6.A.Q. W:7.8.J.",
        'Board 7 [Deal "S:9.K.4.- 2.3.5.- 6.A.Q.- 7.8.J.-"]',
        "9.K.4. | 2.3.5. | 6.A.Q. | 7.8.J.",
        "9 . K . 4 . -\n2.3.5.\n6.A.Q.\n7.8.J.",
        "N: 9S KH 4D\nE: 2S 3H 5D\nS: 6 S A H Q D\nW: 7S 8H JD",
        "N: S: 9 H: K D: 4\nE: S: 2 H: 3 D: 5\nS: S: 6 H: A D: Q\nW: S: 7 H: 8 D: J",
        "S: 9 H: K D: 4\nH: 3 S: 2 D: 5\nS: 6 H: A D: Q\nS: 7 H: 8 D: J",
        "Ana: 9S KH 4D | Ben: 2S 3H 5D | Cleo: 6S AH QD | Dev: 7S 8H JD",
    ],
)
def test_one_deal_in_many_layouts(hands):
    assert pasted(hands).now == DEAL


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ("N:A2.K.. 53.4.. - 76.8..", "The third hand is unknown"),
        ('[Deal "N:- A2.K.. 53.4.. 76.8.."]', "The first hand is unknown"),
        ("N:A2.K.. 53.4.. 76.8.. ?", "The fourth hand is unknown"),
        ("N:A2.K.. - - -", "The second hand is unknown"),
        ("N: A2.K..\nE: 53.4..\nS: -\nW: 76.8..", "The third hand is unknown"),
        ("N: 9.K.4.\nW: 7.8.J.\nE: 2.3.5.\nS: 6.A.Q.", "N, W, E, S is not the order of play"),
    ],
)
def test_a_deal_that_would_have_to_be_guessed_is_refused(hands, message):
    assert message in pasted(hands).error


@pytest.mark.parametrize("third", ["6.A.Q", "6.A.X.", "6.A.Q..", "6AQ"])
def test_a_mistyped_hand_keeps_its_seat_and_is_pointed_out(third):
    for hands in (
        f"N:9.K.4. 2.3.5. {third} 7.8.J.",
        f"N: 9.K.4.\nE: 2.3.5.\nS: {third}\nW: 7.8.J.",
    ):
        form = pasted(hands)
        assert isinstance(form, DealEditor)
        assert (form.typed["players"], list(form.errors)) == ("4", ["hand2"])
