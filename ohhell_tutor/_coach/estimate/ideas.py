"""Name the idea in a contrast, from what the player can see. It needs no numpy.

An idea is named only where the hand shows why it works, so that a learner can see it next time.
"""

from typing import Literal, NamedTuple

from ..._engine.cards import Card, Choice
from .hand_facts import Holding, settled_bid
from .outlook import Contrast

Kind = Literal[
    "too-high", "too-low", "doubtful-first", "throw-spare", "throw-loser", "trump-first",
    "win-high", "lose-first", "shed", "risk-it", "adjust", "lead-low", "stay-out",
    "cover", "void-to-throw", "stay-off-lead", "keep-exit", "leave-suit",
    "draw-trumps", "win-cheaply", "keep-trumps", "cash", "win-now", "keep-winner", "wait",
    "guard", "void-to-ruff", "gain-lead", "drive-out",
]  # fmt: skip
Edge = Literal[
    "higher", "trump", "fewer-above", "ruffed", "covered", "can-wait", "shown-out", "played-out",
    "slight",
]  # fmt: skip

_BY_ROLE = {
    "over": ("shed-it-early", "stay-out", "plan-to-lose"),
    "under": ("take-your-chance", "wait-for-it", "prepare-a-winner"),
}
"""By whether the card that decides is the right one, the wrong one or a third."""


class Idea(NamedTuple):
    """Two choices, and what parts them."""

    holding: Holding
    better: Choice
    worse: Choice
    contrast: Contrast

    @property
    def card(self) -> Card:
        """Of the cards that decide, the one to speak of."""
        return self.contrast.cards[-1]

    @property
    def is_of_trumps(self) -> bool:
        """Whether it is about several trumps together."""
        cards = self.contrast.cards
        return len(cards) > 1 and all(card.suit is self.holding.view.trump for card in cards)

    @property
    def other_hope(self) -> Card:
        """The weakest card to count on besides the worse choice, or else the card that decides."""
        return [self.card, *(card for card in self.holding.hopes if card != self.worse)][-1]

    @property
    def ruffers(self) -> list[int]:
        """Those who have shown out of the suit, where their ruff of the card now is the point."""
        card, holding, contrast = self.card, self.holding, self.contrast
        now = {self.worse: contrast.fate, self.better: contrast.cure}.get(card)
        is_now = now == "ruffed" and holding.is_ahead(card)
        return holding.ruffers(card, is_now=True) if is_now else []


def kind_of(idea: Idea) -> Kind | None:
    """The kind of idea that a contrast makes, if it makes one."""
    holding, better, worse, contrast = idea
    if isinstance(better, int) and isinstance(worse, int):
        is_told = contrast.cards or settled_bid(holding, worse) is False
        return None if not is_told else "too-low" if worse < better else "too-high"
    if not (contrast.cards and isinstance(better, Card) and isinstance(worse, Card)):
        return None
    if contrast.split:
        return "doubtful-first"
    if contrast.keeps:
        is_spare = holding.need and better not in holding.hopes and not holding.is_ahead(better)
        return None if not is_spare else "throw-spare" if contrast.miss == "over" else "throw-loser"
    kinds = _too_many if contrast.miss == "over" else _too_few
    return next((kind for kind, applies in kinds(idea, better, worse).items() if applies), None)


def is_telling(idea: Idea) -> bool:
    """Whether it has a kind that the hand bears out well, and that its picture agrees with."""
    holding, better, worse, contrast = idea
    if isinstance(better, int):
        counted = holding.likeliest[: max(better - holding.view.tricks_won[holding.view.seat], 0)]
        return bool(kind_of(idea)) and all(holding.count[card] != "loser" for card in counted)
    match kind_of(idea):
        case "doubtful-first":  # The better card must lead in both parts of the deals.
            return all(contrast.split[at] >= contrast.split[at + 2] for at in (1, 5))
        case "lead-low":
            return edge_of(holding, idea.card, better) != "slight"
        case "lose-first":
            return worse in holding.hopes
        case "keep-exit":
            return isinstance(worse, Card) and holding.suit_of(worse)[0] in holding.equals(worse)
        case "drive-out":
            return len(holding.higher(idea.card)) <= holding.few
        case kind:
            return kind is not None


def themes_of(idea: Idea) -> list[str]:
    """The keys of its themes, with the one that says most coming last."""
    kind, contrast = kind_of(idea), idea.contrast
    if kind in ("too-high", "too-low"):
        narrower = ["trump-length"] * idea.is_of_trumps + ["read-the-bids"] * contrast.is_read
        return ["bid-less" if kind == "too-high" else "bid-more", *narrower]
    if kind is None:
        return []
    if contrast.split or contrast.keeps:
        return ["doubtful-card-first" if contrast.split else "the-winner-keeps"]
    role = _BY_ROLE[contrast.miss][(idea.better, idea.worse, idea.card).index(idea.card)]
    if idea.ruffers:
        return [role, "mind-the-void"]
    is_now = idea.card in (idea.better, idea.worse) and idea.holding.is_ahead(idea.card)
    may_be_ruffed = is_now and idea.holding.ruffers(idea.card, is_now=True)
    return ["mind-the-void", role] if may_be_ruffed else [role]


