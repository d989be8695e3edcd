"""What each ladder note claims, in its own words, checked against the cards and the solver."""

import pytest

from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.puzzle import aim_of
from tests.puzzles.ladder_table import Table

CLAIMS = {
    "Just high enough": {
        "any trump wins": lambda t: t.wins("9C AC"),
        "it must beat the 10♣": lambda t: t.above("TC") == "AC" and t.falls_short("AC"),
    },
    "Big one first": {
        "sits between your two trumps": lambda t: t.above("8H") == "9H" and t.above("9H") == "TH",
        "It is bare": lambda t: t.holds("West", "H") == "9H" and t.wins("TH"),
    },
    "Which seven?": {
        "only clubs, and both are below the 7♣": lambda t: (
            (t.holds("West"), t.holds("East")) == ("5C", "2C")
        )
    },
    "Clear the way": {
        "Only one trump is out": lambda t: t.out("C") == "6C",
        "even the 3♣ is a winner": lambda t: t.after("QC 2H 8D 6C").sure("3C"),
    },
    "A five can be a winner": {"only the 3♣ and 4♣ against it": lambda t: t.out("C") == "3C 4C"},
    "An ace too many": {
        "The last trump wins": lambda t: t.sure("QD") and not t.out("D"),
        "might win a second": lambda t: t.goes_over("QD"),
    },
    "Use it or lose it": {
        "a bigger one is out": lambda t: t.above("3C") == "QC",
        "this is the moment": lambda t: t.wins("3C") and t.falls_short("5D"),
    },
    "Under cover": {
        "Put your highest loser beneath it": lambda t: (
            t.needs() == 0 and t.loses("9H") and t.right == "9H"
        )
    },
    "Nobody has to save you": {
        "West could beat the 8♣, but need not": lambda t: t.takers("8C") == "West You"
    },
    "Not under the ace": {
        "North's A♥ is bare": lambda t: t.holds("North", "H") == "AH",
        "your K♥ is the top trump": lambda t: t.after("5H 7H AH").sure("KH"),
    },
    "The first chance": {
        "Two trumps are higher": lambda t: t.above("6S") == "7S AS",
        "neither can be played": lambda t: t.wins("6S"),
    },
    "A nine in hiding": {
        "can be made to win": lambda t: t.after("2D").is_forced_to_win("9D"),
        "a higher one is on the table": lambda t: t.loses("9D"),
    },
    "Even a five can win": {
        "West holds the A♥, but also the 3♥": lambda t: (
            t.holds("West", "H") == "3H AH" and t.may_win("5H")
        )
    },
    "The trump can wait": {
        "the last thing you want": lambda t: t.after("8D").wins("9C") and t.goes_over("8D")
    },
    "Save the ace": {
        "The A♦ wins at any time": lambda t: t.sure("AD"),
        "needs a trick like this one": lambda t: (
            t.wins("7D") and not t.after("AD").you_can_win_with("7D")
        ),
    },
    "The middle card": {
        "as cheaply as you can": lambda t: t.wins("9H") and t.loses("2H") and t.right == "9H",
        "the 2♥ is the last trump": lambda t: (
            t.holds("West", "H") == "TH" and t.after("9H QH TH").out("H") == ""
        ),
    },
    "In and out": {
        "win a trick, then lose the rest": lambda t: (
            t.needs() == 1 and t.wins("4C") and t.right == "4C"
        ),
        "your way off lead": lambda t: t.after("4C KD 2D").loses("2H"),
    },
    "No second chance": {
        "North holds three more trumps": lambda t: t.holds("North", "D") == "4D 8D AD",
        "must win when it can": lambda t: t.wins("5D") and t.falls_short("2D"),
    },
    "Two are certain": {
        "They fill your bid": lambda t: t.sure("QS AS") and t.needs() == 2,
        "the 9♠ is the cover": lambda t: t.above("3S") == "9S" and t.loses("3S"),
    },
    "Not yet": {
        "the lead is worse than the wait": lambda t: (
            t.wins("AD") and t.loses("6D") and t.right == "6D"
        )
    },
    "Beneath the ruff": {
        "higher ruff is a rare chance": lambda t: t.loses("4D") and t.right == "4D"
    },
    "The dangerous three": {
        "the 3♥ as big as an ace": lambda t: t.now.trump is None and not t.out("H")
    },
    "A seven is too high": {
        "Only the K♥ will be left above": lambda t: t.after("4H").above("7H") == "KH",
        "East need not play it": lambda t: (
            t.out("H") == "2H 5H KH" and t.after("4H").is_forced_to_win("7H")
        ),
    },
    "Behind the jack": {
        "it can be dropped on this very trick": lambda t: t.after("2S TS").above("9S") == "",
        "the cover that is on the table": lambda t: t.loses("9S"),
    },
    "Spend the big one": {
        "either trump would win": lambda t: t.wins("5S TS"),
        "West's 9♠ can beat the 5♠": lambda t: (
            t.after("TS").takers("5S") == "West" and t.right == "TS"
        ),
    },
    "Two sixes": {
        "Two clubs are above the 6♣": lambda t: t.above("6C") == "8C TC",
        "no heart is above the 6♥": lambda t: t.above("6H") == "",
    },
    "The king will not help": {
        "Nobody else holds a diamond": lambda t: not t.out("D"),
        "North may keep the K♠ back": lambda t: (
            t.above("TS") == "KS" and t.after("9D").is_forced_to_win("TS")
        ),
    },
    "While the ace is bare": {
        "can be spent on ruffs": lambda t: t.after("2D").is_forced_to_win("6S"),
        "still there to beat it": lambda t: t.loses("6S"),
    },
    "One trump above you": {
        "Only the Q♥ can beat your 4♥": lambda t: (
            t.above("4H") == "QH" and t.takers("4H") == "West"
        ),
        "spend it on a ruff": lambda t: t.after("4C").is_forced_to_win("4H"),
    },
    "The last cover": {
        "the only trump above your 9♣": lambda t: t.above("9C") == "JC" and t.loses("9C"),
        "no other chance": lambda t: t.after("3S").sure("9C"),
    },
    "An unwanted queen": {
        "Only the A♦ can beat your Q♦": lambda t: t.above("QD") == "AD",
        "East has no choice": lambda t: t.takers("QD") == "East",
    },
    "An ace for a two": {
        "you need a loser": lambda t: t.goes_over("3S"),
        "can beat only the 3♠": lambda t: (
            t.above("3S") == "6S" and t.after("AS 5D").takers("3S") == "North"
        ),
    },
    "Jack or nine?": {
        "lies between your two trumps": lambda t: t.above("9H") == "TH" and t.wins("JH"),
        "keep the one that it can beat": lambda t: t.right == "JH",
    },
    "The lone jack": {
        "small spades to hide behind": lambda t: t.holds("You", "S") == "3S 8S JS",
        "one diamond lead forces it out": lambda t: (
            t.holds("You", "D") == "JD" and t.after("JS").is_forced_to_win("JD")
        ),
    },
    "Keep the loser": {
        "sooner or later": lambda t: t.sure("9S"),
        "hands the lead to North's 8♠": lambda t: t.after("9S JH").takers("3S") == "North",
    },
    "Two queens": {"carry different risks": lambda t: t.survives("QC") and t.goes_over("QD")},
    "Two trumps, two tricks": {
        "your two are your bid": lambda t: not t.out("C") and t.needs() == 2,
        "would win if you had to lead it": lambda t: (
            t.after("7C 5S 6D").wins("JH") and t.right == "JH"
        ),
    },
    "Count the trumps first": {
        "the only ones, and they fill your bid": lambda t: not t.out("C") and t.needs() == 2,
        "as if you had bid none": lambda t: t.loses("7S") and t.right == "7S",
    },
    "Three under four": {
        "two trumps and want one trick": lambda t: (
            t.holds("You", "C") == "3C 7C" and t.needs() == 1
        ),
        "the only card that can ever beat the 3♣": lambda t: t.above("3C") == "4C",
    },
    "Make room to ruff": {
        "North holds nothing but clubs": lambda t: (
            t.holds("North") == "4C JC" and t.takers("9C") == "North"
        ),
        "the suit to be out of": lambda t: t.right == "9C" and t.after("9C").you_can_win_with("4S"),
    },
    "Choose who wins": {
        "lose, but to different players": lambda t: (
            (t.takers("2S"), t.takers("2H")) == ("West", "East")
        ),
        "Only East can draw your trump": lambda t: (
            t.out("D") == t.holds("East", "D") == t.above("5D") == "7D"
        ),
    },
    "Keep East off lead": {
        "only if East is on lead": lambda t: (
            t.out("H") == t.holds("East", "H") == t.above("7H") == "QH"
        ),
        "to somebody else": lambda t: t.takers("TC") == "North" and t.right == "TC",
    },
    "Lose while you can": {
        "the only card that can supply it": lambda t: (
            t.needs() == 2 and t.out("S") == "QS" and not t.out("C")
        ),
        "fall under the K♠": lambda t: t.loses("JS") and t.goes_over("KS"),
    },
    "Before the door shuts": {
        "one sure way off lead": lambda t: t.loses("5C") and t.wins("JS") and t.may_win("8D"),
        "put you back in with a spade": lambda t: t.after("5C").is_forced_to_win("JS"),
    },
    "Nobody will lead it for you": {
        "Nobody else has a heart": lambda t: not t.out("H") and t.wins("5H"),
        "You may never be on lead again": lambda t: t.falls_short("2D") and t.falls_short("JC"),
    },
    "Make the ten safe": {
        "the top club, but East has no clubs": lambda t: (
            not t.above("TC") and t.takers("TC") == "East You"
        ),
        "Take away East's trump": lambda t: t.after("AS 5S TS").wins("TC"),
    },
    "While they all follow": {
        "for now North must follow suit": lambda t: not t.above("JS") and t.wins("JS"),
        "One discard would change that": lambda t: (
            t.holds("North", "S") == "9S" and t.falls_short("5D")
        ),
    },
    "The small trump first": {
        "The Q♥ will keep": lambda t: t.sure("QH"),
        "only while North still holds the J♥": lambda t: (
            t.above("4H") == "JH" and t.takers("4H") == "North"
        ),
    },
    "Keep a way out": {
        "tricks enough": lambda t: t.needs() == 2 and t.sure("8S") and not t.above("QD"),
        "sure to hand the lead back": lambda t: (
            t.right == "TH" and t.after("TH 8H 7D QD JD").loses("3H")
        ),
    },
    "Ace, then exit": {
        "A sure winner": lambda t: t.sure("AH"),
        "a card to get off with": lambda t: (
            t.after("AH 3H TH 4D").loses("6C") and t.goes_over("6C")
        ),
    },
    "The order of three": {
        "Your aces are your two tricks": lambda t: t.needs() == 2 and t.wins("AH AC"),
        "West can throw the K♦ away": lambda t: t.loses("5D") and t.after("AH KD 2D").wins("5D"),
    },
    "Either side of the ten": {
        "beats one of your hearts and falls under the other": lambda t: (
            t.takers("9H") == "East" and t.wins("JH")
        )
    },
    "Precious four": {
        "more winners than you want": lambda t: (
            t.needs() == 2 and not any(map(t.above, ("AS", "6D", "7D")))
        ),
        "your only way off lead": lambda t: t.goes_over("4S"),
    },
    "Cash it on your own terms": {
        "can use one to throw you in": lambda t: (
            t.after("6S").is_forced_to_win("AC") and t.goes_over("6S")
        ),
        "that door is shut": lambda t: t.holds("You", "C") == "AC" and t.survives("AC"),
    },
    "Trumps first": {
        "each has one trump": lambda t: (
            not t.out("H") and (t.holds("West", "C"), t.holds("East", "C")) == ("8C", "3C")
        ),
        "makes the K♥ safe": lambda t: t.may_win("KH") and t.after("KC 8C 3C").wins("KH"),
    },
    "Two birds": {
        "Both of their trumps are bare": lambda t: (
            (t.holds("West", "S"), t.holds("East", "S")) == ("AS", "TS")
        ),
        "your other is then the last": lambda t: not t.after("2S AS TS").out("S"),
    },
    "Two kings, in order": {
        "the other can be ruffed": lambda t: t.sure("KD") and t.may_win("KC"),
        "removes the danger": lambda t: t.after("KD 3D 9D").wins("KC"),
    },
    "Before you are thrown in": {
        "give you the lead back": lambda t: (
            t.after("3D").is_forced_to_win("JS") and t.goes_over("3D")
        ),
        "Cash your winner in that suit": lambda t: t.wins("JS") and t.right == "JS",
    },
    "One round is enough": {
        "You need not draw every trump": lambda t: (
            t.after("KS 5S 6S").out("S") == "QS" and t.after("KS 5S 6S").wins("AD")
        ),
        "only East's 6♠ is a threat": lambda t: t.takers("AD") == "East You",
    },
    "The two must lose": {
        "one of them has to lose": lambda t: (
            t.holds("You", "H") == "2H 9H JH" and t.needs() == 2 and t.loses("2H")
        ),
        "draw its cover": lambda t: t.after("JH JS 5H 8H").sure("2H"),
    },
    "The only trick on offer": {
        "West hopes to ruff with the 8♣": lambda t: (
            t.needs("West") == 1 and "West" in t.takers("5C") and t.wins("QC")
        )
    },
    "Wait for the trump": {
        "North must beat the 5♥": lambda t: t.takers("3C") == "North",
        "Your A♦ is needed for the 3♦": lambda t: t.above("3D") == "AD" and t.right == "3C",
    },
    "Two cards, no tricks": {
        "lose it first": lambda t: (
            t.right == "0" and t.bidding(0).right == "6C" and t.bidding(0).loses("6C")
        ),
        "could be made to win": lambda t: t.bidding(0).after("3D").is_forced_to_win("6C"),
    },
    "Leave them in": {
        "the only card that could rescue West": lambda t: (
            t.above("5H") == "9H" and not t.above("5S") and t.right == "9H"
        )
    },
    "Pull the six": {
        "North's only trump is small": lambda t: t.holds("North", "H") == "6H",
        "takes that chance away": lambda t: "North" in t.takers("3C") and t.takers("8H") == "East",
    },
    "A present for East": {
        "already the whole bid": lambda t: t.sure("5D 6D 7D") and t.needs("East") == 3,
        "one too many": lambda t: t.takers("9S") == "East" and t.right == "9S",
    },
    "No way out": {
        "nothing but winners when on lead": lambda t: (
            t.sure("4S QS") and not t.above("KC") and t.out("S") == "4S QS"
        ),
        "put North there": lambda t: t.takers("3S") == "North" and t.right == "3S",
    },
    "Someone else's king": {
        "forces out the 10♦": lambda t: t.holds("West", "D") == "TD",
        "East does the rest": lambda t: t.takers("3D") == "East" and t.right == "3D",
    },
    "Win, then give it back": {
        "The A♣ gets you the one": lambda t: t.wins("AC"),
        "the 7♣ is the other": lambda t: t.after("AC").takers("7C") == "West",
    },
    "Both, like it or not": {
        "cannot be sure to lose a card": lambda t: (
            t.bidding(2).may_win("9C") and not t.can_keep(0, 1)
        ),
        "sure to win with it": lambda t: t.right == "2" and t.bidding(2).you_can_win_with("9C"),
    },
    "The bare queen": {"it must fall": lambda t: t.holds("North", "H") == "QH" and t.wins("KH")},
    "The only trump": {
        "The only trump in play": lambda t: t.sure("6D") and not t.out("D"),
        "each other card can lose": lambda t: t.right == "1",
    },
    "Take away the exit": {
        "Draw that card first": lambda t: (
            t.holds("West", "S") == "TS" and t.wins("JS") and t.right == "JS"
        )
    },
    "Out of the way": {
        "nobody can beat the 6♣": lambda t: (
            t.above("6C") == "AC" and t.now.trump is None and t.right == "AC"
        )
    },
    "A trump is not a trick": {
        "Three trumps are higher": lambda t: t.above("6H") == "7H 8H QH",
        "Count a small trump only when": lambda t: not t.bidding(0).you_can_win_with("6H"),
    },
    "Four under five": {
        "East has made the bid, and holds a bare 5♣": lambda t: (
            t.needs("East") == 0 and t.holds("East", "C") == "5C"
        ),
        "Take the lead": lambda t: t.wins("AC") and t.after("AC").takers("4C") == "East",
    },
    "All three": {
        "Two top trumps and the top heart": lambda t: t.sure("JS QS") and not t.above("TH"),
        "the order of play decides": lambda t: (
            t.bidding(3).may_win("TH") and t.bidding(3).right == "JS QS"
        ),
    },
    "Strip, then throw in": {
        "take away the card": lambda t: (
            t.holds("North", "C") == "5C" and t.wins("JC") and t.right == "JC"
        ),
        "then give North the lead": lambda t: t.after("JC 4D 5C 9C").takers("9H") == "North",
    },
    "Find the bare card": {
        "no small one beside it": lambda t: t.needs("East") == 0 and t.holds("East", "C") == "JC",
        "lead low in that suit": lambda t: t.takers("8C") == "East" and t.right == "8C 9C",
    },
    "Lead through the nine": {
        "could win by ruffing": lambda t: "East" in t.takers("2D"),
        "a higher trump in the same trick": lambda t: (
            t.holds("East", "H") == "9H" and t.takers("7H") == "North"
        ),
    },
    "Either way, two": {
        "West can overruff or not": lambda t: t.takers("4H") == "West You",
        "two tricks in both cases": lambda t: t.needs() == 2 and t.survives("4H JH", "4H 3S"),
    },
    "A void for a rainy day": {
        "two dangerous hearts": lambda t: (
            t.out("H") == "4H TH" and t.holds("You", "H") == "3H 5H 6H"
        ),
        "Being out of spades": lambda t: t.holds("You", "S") == "JS" and t.right == "JS",
    },
    "Which one goes?": {"top of its suit": lambda t: not t.above("KH") and t.right == "KH"},
    "Ruff it or leave it": {
        "you have an answer to each": lambda t: t.takers("7C") == "East You" and t.survives("7C"),
        "your 8♥ is the top trump": lambda t: t.after("7C 2C 5C JH").sure("8H"),
    },
    "Ask North first": {
        "North may take the Q♣ or duck it": lambda t: t.takers("QC") == "North You",
        "one trick or two": lambda t: t.needs() == 2 and t.survives("QC 6C KC 7C", "QC 6C 4C 7C"),
    },
    "A trick by either road": {
        "your trump is the exit": lambda t: (
            t.needs() == 1 and t.after("7D 2C 6C 4D 2D").loses("TS")
        ),
        "your trump is the trick": lambda t: t.after("7D 2C 8S 4D 2D").you_can_win_with("TS"),
    },
    "Cleo's choice": {
        "the only trump above yours": lambda t: t.above("9D") == "QD",
        "but not both": lambda t: (
            t.after("AC 3C JC QD 9C TC").sure("9D") and t.after("AC 3C JC 6S 9C TC").loses("9D")
        ),
    },
    "Higher hearts, no help": {
        "Three hearts are above your J♥": lambda t: t.above("JH") == "QH KH AH",
        "each of them has a lower one": lambda t: (
            [t.holds(n, "H") for n in ("Ben", "Cleo", "Dev")] == ["TH QH", "6H KH", "9H AH"]
        ),
        "the J♥ has none": lambda t: t.holds("You") == "JH 2C 7C JC" and t.right == "JH",
    },
    "A king for an ace": {
        "the only spade above your K♠": lambda t: t.above("KS") == "AS" and t.loses("KS"),
        "a low card ready for each lead": lambda t: t.survives("KS"),
    },
    "Seven cards, one danger": {
        "could force to win": lambda t: t.goes_over("2H"),
        "lose it at the first chance": lambda t: t.loses("TH") and t.right == "TH",
    },
    "Seven at the table": {
        "Finn can beat the 10♣, but can also duck it": lambda t: (
            t.holds("Finn", "C") == "3C QC" and t.goes_over("JS")
        )
    },
    "Make West decide": {
        "an answer to each choice": lambda t: t.may_win("7H") and t.survives("7H"),
        "a winner or an exit": lambda t: (
            t.after("7H 7C 4H").you_can_win_with("TC") and t.after("7H 4D 4H").loses("TC")
        ),
    },
    "Keep both clubs": {
        "let you choose": lambda t: (
            t.after("8D 5D 2D").loses("4C") and t.after("8D 5D JD").you_can_win_with("QC")
        ),
        "until East has made one": lambda t: t.takers("8D") == "East You" and t.right == "8D",
    },
    "The king asks a question": {
        "the only trump above your 6♣": lambda t: t.above("6C") == "TC",
        "spent or kept": lambda t: (
            t.after("KH 5H 4D TC").sure("6C") and t.after("KH 5H 4D 5D").loses("6C")
        ),
    },
    "One trump or two": {
        "one trick if you lead them": lambda t: t.loses("7H 9H") and t.after("7H QH 2D").sure("9H"),
        "more if you ruff": lambda t: (
            t.after("8D 6D TD QC").wins("7H") and t.after("8D 6D TD 2D").may_win("7H")
        ),
        "the doubtful diamond": lambda t: t.may_win("8D") and t.right == "8D",
    },
    "Doubt first": {
        "West decides whether your 6♠ wins": lambda t: t.takers("6S") == "West You",
        "take a trick or refuse one": lambda t: (
            t.after("6S 3S 5D 6C").loses("3D") and t.survives("6S AS")
        ),
    },
    "The ace may duck": {
        "East has the 6♣ to play instead": lambda t: (
            t.holds("East", "C") == "6C AC" and t.goes_over("2S")
        )
    },
    "Eight or ten?": {
        "not always the greater danger": lambda t: (
            t.right == "8S" and t.after("TC").is_forced_to_win("8S")
        ),
        "each lead that Ben can make": lambda t: t.takers("8S") == "Ben",
    },
    "Jack or queen?": {
        "Cleo's A♦ is bare": lambda t: t.holds("Cleo", "D") == t.above("QD") == "AD",
        "Nothing at all covers the J♣": lambda t: not t.above("JC"),
    },
    "Afraid of a three": {
        "Even the 3♣ can win": lambda t: "2C" in t.holds("East") and t.goes_over("2S"),
        "can be thrown on this trick": lambda t: (
            t.holds("West", "C") == "6C" and not t.holds("West", "H")
        ),
    },
}


@pytest.mark.parametrize("id", [each.id for each in library.ladder()])
def test_what_a_note_claims_is_true(id):
    puzzle = library.find(id)
    table, claims = Table(puzzle.position, aim_of(puzzle), puzzle.names), CLAIMS[puzzle.title]
    assert [words for words in claims if words not in puzzle.note] == []
    assert [words for words, holds in claims.items() if not holds(table)] == []


def test_a_false_claim_is_caught():
    puzzle = library.find("2a6f519d3851")  # With the 3♠ and 9♠ of trumps, and the 8♠ behind.
    t = Table(puzzle.position, aim_of(puzzle), puzzle.names)
    assert not any((t.wins("3S"), t.loses("9S"), t.sure("3S"), t.survives("3S"), t.goes_over("9S")))
    assert not t.after("9S").is_forced_to_win("3S")
    assert not t.after("9S").you_can_win_with("3S")
