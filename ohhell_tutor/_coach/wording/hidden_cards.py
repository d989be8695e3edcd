"""Set one choice against another with the hands hidden, as a teacher would: one idea, no odds."""

from ..._engine.cards import Card, Choice, Hand
from ..estimate.hand_facts import Holding
from ..estimate.ideas import Idea, Kind, edge_of, kind_of
from ..estimate.outlook import Fate
from ..estimate.reasons import (
    AsGood,
    Certain,
    Close,
    Cure,
    Fault,
    Focus,
    Goal,
    NoRule,
    Result,
    Tally,
)
from ..proof.card_facts import must_trump
from ..voice import Voice, number, players_do, the, tricks
from . import hidden_bids, say
from .hidden_choices import may_ruff, sure_winners

# Each idea's fault and cure. `b` is the better card, `w` the worse and `x` the one that decides.
# `wrong` and `right` are how that fares after each.
_IDEAS: dict[Kind, tuple[str, str]] = {
    "doubtful-first": (
        "{playing} the {w} puts off the {b}, which may win or lose, until it is too late to adjust",
        "try the {b} first: if it wins, lose the {x}; if it loses, win with the {x}",
    ),
    "throw-spare": (
        "{playing} the {w} {puts} {you} on lead, with the spare {b} still to lose",
        "{play} the {b} first, while it cannot win: the {w} should win later anyway",
    ),
    "throw-loser": (
        "the {w} should win later anyway, and {playing} it now {puts} {you} on lead too soon",
        "{play} the spare {b}: {patience}",
    ),
    "trump-first": (
        "if the {x} wins now, a trump may then bring a trick too many, as it cannot be discarded",
        "lead the {b} first, and then adjust: if trumps win enough, get rid of the {x}",
    ),
    "win-high": (
        "winning with the {w} leaves the {b}, which may well win too",
        "{play} the higher card, the {b}, and keep the {w}, which is easier to lose",
    ),
    "lose-first": (
        "{playing} the {w} {puts} {you} on lead, where the {x} may take a trick too many",
        "{play} the {x} while it cannot win: lose first, and win later",
    ),
    "shed": (
        "{playing} the {w} keeps the {x}, which {wrong}",
        "{play} the {x} while it cannot win{edge}",
    ),
    "risk-it": (
        "{playing} the {w} keeps the {x}, {harder}",
        "{play} the {x} now, while {beaters}{kept}",
    ),
    "adjust": (
        "if the {x} wins now, {others} may then bring a trick too many",
        "lead the {b} first, and then adjust: win with the {x}, or {escape}",
    ),
    "lead-low": (
        "led now, the {x} {takes} an extra trick{unopposed}; later it {right}",
        "lead the {b}{edge}",
    ),
    "stay-out": (
        "{playing} the {x} {takes} this trick, which is {excess}",
        "{play} the {b} instead: later the {x} {right}",
    ),
    "cover": (
        "the {w} is {your} cover: without it the {x} {wrong}",
        "{play} the {b}, and keep the {w} to duck with",
    ),
    "void-to-throw": (
        "after the {w}, the spare {x} {wrong}",
        "{play} the {b}, {your} last {b_suit}: then the {x} can be discarded on {b_suit}s{once}",
    ),
    "stay-off-lead": (
        "winning with the {w} leaves {you} on lead, where the {x} may win too",
        "{play} the {b} to lose this trick: with a rival on lead, the {x} {right}",
    ),
    "keep-exit": (
        "the low {w} is {your} way off lead: without it, the {x} {wrong}",
        "{play} the {b}, and keep the {w} to lose the lead with",
    ),
    "leave-suit": (
        "leading the {w} draws out {suit}s that could beat the {x}, making it hard to lose",
        "leave {suit}s alone: lead the {b}{motive}",
    ),
    "draw-trumps": (
        "leading the {w} leaves {rivals} their trumps, so the {x} {ruffed}",
        "lead the {b} to draw trumps first: even one round makes a ruff less likely",
    ),
    "win-cheaply": (
        "spending the {w} here leaves the {b}, which {wrong}",
        "go for this trick cheaply: {play} the {b}, and save the {w} for another",
    ),
    "keep-trumps": (
        "{playing} the {w} spends a trump that could win later, and then the {x} {wrong}",
        "{play} the {b}{spare}, and keep the trumps",
    ),
    "cash": (
        "leading the {w} puts off the {x}, which later {wrong}",
        "{cash} a high card early: lead the {x} {chance}",
    ),
    "win-now": (
        "{playing} the {w} {passes}, and later the {x} {wrong}",
        "{play} the {x} now, {chance}",
    ),
    "keep-winner": (
        "the {x} cannot win this trick, but kept, it {right}",
        "instead, {play} the {b}{spare}{shown}",
    ),
    "wait": ("played now, the {x} {exposed}", "{play} the {b}{spare}, and {waiting}"),
    "guard": (
        "the {w} guards the {x}: without it, the {x} {wrong}",
        "{play} the {b}, and keep the {w} to play under a higher {suit}",
    ),
    "void-to-ruff": (
        "{playing} the {w} keeps the {b}, so the {x} cannot yet ruff {b_suit}s",
        "{play} the {b}, {your} last {b_suit}: then the {x} can ruff when {b_suit}s are led",
    ),
    "gain-lead": (
        "{playing} the {w} gives up the lead, and then the {x} {wrong}",
        "{play} the {b} to win this trick, and then lead the {x}",
    ),
    "drive-out": (
        "leading the {w} leaves {above} out, to beat the {x}",
        "offer the {b} first: if it draws a higher {suit}, the {x} moves up{entry}",
    ),
}
# How a card fares that is meant to win, and one that is meant to lose.
_FARES: dict[Fate, tuple[str, str]] = {
    "led": ("may win when it is led", "{may} take an extra trick when it has to be led"),
    "followed": ("may win when {suit}s are led", "{may} be forced to win when {suit}s are led"),
    "ruffing": ("may win by ruffing", "may be forced to ruff {forced}"),
    "beaten": ("may lose to a higher {suit}", "can go under a higher {suit}"),
    "drawn": ("may fall under a higher trump", "can go under a higher trump"),
    "ruffed": ("may be ruffed", "may be ruffed"),
    "thrown": ("may be stranded if nobody leads {suit}s", "can be discarded{once}"),
}


