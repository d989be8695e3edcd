"""The right card and its purpose, with the hands open. Each says only what its test proves."""

from ..._engine.cards import beats
from ..._engine.position import mover
from ..._engine.round import winning_play
from ..._text.words import listed
from ..proof.card_facts import (
    beaters,
    bound_to_ruff,
    deed_of,
    drawn_by,
    goes_ahead,
    possible_winners,
    rivals_of,
    sure_trumps,
    table,
    with_equals,
)
from ..proof.fates import Loss, Win
from ..proof.reasons import Purpose
from ..proof.themes import breaking, following, leading
from ..proof.themes.options import Test
from ..proof.threats import Dilemma, Threat
from ..voice import Voice
from . import say
from .cases import deed_told, must_beat

_SHED = "{shed}"
_TAKE = "{deed} now, {chance}"
_LET_GO = "{deed} and let this trick go{later}"
_SAVE = "{deed}, and save the {wrong} to {win}"
_SET_UP = "lead the {right} to {attack}, and set up the {partner} as a winner"

_ADVICE: dict[Test, str] = {
    following.ruff_a_wanted_trick: _TAKE,
    following.ruff_before_it_is_forced: "use up the {right} on this trick, while one is wanted",
    following.discard_a_winner: _SHED,
    following.keep_the_exit_card: "{deed}, and keep the {wrong} to get off lead after winning",
    following.shed_instead_of_ruffing: "{shed}{anyway}",
    following.refuse_an_early_ruff: _LET_GO,
    following.save_the_trump: _SAVE,
    following.duck_an_early_trick: _LET_GO,
    following.duck_to_save_a_winner: _SAVE,
    following.make_a_void: "throw the {right}, {your} last {suit}, to be free to {use}",
    following.win_cheaply: (
        "win with the {right}, which is high enough now, and keep the {wrong} for later"
    ),
    following.win_high: "win with the {right}, and keep the {wrong}, which is easier to lose",
    following.under_ruff: "drop the {right} under {ahead}: this is the chance to lose a trump",
    following.shed_under: (
        "drop the {right} now, under {ahead}, and keep the {wrong}, which is easier to lose"
    ),
    following.take_it_now: _TAKE,
    following.shed_the_danger: _SHED,
    following.keep_a_guard: "{deed}, and keep the {wrong} to play under their high {wrong_suit}",
    following.keep_a_winner: _SAVE,
    following.keep_a_low_card: "{deed}, and keep the {wrong} to {lose}",
    following.lose_this_trick: "{deed}, since {loses}{lost}",
    leading.cash_then_get_out: (
        "cash the {right} first, while {you} still {have} the {wrong} to get off lead with"
    ),
    leading.lose_a_trump: _SHED,
    leading.lose_first_win_last: "{shed}{anyway}",
    leading.draw_trumps: "lead the {right} first, to draw {trumps}",
    leading.throw_in: "lead the {right}, which {taker} must win{harmless}",
    leading.from_the_top: "cash the {right} first{draws}, to clear the way for the {wrong}",
    leading.cash_before_the_throw_in: (
        "cash the {right} now, while {you} can still get off lead {way_out}"
    ),
    leading.cash_while_you_can: (
        "cash the {right} now, while {you} {have} the lead and nobody can beat it"
    ),
    leading.establish_a_suit: _SET_UP,
    leading.promote_a_trump: _SET_UP,
    leading.force_a_ruff: (
        "lead the {right}: either it wins, or {ruffers} must spend a trump on it, which builds up "
        "{your} {top_trump}"
    ),
    leading.make_them_trump: (
        "lead the {right}, which {bound} must trump: that builds up {your} {top_trump}"
    ),
    leading.settle_it_first: (
        "lead the {right} first, so that {choosers} must choose whether to beat it while {you} can "
        "still adjust"
    ),
    leading.lead_the_danger: _SHED,
    breaking.force_a_trick: "{deed}, which leaves {rival} no way to lose this trick",
    breaking.steal_a_trick: "{deed}, to deny {rival} this trick",
    breaking.pull_their_trump: "lead the {right}, to pull a trump from {rival} before it can win",
    breaking.strip_an_exit: (
        "lead the {right} first, to draw {exit}, which {rival} could later lose a trick with"
    ),
    breaking.feed_a_trick: "{deed}, to make {rival} take this trick",
    breaking.knock_out_a_winner: "lead the {right}, to force out {winner} while it can be beaten",
    breaking.unblock: "{deed} now, so that it cannot win a later trick",
    breaking.keep_a_stopper: "{deed}, and save the {wrong} to win a trick that {rival} needs",
    breaking.keep_an_underlead: "{deed}, and save the {wrong} to let {rival} win",
}


