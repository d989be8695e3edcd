"""Say where a game stands."""

from collections.abc import Sequence

from ..._coach.review import bid_and_taken
from ..._engine.game import GameSoFar
from ..._engine.round import Round, tricks_of, winning_play
from ..._engine.view import View
from ..._scene.scene import Status
from ..._text.words import counted, does, is_you, listed
from .. import narration
from .players import Player

FEW = 4
"""So many people on one device get a sentence each. More are left to the grid of scores."""


def goal(view: View) -> str:
    """What this player is trying to do."""
    if view.is_bidding:
        return f"{narration.trumps(view)} Bid the exact number of tricks that you will take."
    bid, won = view.bids[view.seat], view.tricks_won[view.seat]
    if won > bid:
        aim = f"You bid {bid} and have {won}, so your bid is lost."
    elif bid - won > view.cards - sum(view.tricks_won):
        aim = f"You bid {bid} and have {won}, with too few tricks left to make it."
    elif won == bid:
        aim = f"You bid {bid}: take no {'more ' if bid else ''}tricks."
    else:
        aim = f"You bid {bid}: take exactly {counted(bid - won, 'more trick' if won else 'trick')}."
    return f"{narration.trumps(view)} {aim}"


def prompt(view: View, names: Sequence[str]) -> Status:
    """Ask the player whose turn it is for a bid or a card."""
    name = names[view.seat]
    your = "Your" if is_you(name) else f"{name}, your"
    if view.is_bidding:
        return {"tone": "plain", "headline": f"{your} bid.", "text": _bidding(view)}
    if not view.trick:
        text = f"{_last_winner(view, names)} {narration.to_lead(view)}".strip()
        return {"tone": "plain", "headline": f"{your} lead.", "text": text}
    text = narration.to_follow(view, names)
    return {"tone": "plain", "headline": f"{your} turn.", "text": text}


def waiting(view: View, awaited: Sequence[str], names: Sequence[str]) -> Status:
    """Say whom the table is waiting for, to a player at their own device."""
    if not view.is_bidding:
        text = _last_winner(view, names)
    elif view.rules.bidding == "simultaneous":
        text = "Nobody sees a bid until all are in."
    else:
        text = f"This round has {counted(view.cards, 'trick')}."
    return {"tone": "plain", "headline": f"Waiting for {listed(awaited)}.", "text": text}


def handover(now: Round, name: str, names: Sequence[str]) -> Status:
    """Ask for the device to be passed on."""
    text = f"{_last_winner(now, names)} Everyone else, look away.".strip()
    return {"tone": "plain", "headline": f"Pass the device to {name}.", "text": text}


def round_result(game: GameSoFar, own: Sequence[int], names: Sequence[str]) -> Status:
    """How the people in these places did in the round just played."""
    now, points = game.now, game.points(game.index)
    told, made = [], []
    for place in own:
        seat = game.seat(place, game.index)
        made.append(now.bids[seat] == now.tricks_won[seat])
        score = "scores" if points[place] >= 0 else "loses"
        told.append(bid_and_taken(now, seat, names))
        told.append(f"That {score} {counted(abs(points[place]), 'point')}.")
    text = " ".join(told) if len(own) <= FEW else f"{sum(made)} of you made the bid."
    if len(made) > 1:
        return {"tone": "plain", "headline": "The round is over.", "text": text}
    if made[0]:
        return {"tone": "good", "headline": "Bid made!", "text": text}
    return {"tone": "bad", "headline": "Bid missed.", "text": text}


def game_result(game: GameSoFar, players: Sequence[Player], own: Sequence[int]) -> Status:
    """Name the winner, or those who share the win, and say how the `own` places did."""
    totals, leaders = game.totals(), game.leaders()
    winners = [players[place].name for place in leaders]
    best = counted(max(totals), "point")
    if len(winners) == 1:
        headline = f"{does(winners[0], 'win')} with {best}!"
    else:
        headline = f"{listed(winners)} share the win with {best} each!"
    told = []
    for place in own if len(own) <= FEW else ():
        seats = [(played, game.seat(place, at)) for at, played in enumerate(game.rounds)]
        made = sum(played.bids[seat] == played.tricks_won[seat] for played, seat in seats)
        bids = counted(len(seats), "bid")
        told.append(f"{players[place].name} made {made} of {bids} and scored {totals[place]}.")
    a_person_won = any(place in own for place in leaders)
    text = " ".join(told)
    return {"tone": "good" if a_person_won else "plain", "headline": headline, "text": text}


def _bidding(view: View) -> str:
    tricks = counted(view.cards, "trick")
    if view.rules.bidding == "simultaneous":
        text = f"Nobody sees a bid until all are in. This round has {tricks}."
    elif view.bids:
        text = f"The bids so far add up to {sum(view.bids)}, and this round has {tricks}."
    else:
        text = f"You bid first and lead first. This round has {tricks}."
    if not view.hand:
        return f"Your card is on your forehead: you see every card but your own. {text}"
    return text


def _last_winner(now: Round, names: Sequence[str]) -> str:
    if now.trick or not now.plays:
        return ""
    seat, card = winning_play(tricks_of(now)[-1], now.trump)
    return f"{names[seat]} took the trick with the {card}."
