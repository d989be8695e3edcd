"""Words match the table: each play that a reason tells of is in a line that can be opened."""

import re
from collections import Counter
from functools import reduce

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._engine.position import after_choice
from ohhell_tutor._engine.round import tricks_of, winning_play
from ohhell_tutor._puzzles.referee import choices_between, referee_for
from tests.clicking import choose, clicked
from tests.coach import explained
from tests.coach.explained import CARD, NUMBERS

LIBRARY = oh.load_puzzles()
PARTS = 8


class Table:
    """One line, played out. Each method gives the tricks in which something is so."""

    def __init__(self, before, choices):
        self.end = reduce(after_choice, choices, before)
        assert self.end.is_over
        self.tricks = tricks_of(self.end)[len(before.plays) // before.players :]

    def where(self, test):
        taken = ((trick, winning_play(trick, self.end.trump)) for trick in self.tricks)
        return [place for place, (trick, winner) in enumerate(taken) if test(trick, winner)]


def has(trick, card, seat=None):
    return any(play.card == card and seat in (None, play.seat) for play in trick)


def leads(trick, _winner, who, card):
    return trick[0] == (who, card)


def cashes(trick, winner, who, card):
    return trick[0] == winner == (who, card)


def wins_with(_trick, winner, who, card):
    return winner == (who, card)


def draws(trick, winner, who, victim, card):
    return cashes(trick, winner, who, card) and has(trick, victim) and victim.suit is card.suit


def takes(trick, winner, who, victim, card):
    return winner == (who, card) and has(trick, victim or trick[0].card)


def ruffs(trick, winner, who, victim, card):
    return takes(trick, winner, who, victim, card) and card.suit is not trick[0].card.suit


def takes_trick(_trick, winner, who):
    return winner.seat == who


def wins(_trick, winner, _who, card):
    return winner.card == card


def loses(trick, winner, _who, card):
    return has(trick, card) and winner.card != card


def loses_to(trick, winner, _who, card, other):
    return has(trick, card) and winner.card == other


def throws(trick, winner, who, card):
    return has(trick, card, who) and card.suit not in (trick[0].card.suit, winner.card.suit)


def goes_under(trick, winner, who, card):
    return has(trick, card, who) and winner.card != card


def gets_off_lead(trick, winner, who, card):
    return trick[0] == (who, card) != winner


def plays(trick, _winner, who, card):
    return has(trick, card, who)


def ruffs_in(trick, _winner, who, card):
    return has(trick, card, who) and card.suit is not trick[0].card.suit


C, OWNER = f"({CARD})", r"(?:the|your|\w+'s) "
DEEDS = {
    rf"leads? the {C}": leads,
    rf"cash the {C}": cashes,
    rf"(?<!to )wins? with the {C}": wins_with,
    rf"(?:draw|capture)s? {OWNER}{C} with the {C}": draws,
    rf"takes? (?:{OWNER}{C}|it) with the {C}": takes,
    rf"ruffs? (?:{OWNER}{C}|it) with the {C}": ruffs,
    rf"(?:must |(?<!under-))ruffs? with the {C}": ruffs_in,
    r"takes? th(?:is|e) trick": takes_trick,
    rf"{OWNER}{C} (?:must win(?! too)|wins)": wins,
    rf"{OWNER}{C} (?:must fall|is thrown away)": loses,
    rf"{OWNER}{C} loses to {OWNER}{C}": loses_to,
    rf"throws? the {C}": throws,
    rf"(?:duck with|drops?|under-ruff with) the {C}": goes_under,
    rf"get off lead with the {C}": gets_off_lead,
    rf"(?:play|spend) the {C}": plays,
}
VERBS = "leads|wins|draws|captures|takes|ruffs|must ruff|throws|drops"


def narrated(text, names, you):
    """Each deed in a text, in order: its test, and the seat and cards that it names."""
    seats = {name.lower(): seat for seat, name in enumerate(names)}
    anyone = "|".join(map(re.escape, seats))
    found = [(m, test) for deed, test in DEEDS.items() for m in re.finditer(deed, text, re.I)]
    for match, test in sorted(found, key=lambda pair: pair[0].start()):
        before = re.sub(r"\([^()]*\)", "", text[: match.start()]).lower()
        if re.search(r"(unless|if|can still) [^,.]*$", before):
            continue  # A condition, or a chance that is kept, is no part of a line.
        who = you
        if re.match(VERBS, match[0]):
            subjects = re.findall(rf"\b({anyone}) (?:{VERBS})", f"{before}{match[0]}")
            who = seats[subjects[-1]]
        yield test, (who, *(card and oh.Card(card) for card in match.groups()))


def is_shown(table, deeds):
    """Do these happen in one line, and in this order?"""
    place = 0
    for test, facts in deeds:
        places = table.where(lambda trick, winner, t=test, f=facts: t(trick, winner, *f))
        if not (later := [at for at in places if at >= place]):
            return False
        place = later[0]
    return True


def check(before, text, lines, names, bidder, seen):
    tables = [Table(before, line) for line in lines]
    dealt = {str(card) for hand in (*before.hands, before.trick) for card in hand}
    assert set(re.findall(CARD, text)) <= dealt, text
    for sentence in re.split(r"(?<=\.) ", text):
        deeds = list(narrated(sentence, names, before.to_move))
        fitting = [table for table in tables if is_shown(table, deeds)]
        misses = {table.end.tricks_won[bidder] - table.end.bids[bidder] for table in fitting}
        assert fitting, (sentence, text, before)
        for count, side in re.findall(r"ends? (\w+) (over|short)", sentence):
            sizes = range(1, 18) if count == "up" else [NUMBERS.index(count)]
            assert misses & {size if side == "over" else -size for size in sizes}, (text, before)
            seen["the count"] += 1
        if re.search(r"makes? the bid", sentence):
            assert 0 in misses, (text, before)
        seen.update(test.__name__ for test, _ in deeds)


def check_threat(told):
    """A wrong card's whole threat is told along the line that "Show me" opens."""
    if told.remedy and told.cause != "dilemma":
        threat = told.why.partition(". ")[2]
        deeds = narrated(threat, told.voice.names, told.before.to_move)
        assert is_shown(Table(told.before, told.lines[0].choices), deeds), (str(told), told.before)


@pytest.mark.parametrize("kind", ["cards", "breaks", "bids"])
def test_words_match_the_table_on_random_deals(kind):
    seen = Counter()
    for told in getattr(explained, kind)():
        lines = [line.choices for line in told.lines]
        check(told.before, told.reason, lines, told.voice.names, told.contest.bidder, seen)
        check_threat(told)
    assert seen["the count"] > 20
    assert len(seen) > 8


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
    assert len(seen) > 12


@pytest.mark.parametrize("puzzle", LIBRARY[::130], ids=lambda puzzle: puzzle.id)
def test_each_line_of_a_reason_opens_from_the_page(puzzle):
    now = puzzle.position
    for choice in now.legal_bids or now.legal_cards:
        table = choose(DecisionTable.at(puzzle), getattr(choice, "code", choice))
        shown = opened(table)
        for line in table.judge.moves[0].verdict.lines:
            told = line.choices[: line.choices.index(line.branch) + 1 if line.is_case else None]
            assert told in {each[: len(told)] for each in shown}


def test_a_play_that_did_not_happen_is_caught():
    now = oh.Position.from_hands(["AH 7H", "5H 2H", "QH 4H"], trump="S", bids=[1, 0, 0])
    told = oh.explain(now.after_play("AH").after_play("2H"), "4H")
    lines = [line.choices for line in told.lines]
    for true, false in (("West takes", "East takes"), ("one over", "two over"), ("Q♥ m", "5♥ m")):
        assert true in told.reason
        with pytest.raises(AssertionError):
            check(
                told.before, told.reason.replace(true, false), lines, told.voice.names, 2, Counter()
            )
