"""Put a reason together: the count, the threat, the plan, and the name of the idea."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...._engine.cards import Card, Hand
from ...._engine.position import Position
from ...._solver.question import tricks_left
from ...._text.words import listed
from ...voice import Voice, as_many, number, the, tricks
from ..card_facts import deed_of, rivals_of, sure_trumps
from ..story import Story
from ..strategy import MOST_CASES, Case
from .right_card import advice_told, case_told, deed_told
from .threat import FEWEST_TOLD, MOST_TOLD, line_told, threat_told

MOST_WORDS = 69
"""A reason takes no further part that would carry it past this length, with its headline."""
_SPARE_WORDS = 7
"""A threat may run this far over before its middle tricks are left out."""
NO_FULL_PLAN = "there are too many replies for a full plan"

_MOST_NAMED = 4
"""A count names no more cards than this. A whole holding of trumps counts as one."""
_FEW = 3


class Reason(NamedTuple):
    """The words, and the cases that they tell of."""

    headline: str
    why: str
    remedy: str = ""
    cases: tuple[Case, ...] = ()
    is_whole: bool = True
    """Whether there was room for all that a learner needs."""


def reason_for_card(story: Story, card: Card, voice: Voice) -> Reason:
    """Why this card, which is the story's right one or its wrong one, is so."""
    return _in_full_or_brief(partial(_for_card, story, card, voice))


def reason_for_bid(story: Story, bid: int, voice: Voice) -> Reason:
    """Why this bid, which is the story's right one or its wrong one, is so."""
    return _in_full_or_brief(partial(_for_bid, story, bid, voice))


def _in_full_or_brief(told: Callable[[int], Reason]) -> Reason:
    full = told(MOST_TOLD)
    if _fits(f"{full.headline} {full.why} {full.remedy}", _SPARE_WORDS):
        return full
    return told(FEWEST_TOLD)._replace(is_whole=False)


def _fits(text: str, spare: int = 0) -> bool:
    return len(text.split()) <= MOST_WORDS + spare


def _for_card(story: Story, card: Card, voice: Voice, most: int) -> Reason:
    count, is_making = count_told(story, voice), story.aim.target is None
    if story.right is None:
        lost = "the bid was already lost" if is_making else "with the others' help the bid is safe"
        headline = "No card was safe." if is_making else "No card was sure to break the bid."
        told = [f"the {card} is not to blame: {lost}", count, *threat_after(story, voice, most)]
        return Reason(headline, voice.sentences(*told, "" if _is_exact(story) else NO_FULL_PLAN))
    assert isinstance(story.right, Card)
    advice, gain = _advice(story, voice) or deed_told(story.start, story.right), []
    if story.defeat and not is_making:
        gain = threat_told(story.defeat, story.contest, voice, story.right, most)
    if card != story.right:
        headline, threat = f"Not the {card}.", threat_after(story, voice, most)
        why = voice.sentences(count, *threat)
        told, before = [f"instead, {advice}"], f"{headline} {why}"
        remedy, cases, is_whole = _filled(story, voice, before, told, gain)
        if gain and not is_whole:
            remedy, *_ = _filled(story, voice, before, told, _next_lead(story))
        return Reason(headline, why, remedy, cases)
    if story.is_free:
        alone = len(story.start.legal_cards) == 1
        advice = "there was no other card to play" if alone else "any legal card would have done"
    headline, plan = f"Yes, the {card}.", [count, advice, *gain]
    why, cases, is_whole = _filled(story, voice, headline, plan, _otherwise(story, voice))
    return Reason(headline, why, "", cases, is_whole)


def _for_bid(story: Story, bid: int, voice: Voice, most: int) -> Reason:
    count, threat = bid_count_told(story, voice), threat_after(story, voice, most)
    if story.right is None:
        return Reason(f"No bid is safe here, {bid} included.", voice.sentences(count, *threat))
    way = f"aim to win with the {listed(story.hopes)}" if story.hopes else "aim to lose every trick"
    if bid == story.right:
        headline, plan = f"Yes, bid {bid}.", _bid_plan(story, count, way, voice)
        why, cases, _ = _filled(story, voice, headline, plan, _otherwise(story, voice))
        return Reason(headline, why, "", cases)
    headline, why = f"Not {bid}.", voice.sentences(count, *threat)
    plan, lead = [f"instead, bid {story.right} and {way}"], [_advice(story, voice)]
    remedy, cases, is_whole = _filled(story, voice, f"{headline} {why}", plan, lead)
    return Reason(headline, why, remedy, cases, is_whole)