@say.register
def _goal(clause: Goal, voice: Voice) -> str:
    holding, better, _, contrast = idea = clause.idea
    if isinstance(better, int):
        return hidden_bids.bids_told(idea)
    view, need, count, wants = holding.view, holding.need, holding.count, _wants(holding, voice)
    if need == len(view.hand):
        return f"{voice.does(view.seat, 'need')} every trick that is left"
    if need and need == [*count.values()].count("sure"):
        return f"{wants}, and {sure_winners(holding)}"
    if not contrast.cards or contrast.split or kind_of(idea) == "adjust":
        return wants
    card, won, is_shed = idea.card, view.tricks_won, contrast.miss == "over" and not contrast.keeps
    if is_shed and not view.trick and all(view.bids[s] == won[s] for s in holding.behind):
        unless = ", unless they must trump" * (must_trump(view) and card.suit is not view.trump)
        return f"{wants}; {voice.others_do(view.seat, 'want')} none, and will duck{unless}"
    held = sum(each.suit is view.trump for each in view.hand)
    if contrast.miss == "over" and 0 < need < held:
        return f"{wants}, and {voice.verb(view.seat, 'hold')} {number(held)} trumps"
    hopes = [each for each in holding.likeliest if each != card or not is_shed][:need]
    # A count that includes a card to be lost, or leaves out the one to be won, would mislead.
    is_offered = bool(holding.threats(better)) and (is_shed or not (view.trick or card == better))
    lost = holding.equals(card) * is_shed + holding.equals(better) * is_offered
    lost += (better,) * (not holding.is_ahead(better))
    lost += tuple(c for c in hopes if c.suit is not view.trump and holding.higher(c)[1:])
    if {*hopes}.isdisjoint(lost) and (is_shed or card in hopes) and 0 < len(hopes) == need <= 3:
        return f"{wants}: count on {the(hopes)}"
    return wants


@say.register
def _fault(clause: Fault, voice: Voice) -> str:
    if isinstance(clause.idea.better, int):
        return hidden_bids.fault_told(clause.idea, voice)
    return _filled(clause.idea, 0, voice)


@say.register
def _cure(clause: Cure, voice: Voice) -> str:
    if isinstance(clause.idea.better, int):
        return hidden_bids.cure_told(clause.idea, voice)
    return _filled(clause.idea, 1, voice)


@say.register
def _no_rule(clause: NoRule, voice: Voice) -> str:
    better, worse = _named(clause.idea.better), _named(clause.idea.worse)
    return f"there is no simple rule here, but {better} works more often than {worse}"


@say.register
def _certain(clause: Certain, voice: Voice) -> str:
    return f"the {clause.idea.better} makes the bid certain"


@say.register
def _close(clause: Close, voice: Voice) -> str:
    return "it is a close call"