def edge_of(holding: Holding, risky: Card, safe: Card) -> Edge | None:
    """What shows that one card is harder to lose than another, if anything does."""
    if risky.suit is safe.suit:
        return "higher" if risky > safe else None
    trump, is_lead = holding.view.trump, not holding.view.trick
    lows = [holding.suit_of(card)[0] for card in (risky, safe)]
    has_cover = [holding.is_exit(low) and holding.suit_of(low)[1:] for low in lows]
    above = [len(holding.higher(card)) for card in (risky, safe)]
    left = [holding.left(card) for card in (risky, safe)]
    is_low = is_lead and (above[0] > holding.few or holding.is_exit(risky))
    edges: dict[Edge, object] = {
        "trump": risky.suit is trump or (safe.suit is trump and is_lead and above[1]),
        "covered": not is_lead and has_cover[1] and above[0] > 2 and _is_last(holding, risky),
        "fewer-above": above[0] + 1 < above[1] and not is_low,
        "ruffed": holding.ruffers(safe, is_now=False),
        "can-wait": is_lead and has_cover[0] and lows[0] != risky,
        "shown-out": is_lead and holding.discarders(risky),
        "played-out": is_lead and above[0] <= above[1] and left[0] + 2 < left[1],
        "slight": is_lead and above[0] < above[1],
    }
    return next((edge for edge, shows in edges.items() if shows), None)


def _too_many(idea: Idea, better: Card, worse: Card) -> dict[Kind, object]:
    """Each idea for losing a card, and whether it applies."""
    holding, card, fate = idea.holding, idea.card, idea.contrast.fate
    is_lead, is_higher = not holding.view.trick, better.suit is worse.suit and better > worse
    if card == better:
        is_needed = holding.is_ahead(worse) or worse in holding.hopes
        is_early = holding.need > 0 and holding.is_ahead(worse) and fate == "led"
        return {
            "lose-first": is_early and not holding.is_ahead(card),
            "shed": not holding.is_ahead(card) and (is_needed or edge_of(holding, card, worse)),
            "risk-it": holding.takes_trick(card) is None,
        }
    if card == worse:
        wins_too = holding.takes_trick(better)
        is_trump_lead = is_lead and better.suit is holding.view.trump is not card.suit
        return {
            "win-high": is_higher and holding.is_ahead(card) and holding.need > 0,
            "trump-first": is_trump_lead and holding.higher(better) and holding.need > 0,
            "adjust": is_lead and _can_adjust(holding, better, card),
            "lead-low": is_lead and edge_of(holding, card, better),
            "stay-out": holding.is_ahead(card) and not (is_higher or is_lead or wins_too),
        }
    is_shed = is_lead or not holding.is_ahead(better)
    is_under = worse.suit is card.suit and worse < card and is_shed
    is_exit = holding.is_exit(worse) and holding.may_lead_after(better, worse)
    return {
        "cover": is_under and fate == "followed" and (is_higher or better.suit is not card.suit),
        "void-to-throw": _is_last(holding, better) and idea.contrast.cure == "thrown",
        "stay-off-lead": fate == "led" and _may_win(holding, worse) > _may_win(holding, better),
        "keep-exit": fate == "led" and is_exit > holding.is_exit(better),
        "leave-suit": is_lead and worse.suit is card.suit is not better.suit,
    }


def _too_few(idea: Idea, better: Card, worse: Card) -> dict[Kind, object]:
    """Each idea for winning with a card, and whether it applies."""
    holding, card, fate, cure = idea.holding, idea.card, idea.contrast.fate, idea.contrast.cure
    is_lead, trump = not holding.view.trick, holding.view.trump
    is_cheaper = better.suit is worse.suit and worse > better and better in idea.contrast.cards
    spends = card.suit is worse.suit is trump is not better.suit and holding.is_ahead(worse)
    kinds: dict[Kind, object] = {
        "draw-trumps": is_lead and better.suit is trump is not worse.suit and fate == "ruffed",
        "win-cheaply": is_cheaper and holding.is_ahead(better) and not is_lead,
        "keep-trumps": spends and card != worse,
    }
    if card == better:
        is_top = len(holding.higher(card)) <= 2
        return kinds | {"cash": is_lead and is_top, "win-now": holding.is_ahead(card) > is_lead}
    if card == worse:
        takes = holding.takes_trick(card)
        return kinds | {"keep-winner": takes is False, "wait": takes is None}
    is_under = worse.suit is card.suit is not better.suit and worse < card
    is_guard = holding.suit_of(better)[:-1] == (better,)
    is_led = cure == "led" and holding.may_lead_after(better, card)
    return kinds | {
        "guard": is_under and fate in ("beaten", "drawn") and not is_guard,
        "void-to-ruff": _is_last(holding, better) and cure == "ruffing",
        "gain-lead": _may_win(holding, better) > _may_win(holding, worse) and is_led,
        "drive-out": is_lead and better.suit is card.suit and holding.higher(card),
    }


def _can_adjust(holding: Holding, first: Card, kept: Card) -> bool:
    """Whether side cards are counted on, and the kept one could later be made to win or lose."""
    trump, low = holding.view.trump, holding.suit_of(kept)[0]
    if kept.suit is trump or all(card.suit is trump for card in holding.hopes):
        return False
    is_covered = kept.suit is not first.suit and low != kept and holding.is_exit(low)
    is_spare = kept in holding.hopes and not holding.cannot_discard(first)
    return is_covered or (is_spare and bool(edge_of(holding, kept, first)))


def _is_last(holding: Holding, card: Card) -> bool:
    return len(holding.suit_of(card)) == 1 and card.suit is not holding.view.trump


def _may_win(holding: Holding, card: Card) -> bool:
    return holding.is_ahead(card) and (bool(holding.takes_trick(card)) or not holding.is_exit(card))