def _bid_plan(story: Story, count: str, way: str, voice: Voice) -> list[str]:
    """Where the tricks come from, and how the strongest of the other cards is lost."""
    seat, advice = story.aim.seat, _advice(story, voice)
    if not story.hopes:
        count = ""
    elif set(story.hopes) == set(sure_trumps(story.start, seat)):
        way = "with care, nothing else can be forced to win"
    spare = [t for t in story.success if not t.won and str(t.card) not in advice]
    trick = max(spare, key=lambda t: story.strength(t.card)[1], default=None)
    rivals = rivals_of(story.start, seat, trick.card) if trick else ()
    if trick is None or (rivals and rivals[0] > trick.card):
        return [count, way, advice]
    how = f"lost to {voice.owned(trick.winner)}"
    if trick.discarded:
        how = f"thrown away when {trick.lead.card.suit.plural} are led"
    return [count, way, advice, f"the {trick.card} can be {how}"]


def threat_after(story: Story, voice: Voice, most: int = MOST_TOLD) -> list[str]:
    """What the wrong choice allows."""
    contest, card = story.contest, story.wrong if isinstance(story.wrong, Card) else None
    if story.aim.target is None:
        contest = replace(contest, bid=story.wrong) if isinstance(story.wrong, int) else contest
        return threat_told(story.defeat, contest, voice, card, most) if story.defeat else []
    *told, last = line_told(story.success[: story.escape + 1], story.escape, voice, card, most)
    return [*told, f"{last}: {voice.does(contest.bidder, 'make')} the bid"]


def _next_lead(story: Story) -> list[str]:
    """The second step in breaking a bid, where there is no room for the whole line."""
    later = story.defeat.tricks[1 : story.defeat.decided + 1] if story.defeat else ()
    return [f"then lead the {t.lead.card}" for t in later[:1] if t.lead.seat == story.aim.seat]


def _is_exact(story: Story) -> bool:
    return story.defeat is None or story.defeat.is_least


def _advice(story: Story, voice: Voice) -> str:
    story = story.lead or story
    if story.idea is None or story.defeat is None:
        return ""
    return advice_told(story.start, story.idea, story.contest.bidder, story.defeat, voice)


def _otherwise(story: Story, voice: Voice) -> list[str]:
    """The threat that the right choice avoids, tied to the choice that allows it."""
    if story.defeat is None or story.aim.target is not None:
        return []
    first, *rest = threat_after(story, voice)
    if not isinstance(story.wrong, Card):
        return [f"after a bid of {story.wrong} instead, {first}", *rest]
    if first.startswith(f"the {story.wrong} "):
        return [
            f"play the {story.wrong} instead, and it{first.partition(str(story.wrong))[2]}",
            *rest,
        ]
    return [
        f"after the {story.wrong} instead, {first.replace(f'the {story.wrong}', 'it', 1)}",
        *rest,
    ]


def _filled(
    story: Story, voice: Voice, before: str, plan: Sequence[str], more: Sequence[str]
) -> tuple[str, tuple[Case, ...], bool]:
    """The plan, then its cases, `more` and the idea's name, as far as there is room.

    Give too the cases that were told, and whether there was room for either them or `more`.
    """
    strategy = story.strategy
    name = f"the idea: {story.idea.theme.name.lower()}" if story.idea else ""
    is_whole, is_remedy = bool(strategy and strategy.is_whole), before.startswith("Not ")
    # A case on its own is mostly detail. Those of a trick in doubt come before the threat.
    cases = _worth_telling(story) if is_whole else []
    is_vital = len({case.turns[0].led is None for case in cases}) > 1
    is_told = is_vital or (not is_remedy and sum(map(_has_traps, cases)) > 1)
    forks = [cases[:count] for count in range(len(cases), 1, -1) if is_told]
    if len(cases) == 1 and _is_next_lead(cases[0]) and str(cases[0].card) not in plan[-1]:
        forks = [cases]
    both, alone = [(fork, more, name) for fork in forks], [(fork, (), name) for fork in forks]
    ways: list[tuple[Sequence[Case], Sequence[str], str]] = [*both, *(alone if is_vital else ())]
    ways += [(fork, more, "") for fork in forks]
    ways += [((), more, name), ((), more, ""), *alone, ((), (), name), ((), (), "")]
    for chosen, ending, last in ways:
        told = [case_told(strategy, case, voice) for case in chosen if strategy]
        text = voice.sentences(*plan, *told, *ending, "" if is_whole else NO_FULL_PLAN, last)
        if _fits(f"{before} {text}"):
            break
    return text, tuple(chosen), (is_vital and bool(chosen)) or ending is more


def _is_next_lead(case: Case) -> bool:
    return case.turns[0].led is None


def _has_traps(case: Case) -> bool:
    return case.turns[0].traps > 0