@say.register
def _as_good(clause: AsGood, voice: Voice) -> str:
    return f"{_named(clause.choice)} does about as well as {_named(clause.best)}"


@say.register
def _tally(clause: Tally, voice: Voice) -> str:
    holding, count = clause.idea.holding, clause.idea.holding.count
    doubtful = [card for card in holding.likeliest if count[card] == "doubtful"]
    parts = [sure_winners(holding)] if "sure" in count.values() else []
    parts += [f"{the(doubtful)} may win or lose"] if doubtful else []
    wants = [] if holding.view.is_bidding else [_wants(holding, voice)]
    return "; ".join([*wants, *(parts or ["no card here is high"])])


@say.register
def _focus(clause: Focus, voice: Voice) -> str:
    contrast = clause.idea.contrast
    if not contrast.cards:
        return "ask of each card whether it is easier to win with or to lose"
    risk = f"the risk is too {'many' if contrast.miss == 'over' else 'few'} tricks"
    return f"{risk}: think about what becomes of {the(sorted(contrast.cards, reverse=True))}"


@say.register
def _result(clause: Result, voice: Voice) -> str:
    return f"the {clause.card} {'wins' if clause.wins else 'loses'} if it is played now"


def _wants(holding: Holding, voice: Voice) -> str:
    more = "more" * bool(holding.view.tricks_won[holding.view.seat])
    return f"{voice.does(holding.view.seat, 'want')} {tricks(max(holding.need, 0), more)}"


def _named(choice: Choice) -> str:
    return f"the {choice}" if isinstance(choice, Card) else f"a bid of {choice}"


def _filled(idea: Idea, part: int, voice: Voice) -> str:
    """An idea's fault or its cure, for these cards."""
    holding, better, worse, contrast = idea
    kind, view, card, me = kind_of(idea), holding.view, idea.card, holding.view.seat
    assert kind
    assert isinstance(better, Card)
    assert isinstance(worse, Card)
    is_over, suit = contrast.miss == "over", _suit(idea, card)
    wrong = ("is likelier to lose", "may win later") if not contrast.fate else _FARES[contrast.fate]
    right = _FARES[contrast.cure] if contrast.cure else ("has a better chance", "is easier to lose")
    is_low = holding.count[card] == "loser"
    sure = holding.sure_tricks(own for own in view.hand if own != worse)[0]
    may, often = ("may still", "can still take") if is_low else ("may", "too often takes")
    others = [own for own in holding.likeliest if own != card][: holding.need]
    low = min((own for own in holding.suit_of(card) if own != better), default=card)
    out = holding.discarders(card) * (edge_of(holding, card, better) != "shown-out")
    is_entry = worse.suit is not card.suit and not holding.higher(worse)
    fares = {
        "suit": suit,
        "may": may,
        "once": _once(holding, better, voice),
        "forced": "by the must-trump rule" if must_trump(view) else "at the end",
    }
    return _IDEAS[kind][part].format(
        **fares,
        rivals=voice.others(me),
        b=better,
        w=worse,
        x=card,
        you=voice.who(me),
        your=voice.whose(me),
        escape=f"duck with the {low}" if low < card and holding.is_exit(low) else "discard it",
        unopposed=f", as {players_do(voice, out, 'have')} no {suit}s" if out else "",
        others=the(others) if 0 < len(others) <= 3 else "the other cards",
        cash="try" if holding.higher(card) else "cash",
        entry=f". Keep the {worse} to regain the lead" * is_entry,
        motive=_motive(idea, better),
        b_suit=_suit(idea, better),
        wrong=wrong[is_over].format(**fares),
        right=right[is_over].format(**fares),
        play=_deed(idea, better)[0],
        playing=_deed(idea, worse)[1],
        takes="takes" if holding.takes_trick(card) else often,
        puts="puts" if holding.takes_trick(worse) else "may put",
        patience=_patience(idea),
        excess="likely to be " * (holding.need > sure) + "one too many",
        passes="risks losing this trick" if holding.is_ahead(worse) else "gives up this trick",
        spare="" if better in holding.hopes else f", which {voice.who(me)} can spare",
        edge=_edge(idea, card, worse if card == better else better, voice),
        shown=_shown_out(holding, better, voice),
        kept=_kept(idea, worse, voice),
        harder=_harder(idea),
        waiting=_waiting(idea, voice),
        beaters=_beaters(idea, voice),
        above=_above(idea, holding.higher(card)[::-1]),
        exposed=_exposed(idea, voice),
        ruffed=_ruffed(holding.ruffers(card, is_now=False), voice),
        chance=_chance(idea, voice),
    )


