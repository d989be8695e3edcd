"""One reader for hands, rounds and bridge records, as people write and save them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohhell_tutor as oh
from ohhell_tutor._engine.cards import codes
from ohhell_tutor._engine.notation import parse_cards
from ohhell_tutor._engine.position import moments_up_to
from ohhell_tutor._engine.rules import read_rules
from ohhell_tutor._puzzles.formats import pbn
from ohhell_tutor._puzzles.reader import as_puzzles, read
from tests.house_rules import HOUSE_RULES, at_random

BOARD = """[Event "Club night"]
[Board "1"]
[Dealer "W"]
[Deal "E:J54.T98.763.AKQ2 T98.763.AKQ2.J54 763.AKQ2.J54.T98 AKQ2.J54.T98.763"]
[Contract "3NT"]
"""
LIN = "pn|a,b,c,d|st||md|3SAKQ2HJ54DT98C763,SJ54HT98D763CAKQ2,ST98H763DAKQ2CJ54,|sv|o|"
HANDS = "Ana: KH 2H KD\nBen: 5H 4D 8C\nCleo: 10H 7D AC\n"
PLAY = "turned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("King, Queen and Four of spades", "KS QS 4S"),
        ("KQ4 of spades", "KS QS 4S"),
        ("AKJ♥ 97♠", "AH KH JH 9S 7S"),
        ("A 10 ♥ 109♠", "AH TH TS 9S"),
        ("!SAK !H4", "AS KS 4H"),
        ("A!s K!h", "AS KH"),
        ("SA2.HK.D.C", "AS 2S KH"),
    ],
)
def test_a_hand_as_people_write_it(typed, cards):
    assert codes(parse_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("S AKx H xx", "x needs a rank"),
        ("♠Kxx", "x needs a rank"),
        ("♠ Kx ♥ A4", "x needs a rank"),
        ("KH 10X", "'10X' is not a card: X is not a suit"),
        ("qp 2H", "p is not a suit"),
        ("KH 2 KD", "'2' is not a card: add its suit"),
        ("a king of spades", "'a' is not a card"),
        ("King and Queen", "add its suit"),
    ],
)
def test_a_card_is_never_guessed(typed, message):
    with pytest.raises(oh.OhHellError, match=message):
        parse_cards(typed)


def test_four_hands_with_their_suit_letters():
    (deal,) = oh.read_deals("N:SA2.HK.D.C S53.H4.D.C SQJ.H9.D.C S76.H8.D.C")
    assert (deal.players, codes(deal.hands[0]), deal.trump) == (4, "2S AS KH", None)


def test_a_board_starts_on_the_dealers_left_with_its_contracts_trump():
    second = BOARD.replace('"W"', '"S"').replace("3NT", "4HX").replace("Club night", "#")
    noise = (
        '% PBN 2.1\n{A comment with\n[Contract "1C"] in it}\n; [Dealer "N"]\n[Auction "N"]\n1S\n'
    )
    one, two = read(f"{noise}{BOARD}\n{noise}{second}", "club.pbn")
    assert (one.names[0], one.position.trump) == ("North", None)
    assert codes(one.position.hands[0][:4]) == "2S QS KS AS"
    assert (two.names[:2], two.position.trump) == (("West", "North"), oh.Suit.HEARTS)
    assert two.position.hands[1] == one.position.hands[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", "\n\n", " "])
def test_a_pbn_file_as_it_is_saved_or_mailed(tmp_path, encoding, between):
    text = (BOARD.replace("Club", "Café") + BOARD.replace("3NT", "2S")).replace("\n", between)
    (file := tmp_path / "club.pbn").write_bytes(text.encode(encoding))
    found = tuple(puzzle.position for puzzle in oh.load_puzzles(file))
    assert found == (*oh.read_deals(BOARD), *oh.read_deals(BOARD.replace("3NT", "2S")))


@pytest.mark.parametrize(
    "text",
    [
        HANDS + PLAY,
        "Me: KH 2H KD\n" + PLAY,
        "king and two of hearts, king of diamonds\n" + PLAY,
        "Ben: 5H 4D 8C\n" + PLAY.replace(", ", "\n"),
        "Ana: ?\nBen:\nCleo: 10H 7D AC\n" + PLAY,
        PLAY,
        "Turned: 7♠\r\nBids: 1, 1, 0\r\n"
        "Trick 1: K♥ 5♥ 10♥\r\nTrick 2: K♦ 4♦ 7♦\r\nTrick 3: 2♥ 8♣ A♣",
    ],
)
def test_a_round_from_home_needs_no_hand_but_ones_own(text):
    (done,) = oh.read_deals(text)
    assert (done.tricks_won, done.scores) == ((3, 0, 0), (0, 0, 10))
    assert (done,) == oh.read_deals(HANDS + PLAY)


def test_the_only_hand_given_finds_its_seat():
    (deal,) = read("Ana: 5H 4D 8C\n" + PLAY, "The text")
    assert (deal.seat, deal.names) == (1, ("Ben", "Ana", "Cleo"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LIN, "LIN record.*PBN"),
        (f"https://example.org/viewer?lin={LIN.replace('|', '%7C')}", "LIN record"),
        (BOARD.replace("3NT", "8Q"), "Board 1: '8Q' is not a contract"),
        (BOARD.replace("J54.T98.763.AKQ2", "-"), "Board 1: Its Deal has 3 of four hands"),
        (BOARD.replace('"W"', '"X"'), "Board 1: 'X', at its Dealer, is not a seat"),
        (BOARD.replace("AKQ2.J54.T98.763", "AKQJ.J54.T98.763"), "Board 1: The J♠ is in both"),
        (BOARD[:70], "Line 4 is damaged or cut short"),
        (BOARD + "{ a comment\n" + BOARD, "Line 6 .* Close its comment"),
        (BOARD + "trump: spades", "Line 6 .*Contract"),
        ("Me: KH 2H KD\n" + PLAY[:-3], "8 cards do not make whole tricks for 3"),
        ("Me: KH 2H KD\n" + PLAY[:-10], "played: These cards stop after trick 2 of 3"),
        ("Me: KH 2H QD\n" + PLAY, "this player played the 2♥, K♥ and K♦"),
        ("Me: KH 2H KD\n" + PLAY.replace("1 1 0", "1"), "bids: .*give every bid"),
        (
            PLAY.replace("5H", "5C").replace("8C", "8H"),
            "In trick 1, the second player .*follow suit",
        ),
        (HANDS + PLAY.replace("1 1 0", "1 1 1"), "rules: hook=off"),
        (HANDS, "trump: Give the turned card"),
        ("", "empty"),
        (b"AS", "not text"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(oh.OhHellError, match=message):
        oh.read_deals(text)


DEAL = oh.Position.from_hands(["9S KH 4D", "2S 3H 5D", "6S AH QD", "7S 8H JD"], trump="C")


def pasted(hands):
    return read(f"{hands}\ntrump: clubs")[0]


@pytest.mark.parametrize("names", ["NESW", "SWNE", "nesw", "ABCD", "SHDC"])
def test_a_letter_before_a_dotted_hand_is_its_player(names):
    hands = ["9.K.4.", "2.3.5.", "6.A.Q.", "7.8.J."]
    deal = pasted("\n".join(map("{}: {}".format, names, hands)))
    assert (deal.position, deal.names) == (DEAL, tuple(names))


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
    assert pasted(hands).position == DEAL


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
    with pytest.raises(oh.OhHellError, match=message):
        pasted(hands)


@pytest.mark.parametrize("third", ["6.A.Q", "6.A.X.", "6.A.Q..", "6AQ"])
def test_a_mistyped_hand_keeps_its_seat_and_is_pointed_out(third):
    for hands in (
        f"N:9.K.4. 2.3.5. {third} 7.8.J.",
        f"N: 9.K.4.\nE: 2.3.5.\nS: {third}\nW: 7.8.J.",
    ):
        with pytest.raises(oh.OhHellError, match=r"line [13] .* third hand"):
            pasted(hands)


ROUND = "Me: KH 2H KD\n" + PLAY
TRICKS = "KH 5H 10H, KD 4D 7D, 2H 8C AC"


def numbered(*marks):
    return "".join(
        f"\n{mark} {trick}" for mark, trick in zip(marks, TRICKS.split(", "), strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        *(ROUND.replace("bids:", label) for label in ("Bid:", "BIDDING :", "Bids", "bids =")),
        *(f"{title}\n{ROUND}" for title in ("Friday at Gran's", "Round 3:", "# 2026-12-31")),
        f"Kitchen table: the last round\n-----\n{ROUND}\nDate: 3 May",
        ROUND + "\ntrump: spades",
        ROUND.replace("turned", "Turned card") + "\nplayers: 3\nseat: first",
        ROUND.replace(TRICKS, numbered("1.", "2.", "3.")),
        ROUND.replace(TRICKS, numbered("1)", "2)", "3)")),
        ROUND.replace(TRICKS, numbered("1:", "2:", "3:")),
        ROUND.replace(TRICKS, numbered("1.", "2.", "3.").replace("\n", " ")),
        ROUND.replace(f"played: {TRICKS}", numbered("1.", "2.", "3.")),
        ROUND.replace(f"played: {TRICKS}", numbered("Trick 1", "Trick 2 -", "Last trick:")),
        *(mark + ROUND.replace("\n", f"\n{mark}") for mark in ("- ", "> ", ">> ", "• ", "* ", "-")),
        "".join(f"{number}. {line}\n" for number, line in enumerate(ROUND.split("\n"), start=1)),
        "```text\n**" + ROUND.replace(":", ":**").replace("\n", "\n**") + "\n```",
        "Me: KH 2H KD\nBen: 5H 4D 8C\n" + PLAY,
    ],
)
def test_a_round_reads_the_same_however_it_is_noted_down(text):
    (deal,) = read(text)
    assert (deal.position, deal.seat) == (oh.read_deals(ROUND)[0], 0)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("scoring: tricks", {"scoring": "tricks"}),
        ("> rules: american\n> Hook: off", {"preset": "american", "hook": "off"}),
        ("rules: hook off; scoring: tricks", {"hook": "off", "scoring": "tricks"}),
        ("rules: made=10, per_trick_off=-0,5", {"scoring": {"made": 10, "per_trick_off": -0.5}}),
        ("scoring: made=7,5,missed=-1", {"scoring": {"made": 7.5, "missed": -1}}),
    ],
)
def test_rules_as_people_note_them(line, rules):
    assert oh.read_deals(f"{ROUND}\n{line}")[0].rules == read_rules(rules)


def test_the_dealer_is_named_and_ones_own_hand_is_found_among_the_rest():
    assert read(f"dealer: Ben\n{ROUND}")[0].names == ("You", "Ana", "Ben")
    assert read(f"{HANDS}dealer: cleo\n{PLAY}")[0].names == ("Ana", "Ben", "Cleo")
    assert read(HANDS.replace("Ben", "Me") + PLAY)[0].seat == 1


def test_a_rule_that_fixes_the_trump_is_enough():
    assert oh.read_deals(HANDS + "rules: trump=spades")[0].trump is oh.Suit.SPADES


FOUR = "Me: AH 2C 3C 4C\ntrump: none\nbids: 1 1 0\nplayed: AH 2H 3H 4H, 2C 5C 6C 7C, "
FOUR += "8C 3C 9C 10C, JC 4C QC KC"
COMPASS = "{0}♠ A K\n{0}♥ 3\n{0}♦ -\n{0}♣ -\n♠ Q J{0}♠ 9 8\n♥ 4{0}{0}♥ 5\n♦ -{0}♦ -\n♣ -{0}♣ -\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HANDS}dealer: Ben\n{PLAY}", r"line 4 \('dealer: Ben'\).*here that is 'Cleo'"),
        (f"{ROUND}\ndealer: me", r"line 5 \('dealer: me'\).*The dealer bids last"),
        (f"{ROUND}\n\n{ROUND}", r"line 7 \('turned: 7S'\).*repeats line 2.*one round at a time"),
        (f"{ROUND}\nleader: Ben", r"line 5 \('leader: Ben'\): 'leader' is not a label"),
        (ROUND.replace("bids", "bidz"), r"line 3 .*Did you mean 'bids'"),
        (ROUND.replace("\nbids", "\nwe had tea\nbids"), r"line 3 \('we had tea'\).*not a hand"),
        (f"{ROUND}\nrules: trump=none", "rules say trump=none, but .*'7S'"),
        (f"{ROUND}\nrules: trump=hearts clubs", "rules say trump=hearts clubs, but .*'7S'"),
        (f"{ROUND}\ntrump: hearts", "given as '7S' and as 'hearts'"),
        (f"{ROUND}\nseat: last", "line 5 .*from the first seat"),
        (f"{ROUND}\nplayers: 4", "line 5 .*for 3 players"),
        (FOUR, "line 3 .*4 players, but this has 3 bids. A bid is missing"),
        (FOUR.replace(",", ""), "A bid is missing"),
        (FOUR.partition("\n")[2], "A bid is missing"),
        (ROUND.replace("1 1 0", "1 1 0 0"), "3 players, but this has 4 bids"),
        (HANDS + PLAY.replace("1 1 0", "1 1"), "3 players and 2 bids"),
        (ROUND.replace("10H", "10X"), "line 4 .*X is not a suit"),
        ("KX 2Y\nAS KS\n2H 3H\n4H 5H\ntrump: none", "line 1 .*X is not a suit"),
        (COMPASS.format(" " * 8), "diagram.*compass"),
        (COMPASS.format("\t").translate(str.maketrans("♠♥♦♣", "SHDC")), "diagram.*compass"),
        ("      AS KS\n2H 3H      4D 5D\n      6C 7C\ntrump: none", "diagram.*compass"),
    ],
)
def test_a_refusal_names_the_true_cause(text, message):
    with pytest.raises(oh.OhHellError, match=message):
        oh.read_deals(text)


DEAL_TAG = BOARD.split("\n")[3]


@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n", "\n> "])
def test_a_blank_line_starts_a_game(between):
    text = f'[Board "1"]\n{DEAL_TAG}\n\n[Contract "4H"]\n[Board "2"]\n{DEAL_TAG}\n'
    trumps = [deal.trump for deal in oh.read_deals(text.replace("\n", between))]
    assert trumps == [None, oh.Suit.HEARTS]
    assert oh.read_deals(f'[Board "1"]\n{DEAL_TAG}\n\n[Contract "4H"]')[0].trump is oh.Suit.HEARTS


@pytest.mark.parametrize(
    "line", ['[Site "a {b"]', '[Site "[a] {b"]', '[Site "a \\"{b\\""]', '[Table "Name"]\n1 "{Al"']
)
def test_a_brace_between_quotes_starts_no_comment(line):
    assert oh.read_deals(f"{line}\n{BOARD}") == oh.read_deals(BOARD)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("J54.T98.763.AKQ2", "-", "3 of four hands"),
        ("3NT", "8Q", "'8Q'"),
        ('763"]', "7", "Line 10"),
    ],
)
def test_the_sound_boards_open_and_the_other_is_named(old, new, message):
    faulty = BOARD.replace('"1"', '"2"').replace(old, new)
    with pytest.warns(
        UserWarning, match=f"1 of 3 boards could not be opened. Board 2: .*{message}"
    ):
        assert oh.read_deals(f"{BOARD}\n{faulty}\n{BOARD}") == oh.read_deals(BOARD) * 2


def test_too_many_boards_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(pbn, "MAX_BOARDS", 2)
    with pytest.raises(oh.OhHellError, match="over the limit of 2 boards"):
        oh.read_deals(BOARD.replace("3NT", "8Q") * 3)


def test_whatever_takes_a_puzzle_takes_these_too():
    assert as_puzzles(BOARD)[0].position == oh.read_deals(BOARD)[0]
    assert as_puzzles(HANDS + PLAY)[0].position.bids == (1, 1, 0)
    puzzle = oh.load_puzzles()[0]
    assert oh.read_deals(puzzle.id) == (puzzle.position,)


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_a_printed_position_reads_back(rules):
    done = oh.play_round(oh.deal(5, 3, rules=rules), [at_random] * 5)
    for now in (*moments_up_to(done), oh.load_puzzles()[800].position):
        assert oh.read_deals(str(now)) == (now,)


PIECES = st.sampled_from(
    [*(BOARD + HANDS + PLAY).split(" "), *'\n:[]{}"=|.-?#,x', "rules:", "won:"]
)
SLIPS = st.tuples(st.integers(0, 150), st.integers(0, 9), PIECES | st.text(max_size=3))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", BOARD, HANDS + PLAY, PLAY, "KH 2H KD\n" + PLAY]),
    st.lists(SLIPS, max_size=4),
)
def test_any_text_gives_deals_or_a_clear_error(text, slips):
    for place, cut, piece in slips:
        text = text[:place] + piece + text[place + cut :]
    with suppress(oh.OhHellError):
        assert {type(deal) for deal in oh.read_deals(text)} == {oh.Position}
