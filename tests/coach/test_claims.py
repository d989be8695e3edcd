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
from ohhell_tutor._coach.themes import ALL_THEMES
from ohhell_tutor._engine.cards import beats, winning_card
from ohhell_tutor._engine.position import after_choice, after_plays
from ohhell_tutor._engine.round import playable
from ohhell_tutor._puzzles.library import find
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._solver.aims import Aim
from ohhell_tutor._solver.answers import runs_of_equals
from tests.coach.explained import CARD, NUMBERS, bids, breaks, cards, decisions, keeps
from tests.open_mistakes import GROUPS, drawn


def forces(now, seat, low, high):
    return keeps(now, [seat], seat, low, high)


def check_prose(text):
    slips = r"[Yy]ou's|\b[Yy]ou (is|has|\w+[^s\W]s)\b|[a-z,] You|\. [a-z]|  |\.\.|None|,,| ,|[{}]"
    assert not re.search(slips, text), text
    assert not re.search(r"take exactly|wrong player|safe either way|Later,", text), text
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
        for verdict, other in re.findall(r"(Instead, bid|on a bid of) (\d)", told.reason):
            assert (int(other) in forcible) == (verdict == "Instead, bid")
        check_prose(str(told))


@pytest.mark.parametrize("found", [cards, breaks, bids])
def test_nine_texts_in_ten_are_short_and_have_a_cause(found):
    wrong = [told for told in found() if told.remedy]
    assert len(wrong) > 20
    assert sum(told.cause is None for told in wrong) < len(wrong) / 10
    assert sum(len(str(told).split()) > 60 for told in found()) < len(found()) / 10


@pytest.mark.parametrize("group", GROUPS)
def test_a_mistake_on_a_fresh_deal_is_short_and_mostly_has_an_idea(group):
    found = [explain(*mistake) for mistake in drawn(group, 50)]
    assert sum(told.idea is not None for told in found) >= 40
    assert sum(len(str(told).split()) <= 60 for told in found) >= 45
    for told in found:
        assert told.idea in (None, *ALL_THEMES)
        assert (told.idea is None) == ("no simple rule" in told.reason)
        check_prose(str(told))


def test_the_count_is_the_same_whatever_is_pressed():
    for now in decisions():
        found = [explain(now, card) for card in now.legal_cards]
        assert len({(told.why.split(". ")[0], *told.picture.count.items()) for told in found}) == 1


def test_the_cards_marked_sure_can_all_be_made():
    marked = Counter()
    for told in (*cards(), *bids()):
        now, count = told.before, told.picture.count
        sure = [card for card in count if count[card] == "sure"]
        assert set(count) == set(now.hands[now.to_move])
        assert forces(now, now.to_move, now.tricks_won[now.to_move] + len(sure), now.cards)
        marked.update(card.suit is now.trump for card in sure)
    assert min(marked[True], marked[False]) > 30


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


def is_bound_to_win(it, named):
    """These cards win when their suit is led, as nobody is out of it who could ruff."""
    cards = list(map(Card, re.findall(CARD, str(named))))
    return all(card > other for card in cards for other in it.rivals(card))


def trumps_take(it, count):
    """However anyone plays."""

    def least(now, taken=0):
        if now.is_over:
            return taken
        if now.is_bidding:
            return least(now.after_bid(now.legal_bids[0]))
        ways = (now.after_play(card) for card in now.legal_cards)
        return min(least(then, taken + trump_won(now, then)) for then in ways)

    def trump_won(now, then):
        own = [card for seat, card in then.plays[-now.players :] if seat == it.bidder]
        return then.tricks_won[it.bidder] > now.tricks_won[it.bidder] and own[0].suit is now.trump

    return sum(map(len, it.before.hands)) > 9 or least(it.before) >= count


def can_force_only(it, count):
    seat, top = it.bidder, it.before.cards
    total = it.before.tricks_won[seat] + (count or 0)
    return forces(it.before, seat, total, top) and not forces(it.before, seat, total + 1, top)


def can_be_made_to_take(it, count):
    total = it.before.tricks_won[it.bidder] + count
    return forces(it.before, it.bidder, 0, total) and not forces(it.before, it.bidder, 0, total - 1)


def sits_over(it, card, name, named):
    over = list(map(Card, re.findall(CARD, str(named))))
    held = it.before.hands[it.seat(name)]
    return all(other in held and other.suit is card.suit and other > card for other in over)


def can_ruff(it, card, name, count):
    now = it.before
    held, own = now.hands[it.seat(name)], now.hands[it.bidder]
    rounds = sum(each.suit is card.suit and each >= card for each in own)
    is_short = sum(each.suit is card.suit for each in held) == count < rounds
    return is_short and any(each.suit is now.trump for each in held)


def can_beat(it, count, card):
    return sum(other > card for other in it.rivals(card)) == count


def is_forced_to_miss(it, card, how):
    now = after_choice(it.before, card)
    bid = now.bids[it.bidder]
    avoids = it.keeps(now, 0, bid), it.keeps(now, bid, now.cards)
    return {"force": not avoids[0], "hold": not avoids[1], "avoid": all(avoids)}[how]


def are_the_safe_bids(it, named):
    totals = range(it.before.cards + 1)
    safe = [total for total in totals if forces(it.before, it.bidder, total, total)]
    return list(map(int, re.findall(r"\d+", named))) == safe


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


def must_take(it, card, name):
    return takers(first_turn(it, card), card) == {it.seat(name)}


def is_top(it, card):
    return all(other < card for other in it.rivals(card))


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
    rf"the {CARDS} (?:is|are) sure(?! to)": are_sure,
    rf"the {CARDS} (?:is a winner|are winners)": is_bound_to_win,
    rf"the {C} will win later anyway": are_sure,
    rf"trumps must take {N}": trumps_take,
    rf"{C},? (?:which )?is sure to win": is_promoted,
    rf"{C},? (?:which )?must (?:win when|ruff)": must_win,
    rf"you (?:can force only {N}|cannot force)": can_force_only,
    rf"can make you take {N}": can_be_made_to_take,
    rf"(?:not count|nor) the {C}: {NAME}'s {CARDS} sits? over it": sits_over,
    rf"(?:not count|nor) the {C}: {NAME} has (?:only )?{N} \w+, and can ruff it": can_ruff,
    rf"only {N} of theirs can beat your {C}": can_beat,
    rf"the {C} is hard to lose: no rival has a higher": is_top,
    rf"the {C} is hard to lose, with (?:only )?{N} lower": has_under,
    rf"rule here: after the {C}, (?:the others|you) can (force|hold|avoid)": is_forced_to_miss,
    r"exactly ([\d, or]+) can be forced": are_the_safe_bids,
    rf"{C}(?: now)?, (?:while|since) it cannot win": cannot_win,
    rf"cash the {C}": lambda it, card: any(takers(t, card) == {t.to_move} for t in it.turns(card)),
    rf"{C}(?:, which is high enough| now, while nobody can beat it)": is_sure_now,
    rf"{C}(?: now)?, (?:while|since) {NAME} must beat it": must_beat,
    rf"{C}, (?:which leaves|which|to make) {NAME} (?:must win|no way to lose|take)": must_take,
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
