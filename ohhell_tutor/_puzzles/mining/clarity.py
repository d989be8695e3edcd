"""Tell a puzzle whose plan is short and has a name from one that is merely deep."""

from collections import Counter

from ..._coach.proof.card_facts import cards_above, fate_of, goes_ahead, rivals_of, sure_trumps
from ..._coach.proof.lines import Trick, making_line, tricks_in
from ..._coach.proof.story import Story, story_of_bid, story_of_card
from ..._coach.proof.strategy import MOST_CASES
from ..._coach.proof.themes import SAVING, SHEDDING, breaking, following, leading
from ..._coach.proof.wording.reasons import count_told, reason_for_bid, reason_for_card
from ..._coach.voice import voice_for
from ..._engine.cards import Card
from ..._engine.position import Position
from ..._solver.aims import Aim
from ..._solver.answers import runs_of_equals
from ..._solver.question import tricks_left

_MOST_TRICKS = 3
_SMALL_HAND = 4
"""A learner can follow any line with this many cards. With more, the reason must do it all."""

_VAGUE = {following.duck_for_now, following.refuse_for_now}
_KEEPING = {
    *(following.keep_a_winner, following.keep_a_low_card),
    *(breaking.keep_a_stopper, breaking.keep_an_underlead),
}
_POSTPONING = {following.duck_an_early_trick, following.refuse_an_early_ruff}
_FORKING = {leading.settle_it_first, leading.force_a_ruff}


def is_clear(now: Position, aim: Aim) -> bool:
    """Does every first choice have a short story, which for a card has a named idea too?"""
    if not now.is_bidding:
        return _is_clear_play(now, aim)
    is_small = tricks_left(now) <= _SMALL_HAND
    return is_small and all(_is_clear_bid(now, bid, aim) for bid in now.legal_bids)


def _is_clear_play(now: Position, aim: Aim) -> bool:
    tests = set()
    for card, *_ in runs_of_equals(now):
        story = story_of_card(now, card, aim)
        if not (story.idea and _is_clear_card(story, card)):
            return False
        tests.add(story.idea.test)
    # That a card cannot win is a reason only where every other card can.
    return following.lose_this_trick not in tests or len(tests) == 1


def _is_clear_bid(now: Position, bid: int, aim: Aim) -> bool:
    story = story_of_bid(now, bid, aim)
    return (
        _is_short(story)
        and _is_counted(story)
        and _shows_the_way(story)
        and (_is_named(story.lead) if story.lead else _wins_only_sure_tricks(story))
        and reason_for_bid(story, bid, voice_for(aim.seat, now.players, None)).is_whole
    )


def _shows_the_way(story: Story) -> bool:
    """A bid of none needs a danger to be shed, and a throw-in needs more words than there are."""
    test = story.idea.test if story.idea else None
    if story.right == 0 and story.lead:
        kinds = list(map(story.strength, story.start.hands[story.aim.seat]))
        return test in SHEDDING and len(set(kinds)) == len(kinds)
    return story.right != 0 and test not in (
        *(leading.throw_in, leading.promote_a_trump, following.lose_this_trick),
    )


def _is_clear_card(story: Story, card: Card) -> bool:
    now, aim = story.start, story.aim
    if not (story.idea and _is_short(story) and _is_named(story)):
        return False
    voice = voice_for(aim.seat, now.players, None)
    reason = reason_for_card(story, card, voice)
    if story.idea.test in _FORKING:
        is_plain = tricks_left(now) <= _SMALL_HAND + 1 and (
            bool(reason.cases) or card != story.right
        )
    else:
        is_plain = aim.target is not None or _is_counted(story)
    if tricks_left(now) > _SMALL_HAND and len(set(story.hopes) - _top_cards(story)) > 1:
        return False  # The learner would ask how each of the other hopes comes to win.
    if _overlooks_a_winner(story):
        return False
    count = count_told(story, voice)
    named = [held for held in now.hands[aim.bidder] if str(held) in count]
    if "trumps" in count:
        named += [held for held in now.hands[aim.bidder] if held.suit is now.trump]
    has_count = story.contest.need(now) == tricks_left(now) or _names_enough(story, named)
    # Advice to shed a card says little if the wrong card sheds one too, or if its equal stays.
    sheds_too = card != story.right and card in named and fate_of(now, card) == "loses"
    has_twin = any(story.right in run and len(run) > 1 for run in runs_of_equals(now))
    is_apart = not ((sheds_too or has_twin) and story.idea.test in SHEDDING)
    if any(case.card in story.dangers and "so the" in count for case in reason.cases):
        return False
    return is_plain and is_apart and reason.is_whole and (has_count or story.idea.test in _FORKING)


