"""What lies beside the table in a game. All of it is drawn from what everyone has seen."""

from collections.abc import Sequence

from ..._engine.cards import Suit
from ..._engine.game import GameSoFar
from ..._engine.round import Round, shown_voids, tricks_of, winning_play
from ..._scene.blocks import Block, CardRow, Cell, fold, paragraph, quiet_note
from ..._text.words import counted, does, listed
from ..move_list import finished_tricks
from .players import Player


def score_pad(game: GameSoFar, players: Sequence[Player], own: Sequence[int]) -> list[Block]:
    """Bids and running totals, round by round. A score in an `own` place leads to a review."""
    rows = []
    for index, played in enumerate(game.rounds):
        bids = played.view(0).bids
        trump = f"trump: {played.trump.plural}" if played.trump else "no trump"
        row: list[Cell] = [{"text": counted(played.cards, "card"), "note": trump}]
        for place, total in enumerate(game.totals(index + 1)):
            seat = game.seat(place, index)
            cell: Cell = {"text": "", "note": f"bid {bids[seat]}" if seat < len(bids) else ""}
            if played.is_over:
                won = played.tricks_won[seat]
                cell = {"text": str(total), "note": f"bid {bids[seat]}, took {won}"}
                if won == bids[seat]:
                    cell["mark"] = "good"
                if place in own:
                    cell["action"], cell["value"] = "review", [index, place]
            row.append(cell)
        rows.append(row)
    foot: list[Cell] = [{"text": str(text)} for text in ("Total", *game.totals())]
    head = ["Round", *(player.name for player in players)]
    pad: Block = {"kind": "grid", "label": "Score pad", "head": head, "rows": rows, "foot": foot}
    note = quiet_note("These are running totals. Choose one of yours to review that round.")
    return [pad, note] if game.rounds[0].is_over else [pad]


def round_summary(game: GameSoFar, players: Sequence[Player]) -> Block:
    """How everyone fared in the round just played, with the leader first."""
    now, points, totals = game.now, game.points(game.index), game.totals()
    rows = []
    for place in sorted(range(game.players), key=lambda place: -totals[place]):
        seat = game.seat(place, game.index)
        bid, won = now.bids[seat], now.tricks_won[seat]
        texts = (players[place].name, bid, won, points[place], totals[place])
        row: list[Cell] = [{"text": str(text)} for text in texts]
        if bid == won:
            row[3]["mark"] = "good"
        rows.append(row)
    head = ["Player", "Bid", "Took", "Points", "Total"]
    return {"kind": "grid", "label": "This round", "head": head, "rows": rows}


def memory_aids(now: Round, names: Sequence[str]) -> list[Block]:
    """The last trick and the cards gone, each in a fold."""
    return _last_trick(now, names) + _cards_gone(now, names)


def _last_trick(now: Round, names: Sequence[str]) -> list[Block]:
    """The last finished trick, in the order played."""
    finished = [trick for trick in tricks_of(now) if len(trick) == now.players]
    if not finished:
        return []
    trick = finished[-1]
    winner = winning_play(trick, now.trump)
    told = listed(f"{names[seat]} {card}" for seat, card in trick)
    text = f"{told}. {names[winner.seat]} took it with the {winner.card}."
    return fold("Last trick", paragraph(text))


def tricks_so_far(now: Round, names: Sequence[str]) -> list[Block]:
    """Every finished trick, with a column for each player, and the cards gone by suit."""
    if len(now.plays) < now.players:
        return []
    return [finished_tricks(now, names), *_cards_gone(now, names)]


def _cards_gone(now: Round, names: Sequence[str]) -> list[Block]:
    """The cards played or turned, and the suits that each player has shown out of."""
    gone = sorted([play.card for play in now.plays] + ([now.aside] if now.aside else []))
    rows: list[CardRow] = [
        {
            "label": suit.plural.title(),
            "cards": [{"code": card.code} for card in reversed(gone) if card.suit is suit],
        }
        for suit in Suit
        if any(card.suit is suit for card in gone)
    ]
    voids = [
        f"{does(name, 'hold')} no {listed((suit.plural for suit in Suit if suit in out), 'or')}."
        for name, out in zip(names, shown_voids(now), strict=True)
        if out
    ]
    text = " ".join(voids) or "Nobody has failed to follow suit yet."
    if undealt := len(now.rules.deck) - now.players * now.cards - bool(now.aside):
        text += f" The deck still holds {counted(undealt, 'card')} that nobody has seen."
    shown: list[Block] = [{"kind": "cards", "label": "Cards gone", "rows": rows}] if rows else []
    return fold("Cards gone", *shown, paragraph(text, "Known voids"))