def _once(holding: Holding, played: Card, voice: Voice) -> str:
    """When a discard will be allowed, to end a sentence."""
    gone = f", once {voice.whose(holding.view.seat)} trumps have gone"
    return gone * holding.cannot_discard(played)


def _edge(idea: Idea, risky: Card, safe: Card, voice: Voice) -> str:
    """Why one card is harder to lose than another, to end a sentence."""
    holding, is_lead = idea.holding, not idea.holding.view.trick
    if not is_lead and (holding.is_ahead(safe) or safe in holding.hopes):
        return f", and save the {safe} for later" * (safe in holding.hopes)
    match edge_of(holding, risky, safe):
        case "higher" if is_lead:
            return ", which more cards can beat"
        case "higher":
            return ": shed high, and keep the low card to lose with"
        case "fewer-above" | "slight":
            few, many = (len(holding.higher(card)) for card in (risky, safe))
            higher = f"{number(few)} higher {_suit(idea, risky)}{'s' * (few != 1)}"
            return f": the {risky} faces {higher}, against {number(many)} for the {safe}"
        case "played-out":
            rivals = voice.others(holding.view.seat, "rivals")
            return f": {risky.suit.plural} are running out, so {rivals} may not beat the {risky}"
        case "ruffed":
            out = players_do(voice, holding.ruffers(safe, is_now=False), "have")
            return f": {out} no {safe.suit.plural}, so the {safe} may be ruffed"
        case "covered":
            return f": it is bare, while the {holding.suit_of(safe)[0]} guards {safe.suit.plural}"
        case "can-wait":
            low, bare = holding.suit_of(risky)[0], len(holding.suit_of(safe)) == 1
            return f"{', which is bare' * bare}: the {risky} can wait, with the {low} to duck with"
        case "shown-out":
            out = players_do(voice, holding.discarders(risky), "have")
            lack = "no trumps" if must_trump(holding.view) else "no wish to ruff"
            return f": {out} no {risky.suit.plural} to beat the {risky} with, and {lack}"
        case "trump" if safe.suit is holding.view.trump:
            return ": a trump cannot be discarded, so offer it to higher ones now"
    return ", which is easier to lose than a trump" if is_lead else ": a trump is hard to lose"


def _motive(idea: Idea, lead: Card) -> str:
    """What a lead does that is made in place of a harmful one, to end a sentence."""
    holding, hopes = idea.holding, idea.holding.hopes
    if lead in hopes or (idea.card in hopes and holding.count[lead] != "loser"):
        return f" first, and if it wins, lose the {idea.card}"
    if lead.suit is holding.view.trump:
        return ", as a trump is best lost early"
    return " to give the lead away" if holding.higher(lead)[1:] else " first, to see if it wins"


def _shown_out(holding: Holding, card: Card, voice: Voice) -> str:
    """Who will never lead or follow a card's suit, to end a sentence."""
    rivals = (seat for seat in range(holding.view.players) if seat != holding.view.seat)
    out = [seat for seat in rivals if card.suit in holding.voids[seat]]
    is_told = bool(out) and card.suit is not holding.view.trump and not holding.is_ahead(card)
    return f", as {players_do(voice, out, 'have')} no {card.suit.plural} to lead" * is_told


def _kept(idea: Idea, card: Card, voice: Voice) -> str:
    """Why the worse card need not be played yet, to end a sentence."""
    if card in idea.holding.hopes:
        return f"; the {card} can win later"
    if idea.card.suit is idea.holding.view.trump is not card.suit:
        return f"; the {card} may be discarded later{_once(idea.holding, idea.card, voice)}"
    return f"; the {card} is easier to lose later" * idea.holding.is_exit(card)


def _harder(idea: Idea) -> str:
    """Why a card gets harder to lose."""
    if idea.card.suit is idea.holding.view.trump:
        return "and trumps get harder to lose as higher ones go"
    subject = "and even a low card" if idea.holding.is_exit(idea.card) else "which"
    return f"{subject} gets harder to lose as {idea.card.suit.plural} run out"


def _patience(idea: Idea) -> str:
    """What is gained by staying off lead while tricks are wanted."""
    card, holding, trump = idea.other_hope, idea.holding, idea.holding.view.trump
    late = "late" + f", once more {card.suit.plural} have gone" * bool(holding.higher(card))
    return f"the {card} does better {'when a rival leads' if card.suit is trump else late}"


