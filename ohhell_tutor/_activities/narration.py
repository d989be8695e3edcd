"""Say what is happening at the table."""

from collections.abc import Sequence

from .._coach.explanation import Line
from .._engine.cards import Card, Choice
from .._engine.position import Position, mover
from .._engine.round import Round, binding_duty, tricks_of, trumps_locked, winning_play
from .._engine.view import View
from .._text.words import does
from .game.rules_summary import play_in_words


def trumps(now: Round) -> str:
    if shown := now.dealers_card:
        return f"{shown.suit.plural.title()} are trump: the dealer has shown the {shown}."
    return f"{now.trump.plural.title()} are trump." if now.trump else "There is no trump."


def house_rules(now: Round) -> str:
    """The rules of play that set this round apart from the classic game."""
    told = [*play_in_words(now.rules, bool(now.trump), trumps_locked(now))]
    if now.trump and now.rules.trump_lead == "broken" and not trumps_locked(now):
        told.append("Trumps are broken, so they may be led.")
    return " ".join(told)


def terms(now: Round) -> str:
    """The trump and the house rules, for one who did not set up the round."""
    return f"{trumps(now)} {house_rules(now)}".strip()


def to_lead(now: Position | View, verb: str = "Lead") -> str:
    """Tell the player on lead what they may choose from."""
    if now.legal_cards != (hand := now.hands[mover(now)]):
        return f"{binding_duty(now, hand).reason()}."
    return f"{verb} any card."


def to_follow(now: Position | View, names: Sequence[str]) -> str:
    """Tell the player to move what was led, and what that lets them play."""
    led, leader = now.trick[0], names[now.plays[-len(now.trick)].seat]
    if now.legal_cards[0].suit is led.suit:
        return f"{leader} led the {led}, so you must play a {led.suit.singular}."
    if now.legal_cards != (hand := now.hands[mover(now)]):
        return f"{leader} led the {led}. {binding_duty(now, hand).reason()}."
    return f"{leader} led the {led}. You have no {led.suit.plural}, so you may play any card."


def last_play(now: Round, names: Sequence[str]) -> str:
    """Tell the card just played, and who takes the trick if it is complete."""
    trick = tricks_of(now)[-1]
    seat, card = trick[-1]
    if len(trick) == 1:
        return f"{does(names[seat], 'lead')} the {card}."
    if card.suit is trick[0].card.suit:
        told = f"{does(names[seat], 'play')} the {card}"
    elif card.suit is now.trump:
        told = f"{does(names[seat], 'ruff')} with the {card}"
    else:
        told = f"{does(names[seat], 'discard')} the {card}"
    if len(trick) < now.players:
        return f"{told}."
    winner = winning_play(trick, now.trump)
    if winner.seat == seat:
        return f"{told} and {does(names[seat], 'take').split()[-1]} the trick."
    return f"{told}. {does(names[winner.seat], 'take')} the trick with the {winner.card}."


def last_choice(moment: Position) -> Choice:
    """The bid or card that led to this moment."""
    return moment.plays[-1].card if moment.plays else moment.bids[-1]


def choice_name(choice: Choice) -> str:
    """Name a bid or a card within a sentence."""
    return f"the {choice}" if isinstance(choice, Card) else f"a bid of {choice}"


def line_name(line: Line) -> str:
    """Name one of a reason's lines, by the choices that set it apart."""
    name = choice_name(line.choices[0])
    return f"{name}, then the {line.branch}" if line.branch else name