def _overlooks_a_winner(story: Story) -> bool:
    """Would a learner ask why some other top card is not counted on?"""
    others = _top_cards(story) - set(story.hopes)
    if story.aim.target is not None:
        return bool(others) and story.defeat is not None and story.defeat.side == "under"
    return any(hope.suit is card.suit and hope < card for hope in story.hopes for card in others)


def _top_cards(story: Story) -> set[Card]:
    now, seat = story.start, story.contest.bidder
    return {card for card in now.hands[seat] if not cards_above(now, seat, card)}


def _names_enough(story: Story, named: list[Card]) -> bool:
    """Does the count leave out no card that a learner would take for a winner?"""
    now, seat = story.start, story.contest.bidder
    kinds = set(map(story.strength, named))
    others = [card for card in now.hands[seat] if story.strength(card) not in kinds]
    return bool(named or story.threatened) and not any(
        (rivals_of(now, seat, card) and not cards_above(now, seat, card))
        or any(low.suit is card.suit and low < card for low in named)
        for card in others
    )


def _is_named(story: Story) -> bool:
    """Does the idea account for the card, and not just describe it?"""
    assert story.idea
    test, start = story.idea.test, story.start
    if test in SAVING and goes_ahead(start, story.idea.right) and story.contest.need(start) == 1:
        return False  # To play for this trick and save a winner too reads as two tricks.
    if test in _KEEPING and not start.trick:
        return story.aim.target is not None and story.idea.right.suit is not start.trump
    if test is following.keep_a_winner and tricks_left(start) >= _SMALL_HAND:
        saved = story.idea.wrong
        return all(card < saved for card in rivals_of(start, story.aim.seat, saved))
    if test is following.lose_this_trick:  # As a lead, it is about who wins, which it does not say.
        return bool(start.trick)
    if test is following.keep_the_exit_card:
        return story.defeat is not None and story.defeat.is_stuck
    if test in _POSTPONING:  # The card that is held back must be one of the tricks.
        return story.strength(story.idea.wrong) in map(story.strength, story.hopes)
    if test is breaking.feed_a_trick:
        return story.defeat is not None and story.defeat.decided == 0
    return test not in _VAGUE


def _is_counted(story: Story) -> bool:
    """Do the same cards win, whether the others try for too many or for too few?"""
    start, right, contest = story.start, story.right, story.contest
    first = (right,) if isinstance(right, Card) else ()
    then = start.after_play(first[0]) if first else start
    if first and tricks_left(start) <= _SMALL_HAND:
        return True
    lines = ((*first, *making_line(then, contest, side)) for side in ("over", "under"))
    winners = ([t.card for t in tricks_in(start, line, contest) if t.won] for line in lines)
    return len({frozenset(Counter(map(story.strength, cards)).items()) for cards in winners}) == 1


def _wins_only_sure_tricks(story: Story) -> bool:
    return set(story.hopes) == set(sure_trumps(story.start, story.aim.seat))


def _is_short(story: Story) -> bool:
    defeat, strategy = story.defeat, story.strategy
    if not (defeat and defeat.is_least and strategy and strategy.is_whole) or defeat.fork:
        return False
    if len(strategy.cases) > MOST_CASES or any(len(case.given) > 1 for case in strategy.cases):
        return False
    is_breaking = story.aim.target is not None
    if defeat.decided >= _MOST_TRICKS or (is_breaking and story.escape >= _MOST_TRICKS):
        return False
    last = defeat.tricks[defeat.decided]
    spare = (card for card in last.after.hands[last.own.seat] if card not in story.hopes)
    if defeat.side == "under" and any(c.suit is last.card.suit and c > last.card for c in spare):
        return False  # The learner would ask why that higher card cannot win instead.
    if not (last.won or last.followed or last.discarded or last.cornered or last.is_now):
        return False  # Nobody would choose a ruff that is beaten.
    if not (last.is_now or last.led or last.discarded or _had_no_better(last)):
        return False  # The learner would ask why another card was not played.
    if is_breaking and not _escape_is_named(story):
        return False
    # A lead from a big hand is only one of many, so a threat that needs one proves little.
    told = defeat.tricks[1 : defeat.decided + 1]
    return not any(t.led and t.turn and tricks_left(t.turn) > 2 for t in told)


def _had_no_better(trick: Trick) -> bool:
    return trick.cornered or (trick.turn is not None and len(runs_of_equals(trick.turn)) == 1)


def _escape_is_named(story: Story) -> bool:
    """A rival who escapes by a discard must throw a card that the count calls a danger."""
    trick = story.success[story.escape] if story.success else None
    return not (trick and trick.discarded) or trick.card in story.threatened