def _waiting(idea: Idea, voice: Voice) -> str:
    """What a hoped-for winner is kept for."""
    card, view = idea.card, idea.holding.view
    is_trump_lead = isinstance(idea.better, Card) and idea.better.suit is view.trump
    if is_trump_lead and not view.trick and card.suit is not view.trump:
        rivals = voice.others(view.seat, "rivals")
        return f"keep the {card}: {rivals} must spend trumps, or may discard {card.suit.plural}"
    if idea.better in idea.holding.suit_of(card) and idea.holding.is_ahead(idea.better):
        return f"let it draw out the cards that would beat the {card}"
    if idea.contrast.cure == "ruffing":
        return f"keep the {card} to ruff later"
    if idea.contrast.cure == "followed":
        lead = f"let {voice.others(view.seat)} lead {_suit(idea, card)}s"
        return f"{lead}: the {card} does better playing late"
    if idea.contrast.fate != "ruffed" and len(higher := idea.holding.higher(card)) == 1:
        return f"keep the {card} in the hope that {the(higher)} goes first"
    beaters = "trumps" if idea.contrast.fate == "ruffed" else f"high {_suit(idea, card)}s"
    return f"keep the {card} until more {beaters} have been played"


def _beaters(idea: Idea, voice: Voice) -> str:
    """Who may take a card that is played in the hope of losing it."""
    holding, view, card = idea.holding, idea.holding.view, idea.card
    if idea.ruffers:
        return (
            f"{players_do(voice, idea.ruffers, 'have')} shown out of the suit and {may_ruff(view)}"
        )
    keen = [seat for seat in holding.behind if view.bids[seat] > view.tricks_won[seat]]
    beat = "ruff it" if idea.contrast.cure == "ruffed" or not holding.higher(card) else "beat it"
    if beat == "ruff it" and must_trump(view) and card.suit is not view.trump:
        return "a rival who is out of the suit must trump it if able"
    if keen:
        who = voice.does(keen[0], "want") if len(keen) == 1 else "rivals want"
        return f"{who} tricks and may {beat}"
    return f"a rival may have to {beat}"


def _exposed(idea: Idea, voice: Voice) -> str:
    """What stands against a hoped-for winner in this trick."""
    holding, card = idea.holding, idea.card
    higher = tuple(other for other in holding.threats(card) if other.suit is card.suit)
    if idea.contrast.fate == "ruffed" or not higher:
        return _ruffed(idea.ruffers, voice)
    if _deed(idea, card)[0] == "ruff with":
        return f"may be over-ruffed, as {players_do(voice, holding.behind, 'play')} after it"
    void = holding.ruffers(card, is_now=True)
    ruff = f", and {players_do(voice, void, 'have')} shown out and {may_ruff(holding.view)}"
    return f"may run into {_above(idea, higher)}{ruff * bool(void)}"


def _above(idea: Idea, cards: Hand) -> str:
    return the(cards, "or") if 0 < len(cards) < 3 else f"higher {_suit(idea, idea.card)}s"


def _ruffed(void: list[int], voice: Voice) -> str:
    return "may be ruffed" + f", as {players_do(voice, void, 'have')} shown out" * bool(void)


def _chance(idea: Idea, voice: Voice) -> str:
    """Why a card's chance is good now."""
    holding, view, card = idea.holding, idea.holding.view, idea.card
    if holding.takes_trick(card):
        return "when it is sure to win"
    if view.trick and not holding.behind[1:]:
        return f"when only {players_do(voice, holding.behind, 'play')} after it"
    must_follow = idea.contrast.fate == "ruffed" or _deed(idea, card)[0] == "ruff with"
    if must_follow and not holding.ruffers(card, is_now=True):
        return f"while {voice.others_do(view.seat, 'are')} likeliest to follow suit"
    if not view.trick:
        return f"while {voice.does(view.seat, 'have')} the lead"
    feared = holding.ruffers(card, is_now=True) or holding.behind
    if all(view.bids[seat] == view.tricks_won[seat] for seat in feared):
        return f"while {players_do(voice, feared, 'want')} no more tricks"
    return "while it can win"


def _deed(idea: Idea, card: Card) -> tuple[str, str]:
    """What playing this card is called."""
    view, is_ahead = idea.holding.view, idea.holding.is_ahead(card)
    if not view.trick:
        return "lead", "leading"
    if card.suit is view.trick[0].suit:
        return ("play", "playing") if is_ahead else ("duck with", "ducking with")
    if card.suit is view.trump:
        ruff = "ruff" if is_ahead else "under-ruff"
        return f"{ruff} with", f"{ruff}ing with"
    return "throw", "throwing"


def _suit(idea: Idea, card: Card) -> str:
    return "trump" if card.suit is idea.holding.view.trump else card.suit.singular