@say.register
def _purpose(purpose: Purpose, voice: Voice) -> str:
    position, idea, rival = purpose.position, purpose.idea, purpose.bidder
    seat, right, wrong = mover(position), idea.right, idea.wrong
    hand, takers = position.hands[seat], possible_winners(position, right)
    partner = purpose.cure.card if purpose.cure else wrong
    must, may = beaters(position, right)
    falling = drawn_by(position, right, partner)
    drawn = listed(map(voice.owned, falling))
    higher = [card for card in rivals_of(position, seat, right) if beats(card, partner, right.suit)]
    named = listed(higher) if len(higher) < 4 else f"higher {right.suit.plural}"
    is_drawing = drawn and partner == wrong and not position.trick
    bare = {play.card for play in falling}
    theirs = [card for card in position.hands[rival] if card.suit is right.suit]
    is_beaten = must and goes_ahead(position, right)
    loses = f"{must_beat(position, right, voice, must[0])} it" if is_beaten else ""
    ahead = voice.owned(winning_play(table(position), position.trump)) if position.trick else ""
    shed = f"{deed_told(position, right)} now, while {loses or 'it cannot win'}"
    if deed_of(position, right) == "duck":
        shed = f"drop the {right} now, under {ahead}"
    chance = "while nobody can beat it" if takers == {seat} else _chance(purpose, voice)
    if takers == {seat} and isinstance(purpose.cure, Win) and purpose.cure.card == wrong:
        chance = f"and keep the {wrong} for another trick"
    link = purpose.trouble.link if isinstance(purpose.trouble, Threat) else ""
    uses = {"duck": f"play when {wrong.suit.plural} are led", "exit": "get off lead later"}
    advice = _ADVICE[idea.test].format(
        deed=deed_told(position, right),
        right=right,
        wrong=wrong,
        suit=right.suit.singular,
        wrong_suit=wrong.suit.singular,
        partner=partner,
        you=voice.who(seat),
        your=voice.whose(seat),
        have=voice.verb(seat, "have"),
        rival=voice.who(rival),
        winner=f"{voice.whose(rival)} {theirs[0] if len(theirs) == 1 else right.suit.singular}",
        ahead=ahead,
        shed=shed,
        way_out=_way_out(purpose),
        anyway=_anyway(purpose),
        chance=chance,
        lose=uses.get(link, "lose a later trick"),
        later=_later(purpose),
        use=_use_of_void(purpose),
        lost=_later(purpose) if isinstance(purpose.cure, Loss) and partner == wrong else "",
        win=f"win once this draws {drawn}" if is_drawing else _later_win(purpose),
        harmless=_harmless(purpose, voice),
        exit=f"the {theirs[0]}" if len(theirs) == 1 else f"a {right.suit.singular}",
        loses=loses or "it cannot win",
        taker=voice.who(min(takers)),
        choosers=voice.who(may[0]) if len(may) == 1 else "the others",
        ruffers=listed(map(voice.who, may), "or"),
        bound=listed(map(voice.who, bound_to_ruff(position, right))),
        top_trump=max((card for card in hand if card.suit is position.trump), default=right),
        draws=f", dropping {drawn}" if drawn else "",
        trumps=drawn if len(falling) == len(rivals_of(position, seat, right)) else "trumps",
        attack=f"draw the bare {named}" if set(higher) <= bare else f"attack the {named}",
    )
    return f"instead, {advice}" if purpose.is_remedy else advice


def _chance(purpose: Purpose, voice: Voice) -> str:
    """Why to try for a trick that a later player can take away."""
    if not (cure := purpose.cure) or cure.tricks[0].won or isinstance(purpose.trouble, Dilemma):
        return "while there is the chance"
    lost = {trick.card for trick in purpose.trouble.fate.tricks if not trick.won}
    gains = (f": the {t.card} then wins instead" for t in cure.tricks if t.won and t.card in lost)
    return f"even if {voice.owned(cure.tricks[0].winner)} beats it{next(gains, '')}"


def _way_out(purpose: Purpose) -> str:
    later = purpose.cure.tricks[1:] if purpose.cure else ()
    first = next((trick for trick in later if not trick.won), None)
    return f"with the {first.card}" if first and first.led else "afterwards"


def _anyway(purpose: Purpose) -> str:
    wrong, sure = purpose.idea.wrong, sure_trumps(purpose.position, purpose.bidder)
    return f": the {wrong} will win later anyway" if wrong in sure else ""


def _later(purpose: Purpose) -> str:
    """What is gained by letting a trick go."""
    if anyway := _anyway(purpose):
        return anyway
    if not isinstance(cure := purpose.cure, Loss) or not isinstance(purpose.trouble, Threat):
        return ""
    if cure.at and cure.way == "thrown":
        return f", for a chance to throw the {cure.card} on a {cure.trick.lead.card.suit.singular}"
    return f": the {cure.card} {'can be lost later' if cure.at else 'is then out of the way'}"


def _later_win(purpose: Purpose) -> str:
    cure, saved = purpose.cure, with_equals(purpose.position, purpose.bidder, purpose.idea.wrong)
    if cure and cure.card not in saved:
        return f"win later, which leaves the {cure.card} time to score too"
    if isinstance(cure, Win) and cure.way == "ruffing":
        return f"ruff a {cure.trick.lead.card.suit.singular} later"
    if isinstance(cure, Win) and 0 < len(cure.gone) < 3 and cure.ducker is None:
        return f"win once the {listed(cure.gone)} {'have' if cure.gone[1:] else 'has'} gone"
    return "win a later trick"


def _use_of_void(purpose: Purpose) -> str:
    cure, led = purpose.cure, f"when {purpose.idea.right.suit.plural} are led"
    if isinstance(cure, Loss):
        return f"drop the {cure.card} {led}"
    return f"ruff {led}"


def _harmless(purpose: Purpose, voice: Voice) -> str:
    """Why the player who is thrown in cannot do what the other would."""
    position, trouble = purpose.position, purpose.trouble
    takers = possible_winners(position, purpose.idea.right)
    if isinstance(trouble, Threat) and trouble.fate.at:
        suit, hand = trouble.fate.tricks[1].lead.card.suit, position.hands[min(takers)]
        if all(card.suit is not suit for card in hand):
            return f": {voice.does(min(takers), 'have')} no {suit.singular} to lead"
    others = sorted(possible_winners(position, purpose.idea.wrong) - takers)
    return f", and so keep {listed(map(voice.who, others))} off lead"
