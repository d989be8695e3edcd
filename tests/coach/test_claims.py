"""Read the sentences back, and check what they say against the rules and exhaustive play."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, reduce

import pytest

from ohhell_tutor import Card, explain, load_puzzles, safe_cards
from ohhell_tutor._coach.explanation import Explanation
from ohhell_tutor._coach.proof.story import story_of_card
from ohhell_tutor._coach.proof.themes import THEMES
from ohhell_tutor._engine.cards import beats, winning_card
from ohhell_tutor._engine.position import after_choice, after_plays
from ohhell_tutor._engine.round import playable
from ohhell_tutor._puzzles.library import find
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._solver.aims import Aim
from ohhell_tutor._solver.answers import runs_of_equals
from tests.coach.explained import CARD, NUMBERS, bids, breaks, cards, decisions, keeps


def forces(now, seat, low, high):
    return keeps(now, [seat], seat, low, high)


def check_prose(text):
    slips = r"[Yy]ou's|\b[Yy]ou (is|has|\w+[^s\W]s)\b|[a-z,] You|\. [a-z]|  |\.\.|None|,,| ,|[{}]"
    assert not re.search(slips, text), text
    assert not re.search(r"take exactly|wrong player|safe either way|safe whoever", text), text
    assert text.endswith(".")


def test_verdicts_and_lines_agree_with_exhaustive_play():
    seen = set()
    for told in cards():
        now = told.before
        seat, after = now.to_move, now.after_play(told.line[0])
        bid, end = now.bids[seat], after_plays(now, told.line)
        assert end.is_over
        assert told.makes_bid == forces(after, seat, bid, bid) == (end.tricks_won[seat] == bid)
        kind = {
            (True, False): "too_many",
            (False, True): "too_few",
            (False, False): "either_way",
            (True, True): None if told.makes_bid else "no_safe_plan",
        }[forces(after, seat, bid, now.cards), forces(after, seat, 0, bid)]
        assert told.failure == kind
        if kind in ("too_many", "too_few"):
            assert (end.tricks_won[seat] > bid) == (kind == "too_many")
        assert ("not to blame" in told.why) == (not safe_cards(now))
        check_prose(str(told))
        seen.add(kind)
    assert len(seen) == 5


def test_breaking_a_bid_agrees_with_exhaustive_play():
    verdicts = Counter()
    for told in breaks():
        now, target = told.before, told.contest.bidder
        bid, savers = now.bids[target], [s for s in range(now.players) if s != now.to_move]
        assert told.works != keeps(now.after_play(told.line[0]), savers, target, bid, bid)
        assert told.works != told.makes_bid
        assert told.works == (after_plays(now, told.line).tricks_won[target] != bid)
        check_prose(str(told))
        verdicts[told.works] += 1
    assert min(verdicts[True], verdicts[False]) > 10


def test_bids_agree_with_exhaustive_play():
    for told in bids():
        now, bid = told.before, told.lines[0].choices[0]
        forcible = [each for each in now.legal_bids if forces(now, now.to_move, each, each)]
        assert told.works == told.makes_bid == (bid in forcible)
        for verdict, other in re.findall(r"(Instead, bid|a bid of) (\d)", told.reason):
            assert (int(other) in forcible) == (verdict == "Instead, bid")
        check_prose(str(told))


@pytest.mark.parametrize("found", [cards, breaks, bids])
def test_nine_texts_in_ten_are_short_and_have_a_cause(found):
    wrong = [told for told in found() if told.remedy]
    assert len(wrong) > 20
    assert sum(told.cause is None for told in wrong) < len(wrong) / 10
    assert sum(len(str(told).split()) >= 70 for told in found()) < len(found()) / 10


def test_each_what_if_really_cures_the_miss():
    checked = 0
    for now in decisions():
        seat, safe = now.to_move, safe_cards(now)
        wrong = next(card for card in now.legal_cards if card not in safe)
        defeat = story_of_card(now, wrong, Aim(seat)).defeat
        if defeat.cause and defeat.cause.what_if:
            bid = now.bids[seat]
            low, high = (0, bid) if defeat.side == "over" else (bid, now.cards)
            assert not forces(now.after_play(wrong), seat, low, high)
            assert forces(defeat.cause.what_if, seat, low, high)
            checked += 1
    assert checked > 30


def test_equal_cards_get_the_same_story():
    runs = [(now, run) for now in decisions() for run in runs_of_equals(now) if len(run) > 1]
    assert len(runs) > 20
    for now, run in runs:
        stories = {
            (re.sub("|".join(map(str, run)), "it", str(told)), told.cause, told.idea)
            for told in (explain(now, card) for card in run)
        }
        assert len(stories) == 1


def test_no_hint_tells_which_card_to_play():
    for now in decisions()[:100]:
        count, threat = referee_for(make_puzzle(now)).hints(now)
        check_prose(f"{count} {threat}")
        assert Card(re.match(rf"Suppose that you play the ({CARD})", threat)[1]) not in safe_cards(
            now
        )


@dataclass(frozen=True)
class Told:
    """An explanation, with what it takes to check its sentences."""

    told: Explanation

    @property
    def before(self):
        return self.told.before

    @property
    def bidder(self):
        return self.told.contest.bidder

    @property
    def lost(self):
        """The line in which the bid is missed."""
        ends = ((line, reduce(after_choice, line.choices, self.before)) for line in self.told.lines)
        seat = self.bidder
        return next(line.choices for line, end in ends if end.tricks_won[seat] != end.bids[seat])

    @property
    def need(self):
        return self.before.bids[self.bidder] - self.before.tricks_won[self.bidder]

    def seat(self, name):
        return [each.lower() for each in self.told.voice.names].index(name.lower())

    def keeps(self, now, low, high):
        return keeps(now, self.told.contest.keepers, self.bidder, low, high)

    def turns(self, card):
        """Each position in which a line plays this card."""
        lines = (line.choices for line in self.told.lines if card in line.choices)
        return [reduce(after_choice, line[: line.index(card)], self.before) for line in lines]

    def rivals(self, card):
        """The cards of this suit that are in the other hands."""
        hands = [hand for hand in self.before.hands if card not in hand]
        return [c for hand in hands for c in hand if c.suit is card.suit]


def takers(now, card):
    """Everyone who can win the trick once this card is played to it."""
    then = now.after_play(card)
    if not then.trick:
        return {[a - b for a, b in zip(then.tricks_won, now.tricks_won, strict=True)].index(1)}
    return set().union(*(takers(then, reply) for reply in then.legal_cards))


def first_turn(it, card):
    """For a bid the advice is about the opening lead, after the right bid."""
    return min(it.turns(card), key=lambda now: len(now.plays))


def wants(it, count):
    return max(it.need, 0) == count


def needs_all(it):
    return it.need == it.before.cards - sum(it.before.tricks_won)


def are_sure(it, named):
    now = it.before
    return all(
        card.suit is now.trump
        and all(other < card for other in (*it.rivals(card), *now.trick) if other.suit is card.suit)
        for card in map(Card, re.findall(CARD, str(named)))
    )


def is_promoted(it, card):
    turns = it.turns(card)
    return card.suit is it.before.trump and any(takers(t, card) == {t.to_move} for t in turns)


def must_win(it, card):
    def cannot_duck(turn):
        ahead = winning_card(turn.trick, turn.trump)
        return all(beats(other, ahead, turn.trump) for other in turn.legal_cards)

    return any(turn.trick and cannot_duck(turn) for turn in it.turns(card))


def must_fall(it, card):
    return any(turn.legal_cards == (card,) for turn in it.turns(card))


def misses_by(it, count, side):
    """This is the smallest miss on that side that the keepers can make sure of."""
    now = after_choice(it.before, it.lost[0])
    bid, top = now.bids[it.bidder], now.cards
    if side == "short":
        return it.keeps(now, bid - count, top) and not it.keeps(now, bid - count + 1, top)
    return it.keeps(now, 0, bid + count) and not it.keeps(now, 0, bid + count - 1)


def is_held_to(it, count):
    seat, top, count = it.bidder, it.before.cards, count or 0
    return forces(it.before, seat, count, top) and not forces(it.before, seat, count + 1, top)


def has_no_good_card(it, over, under):
    def is_fork(turn):
        bid = turn.bids[it.bidder]
        return not (
            it.keeps(turn, bid, bid)
            or it.keeps(turn.after_play(over), 0, bid)
            or it.keeps(turn.after_play(under), bid, turn.cards)
        )

    return any(under in turn.legal_cards and is_fork(turn) for turn in it.turns(over))


def cannot_win(it, card):
    turn = first_turn(it, card)
    return turn.to_move not in takers(turn, card)


def is_sure_now(it, card):
    turn = first_turn(it, card)
    return takers(turn, card) == {turn.to_move}


def must_beat(it, card, name):
    turn = first_turn(it, card)
    replies = playable(turn, turn.hands[it.seat(name)], (*turn.trick, card))
    return all(beats(reply, card, turn.trump) for reply in replies)


def must_beat_later(it, card, name):
    leads = (turn for turn in it.turns(card) if turn.plays and not turn.trick)
    hands = (playable(turn, turn.hands[it.seat(name)], (card,)) for turn in leads)
    return any(all(beats(reply, card, it.before.trump) for reply in hand) for hand in hands)


def must_take(it, card, name):
    return takers(first_turn(it, card), card) == {it.seat(name)}


def is_top(it, card):
    return all(other < card for other in it.rivals(card))


def is_bottom(it, card):
    return all(other > card for other in it.rivals(card))


def is_last(it, card):
    return sum(held.suit is card.suit for held in it.before.hands[it.before.to_move]) == 1


def has_under(it, card, count):
    hand = it.before.hands[it.before.to_move]
    return sum(held.suit is card.suit and held < card for held in hand) == count


def is_right(it, card):
    then = it.before.after_play(card)
    bid = then.bids[it.bidder]
    return it.keeps(then, bid, bid) == (it.bidder == it.before.to_move)


C, NAME, N = f"({CARD})", r"(\w+)", f"({'|'.join(NUMBERS)})"
CARDS = f"({CARD}(?:(?:, | and ){CARD})*)"
CLAIMS = {
    rf"wants? {N} (?:more )?trick": wants,
    r"needs? every trick": needs_all,
    rf"(?<!gone, )the {CARDS} (?:is|are) sure(?: to win|, but)": are_sure,
    rf"gone, the {C} is sure to win": is_promoted,
    rf"{C} must win(?! too)": must_win,
    rf"must ruff with the {C}": must_win,
    rf"{C} must fall": must_fall,
    rf"(?<!in this line )\b\w+ ends? {N} (over|short)": misses_by,
    rf"the others can (?:hold you to {N}|deny you every)": is_held_to,
    rf"no good card\. [^.]*?{C}[^.]*too many\. [^.]*?{C}[^.]*too few": has_no_good_card,
    rf"{C}(?: now| first)?, (?:while|since) it cannot win": cannot_win,
    rf"cash the {C}": lambda it, card: any(takers(t, card) == {t.to_move} for t in it.turns(card)),
    rf"win with the {C}, which is high enough": is_sure_now,
    rf"{C}(?: now| first)?, (?:while|since) {NAME} must beat it": must_beat,
    rf"{C}, which (?:leaves )?{NAME} (?:must win|no way to lose)": must_take,
    rf"{C}(?: now, while it cannot win: no other hand has a|,) higher": is_top,
    rf"{C}, lower than any of theirs": is_bottom,
    rf"get off lead with the {C}, which {NAME} must beat": must_beat_later,
    rf"the {C} can wait, with {N} lower": has_under,
    rf"{C}, your last": is_last,
    rf"(?<=\. )Instead, (?!bid )[a-z -]+?{C}": is_right,
}


VOIDS = ("fd83ca9ae770", "94e3b880aec2")
"""Puzzles whose reasons tell of making a void, which other ideas usually outrank."""


def read(word):
    if word and re.fullmatch(CARD, word):
        return Card(word)
    return NUMBERS.index(word) if word in NUMBERS else word


@cache
def everything():
    """The rarer ideas come from the library's smallest puzzles."""
    small = [
        p for p in load_puzzles() if sum(map(len, p.position.hands)) <= 12 and p.target is None
    ]
    rare = [[p for p in small if key in p.themes][:4] for key in THEMES]
    rare.append([find(id) for id in VOIDS])
    turns = [p.position for some in rare for p in some if not p.position.is_bidding]
    more = [explain(now, card) for now in turns for card in now.legal_cards]
    return [Told(told) for told in (*cards(), *breaks(), *bids(), *more)]


@pytest.mark.parametrize("pattern", CLAIMS)
def test_what_a_sentence_claims_is_true(pattern):
    checked = 0
    for it in everything():
        for match in re.finditer(pattern, it.told.reason, re.IGNORECASE):
            assert CLAIMS[pattern](it, *map(read, match.groups())), (str(it.told), it.before)
            checked += 1
    assert checked >= 2