def _worth_telling(story: Story) -> list[Case]:
    """The cases that say something, with the answer to the threatened lead first."""
    assert story.strategy
    later = [t for t in story.defeat.tricks if not t.is_now] if story.defeat else []
    threat = later[0].lead.card.suit if later and not later[0].led else None

    cases = story.strategy.cases
    if story.aim.target is not None or (story.idea and isinstance(story.right, int)):
        return []  # The line that breaks the bid is told in full, and a bid's advice is its lead.

    def says_something(case: Case) -> bool:
        turn = case.turns[0]
        if case.card is None or len(case.given) > 1 or case.unless:
            return False
        is_plain = len({deed_of(each.position, case.card) for each in case.turns}) == 1
        return turn.traps > 0 or (is_plain and len(turn.position.legal_cards) > 1)

    useful = [case for case in cases if says_something(case)]
    if not any(map(_has_traps, useful)):
        return []
    return sorted(useful, key=lambda case: all(t.led is not threat for t in case.turns))[
        :MOST_CASES
    ]


def count_told(story: Story, voice: Voice) -> str:
    """The count before a card."""
    start, seat, defeat = story.start, story.contest.bidder, story.defeat
    need, left, won = story.contest.need(start), tricks_left(start), start.tricks_won[seat]
    wants = f"{voice.does(seat, 'want')} {tricks(max(need, 0), 'more' if won else '')}"
    if need < 0:
        return f"{voice.does(seat, 'have')} taken {tricks(won)} already, on a bid of {won + need}"
    if need > left:
        return f"{wants}, with only {number(left)} left"
    if need == left:
        that_is_left = " that is left" if any(start.tricks_won) else ""
        return f"{voice.does(seat, 'need')} every trick{that_is_left}"
    sure = sure_trumps(start, seat)
    if len(sure) > need:
        return f"{wants}, but {_sure_to_win(sure)}"
    is_over = defeat is not None and defeat.side == "over"
    winners = defeat.winners if defeat and is_over else ()
    if len(sure) == need:
        dangers = tuple(card for card in story.threatened if card not in sure)[:_FEW]
        if not need:
            are = "is the danger" if len(dangers) == 1 else "are the dangers"
            return f"{wants}, and {_the(dangers)} {are}" if dangers else wants
        return f"{wants}, and {_sure_to_win(sure)}{_to_lose(dangers)}"
    if 1 < len(winners) <= _FEW and not (defeat and defeat.fork):
        return f"{wants}, but {_the(winners)} can {'both' if len(winners) == 2 else 'all'} win"
    if not 0 < len(names := _grouped(story.hopes, start, seat)) <= _MOST_NAMED:
        return f"{wants} of {number(left)}"
    if sure and not is_over:
        hopes = tuple(card for card in story.hopes if card not in sure)
        return f"{wants}: {_the(sure)} {as_many(sure, 'is', 'are')} sure, but not {_the(hopes)}"
    losing = _to_lose(story.dangers[:_FEW])
    return f"{wants}, and {voice.verb(seat, 'hope')} to win with {_article(names)}{losing}"


def _grouped(cards: Hand, start: Position, seat: int) -> list[str]:
    trumps = {card for card in start.hands[seat] if card.suit is start.trump}
    if len(trumps) < _FEW or not trumps <= set(cards):
        return [str(card) for card in _sorted(cards)]
    return [*map(str, _sorted(set(cards) - trumps)), f"all {number(len(trumps))} trumps"]


def _article(names: list[str]) -> str:
    return listed(names) if names[0].startswith("all") else f"the {listed(names)}"


def bid_count_told(story: Story, voice: Voice) -> str:
    """The count before a bid: the sure tricks, and what the others can force."""
    seat, defeat = story.aim.seat, story.defeat
    sure, who = sure_trumps(story.start, seat), voice.who(seat)
    counted = _sure_to_win(sure) if sure else ""
    if defeat is None or not defeat.is_least:
        return counted
    total = defeat.tricks[-1].after.tricks_won[seat]
    if defeat.fork:
        forced = f"the {defeat.swing.card} is the card in doubt" if defeat.swing else ""
    elif defeat.side == "over":
        is_more = len(defeat.winners) > len(sure)
        unsure = tuple(card for card in defeat.winners if card not in sure)
        too = " too" if sure else ""
        forced = f"{_the(unsure)} can win{too}, wanted or not" if is_more else ""
    else:
        lost = defeat.tricks[defeat.decided].card
        held = f"hold {who} to {tricks(total)}" if total else f"deny {who} every trick"
        forced = f"the {lost} is no sure trick: the others can {held}"
        if story.start.to_move == seat and len(story.start.legal_cards) > 1:
            forced += ", whatever is led"
        return ", but ".join(filter(None, (counted, forced)))
    return ", and ".join(filter(None, (counted, forced)))


def _the(cards: Hand) -> str:
    return the(_sorted(cards))


def _sorted(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.suit.value, -card.rank))


def _sure_to_win(cards: Hand) -> str:
    return f"{_the(cards)} {as_many(cards, 'is', 'are')} sure to win"


def _to_lose(dangers: Hand) -> str:
    return f", so {_the(dangers)} {as_many(dangers, 'has', 'have')} to lose" if dangers else ""
