"""Words match the table: each play that a reason tells of is in a line that can be opened."""

import re
from collections import Counter
from functools import reduce

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._engine.cards import beats
from ohhell_tutor._engine.position import after_choice
from ohhell_tutor._engine.round import tricks_of, winning_play
from ohhell_tutor._puzzles.referee import choices_between, referee_for
from tests.clicking import choose, clicked
from tests.coach import explained
from tests.coach.explained import CARD

LIBRARY = oh.load_puzzles()
PARTS = 8


class Table:
    """One line, played out."""

    def __init__(self, before, choices):
        self.end = reduce(after_choice, choices, before)
        assert self.end.is_over
        self.tricks = tricks_of(self.end)[len(before.plays) // before.players :]


def trick_of(table, card):
    """The trick in which a card is played, and its winner."""
    trick = next(trick for trick in table.tricks if card in [play.card for play in trick])
    return trick, winning_play(trick, table.end.trump)


def wins(table, card):
    return trick_of(table, card)[1].card == card


def wins_when_led(table, card, who, suit):
    lead = trick_of(table, card)[0][0]
    return wins(table, card) and (lead.seat, lead.card.suit.singular) == (who, suit)


def wins_on_lead(table, card):
    return wins(table, card) and trick_of(table, card)[0][0].card == card


def puts_on_lead(table, suit, card):
    later = table.tricks[table.tricks.index(trick := trick_of(table, card)[0]) :]
    takers = {winning_play(each, table.end.trump).seat for each in later}
    return wins(table, card) and trick[0].card.suit.singular == suit and len(takers) == 1


def loses_to(table, card, other):
    return trick_of(table, card)[1].card == other


def is_drawn(table, card, other):
    return loses_to(table, card, other) and trick_of(table, card)[0][0].card.suit is table.end.trump


def is_ruffed(table, card, who=None):
    trick, winner = trick_of(table, card)
    return trick[0].card.suit is card.suit is not winner.card.suit and who in (None, winner.seat)


def is_thrown(table, card, suit=None):
    led = trick_of(table, card)[0][0].card.suit
    return card.suit not in (led, table.end.trump) and suit in (None, led.singular)


def throws(table, who, card):
    return is_thrown(table, card) and (who, card) in trick_of(table, card)[0]


def lets_take(table, card, who):
    return trick_of(table, card)[1].seat == who


C, WHO, SUIT, WHOSE = f"({CARD})", r"(\w+)", "(spade|heart|diamond|club)", r"(?:your|\w+'s) "
IT = rf"{C},? (?:which |played now, )?"
DEEDS = {
    rf"{IT}(?:must win|wins|is sure to win)": wins,
    rf"{IT}(?:must win|wins|must ruff|ruffs) when {WHO} leads? a {SUIT}": wins_when_led,
    rf"{IT}wins when \w+ (?:are|is) left on lead": wins_on_lead,
    rf"a {SUIT} to {WHOSE}{C} puts": puts_on_lead,
    rf"{IT}loses to {WHOSE}{C}": loses_to,
    rf"{IT}is drawn by {WHOSE}{C}": is_drawn,
    rf"{IT}is ruffed(?: by {WHO})?": is_ruffed,
    rf"{IT}(?:never scores|is thrown away on a {SUIT})": is_thrown,
    rf"to throw the {C} on a {SUIT}": is_thrown,
    rf"(?:once|and) {WHO} throws? the {C} away": throws,
    rf"{C} lets {WHO} take this trick": lets_take,
}
ENDS = {"a trick too many": 1, "a trick short": -1, "the bid is made": 0}


def narrated(sentence, names):
    """Each deed in a sentence: its test, and the cards, seats and suits that it names."""
    seats = {name.lower(): seat for seat, name in enumerate(names)}
    if subject := re.match(rf"The {C} is hard to lose", sentence):
        sentence = sentence.replace(" it ", f" {subject[1]} ")

    def read(word):
        return oh.Card(word) if re.fullmatch(CARD, word) else seats.get(word.lower(), word)

    for deed, test in DEEDS.items():
        for match in re.finditer(deed, sentence):
            if not sentence[: match.start()].endswith("whether the "):
                yield test, [read(word) for word in match.groups() if word]


def check(before, text, lines, names, bidder, seen):
    """All that one sentence tells of happens in one line, which ends as the sentence says."""
    tables = [Table(before, line) for line in lines]
    dealt = {str(card) for hand in (*before.hands, before.trick) for card in hand}
    assert set(re.findall(CARD, text)) <= dealt, text
    for sentence in re.split(r"(?<=\.) ", text):
        deeds = list(narrated(sentence, names))
        fitting = [each for each in tables if all(test(each, *facts) for test, facts in deeds)]
        misses = {table.end.tricks_won[bidder] - table.end.bids[bidder] for table in fitting}
        assert fitting, (sentence, text, before)
        for words in (words for words in ENDS if words in sentence):
            assert ENDS[words] in {(miss > 0) - (miss < 0) for miss in misses}, (text, before)
            seen["the end"] += 1
        seen.update(test.__name__ for test, _ in deeds)


def check_threat(told):
    """A wrong choice's whole threat is told along the line that "Show me" opens."""
    if told.remedy:
        own = [told.lines[0].choices]
        check(told.before, told.why, own, told.voice.names, told.contest.bidder, Counter())


def check_picture(told, seen):
    """Each parting is a trick of its line, and each arrow points at a card that beats its own."""
    for parting in told.picture.partings:
        line = next(line for line in told.lines if line.choices[0] == parting.choice)
        then = reduce(after_choice, line.choices[: parting.step], told.before)
        assert tricks_of(then)[-1] == parting.trick
        assert sum(then.tricks_won) == parting.number
        assert parting.works == (told.works == (line is told.lines[0]))
        assert parting.struck is None or is_thrown(Table(told.before, line.choices), parting.struck)
        seen["struck"] += parting.struck is not None
    for loser, winner in told.picture.arrows:
        assert beats(winner, loser, told.before.trump)
        failing = (each for each in told.picture.partings if not each.works)
        if told.before.is_bidding:
            assert not any((each.winner, loser) in each.trick for each in failing)
        seen["arrows"] += 1


@pytest.mark.parametrize("kind", ["cards", "breaks", "bids"])
def test_words_match_the_table_on_random_deals(kind):
    seen = Counter()
    for told in getattr(explained, kind)():
        lines = [line.choices for line in told.lines]
        check(told.before, told.reason, lines, told.voice.names, told.contest.bidder, seen)
        check_threat(told)
        check_picture(told, seen)
    assert seen["the end"] > 20 or kind == "bids"
    assert min(seen["struck"], seen["arrows"], seen["wins"]) > 5


def opened(table):
    """The lines that the buttons beside a verdict lead to, and the buttons beside those."""
    solution = clicked(table, "solution", "last")
    pages = [table, clicked(table, "show"), solution]
    chosen = clicked(solution, "forward")
    pages += [clicked(chosen, "case", number) for number in range(8)]
    pages += [clicked(page, "aside", number) for page in pages for number in range(5)]
    replays = filter(None, (page.aside or page.replay for page in pages))
    return {choices_between(table.judge.moves[0].before, replay.moments[-1]) for replay in replays}


@pytest.mark.parametrize("part", range(PARTS))
def test_words_match_the_table_over_the_library(part):
    """Every puzzle has a wrong choice explained, whose remedy tells of a right one."""
    seen = Counter()
    for place, puzzle in enumerate(LIBRARY[part::PARTS]):
        now, referee = puzzle.position, referee_for(puzzle)
        right = referee.right(now)
        wrong = [choice for choice in now.legal_bids or now.legal_cards if choice not in right]
        for choice in (wrong[place % len(wrong)], *right[: place % 4 == 0]):
            told = oh.explain(now, choice, names=puzzle.names, target=puzzle.target)
            lines = [line.choices for line in told.lines]
            check(now, told.reason, lines, puzzle.names, told.contest.bidder, seen)
            check_threat(told)
            check_picture(told, seen)
    assert {test.__name__ for test in DEEDS.values()} <= set(seen)


@pytest.mark.parametrize("puzzle", LIBRARY[::130], ids=lambda puzzle: puzzle.id)
def test_each_line_of_a_reason_opens_from_the_page(puzzle):
    now = puzzle.position
    for choice in now.legal_bids or now.legal_cards:
        table = choose(DecisionTable.at(puzzle), getattr(choice, "code", choice))
        shown = opened(table)
        for line in table.judge.moves[0].verdict.lines:
            assert line.choices in shown


def test_a_play_that_did_not_happen_is_caught():
    now = oh.Position.from_hands(["AH 7H", "5H 2H", "QH 4H"], trump="S", bids=[1, 0, 0])
    told = oh.explain(now.after_play("AH").after_play("2H"), "4H")
    lines = [line.choices for line in told.lines]
    for true, false in (("West leads", "East leads"), ("too many", "short"), ("Q♥, w", "5♥, w")):
        assert true in told.reason
        with pytest.raises(AssertionError):
            check(
                told.before, told.reason.replace(true, false), lines, told.voice.names, 2, Counter()
            )
