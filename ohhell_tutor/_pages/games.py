"""`?page=games`: the learner's standing and past games, each game's report, and its reviews."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from .._activities.assessment import leak_blocks, number_blocks
from .._activities.game.report import report, still_to_grade, totals_after
from .._activities.review import RoundReview
from .._engine.notation import parse_number
from .._progress.practice import day_of, printed_day
from .._progress.rounds import KeptRound, Played, Rounds, review_address, rounds_of
from .._progress.store.store import Store
from .._scene.activity import CLOSE, Next, passed
from .._scene.blocks import GO, Cell, choices, go_button, quiet_note, tile, tile_menus
from .._scene.scene import Click, Scene, Signal
from .._text.words import ORDINALS, counted, in_points

_AT_ONCE = 10
_ALL = "all"
"""The `game` in the address of the list."""
_PLACES = {"table": "friends", "home": "typed in", "challenge": "challenge"}
_GONE = "It belongs to another profile or another browser, or its entry is damaged."


@dataclass(frozen=True, slots=True)
class GamesPage:
    """The list, or one game's report, or over that the review of one of its rounds."""

    store: Store
    game: str = ""
    """Empty until the page is opened."""
    review: RoundReview | None = None
    most: int = _AT_ONCE

    def after(self, click: Click) -> Next[GamesPage]:
        if click.action == Signal.OPEN:
            return self._at(click.value)
        if click.action == "older":
            return replace(self, most=self.most + _AT_ONCE)
        if self.review and click.action == CLOSE:
            return replace(self, review=None)
        return passed(self, "review", click) if self.review else self

    def scene(self) -> Scene:
        scene = self.review.scene() if self.review else self._own_scene()
        address = scene.get("address") or ({"game": self.game} if self.game else {})
        return {**scene, "address": address, "is_spent": self.game != _ALL}

    def _at(self, address: Mapping[str, str]) -> GamesPage:
        if "round" not in address:
            return replace(self, game=address.get("game") or _ALL, review=None)
        kept = rounds_of(self.store.record).by_id.get(address["round"])
        if not (kept and (played := kept.played)):
            return replace(self, game=address["round"], review=None)
        step = parse_number(address.get("step", 0), "a step of the round")
        review = RoundReview.start(played.finished, played.seat, played.names).at(step)
        review = replace(review, address=review_address(kept.entry.id, review.replay.step))
        return replace(self, game=kept.entry.subject, review=review)

    def _own_scene(self) -> Scene:
        kept = rounds_of(self.store.record)
        if self.game in ("", _ALL):
            return self._list(kept)
        scene: Scene = {"title": "A game's report"}
        scene["buttons"] = [go_button("All your games", page="games", game=_ALL)]
        if not (rounds := _in_order(kept.games.get(self.game, ()))):
            scene["status"] = {"tone": "hint", "headline": "That is not here.", "text": _GONE}
            return scene
        head = ["Round", "Bid", "Took", "Points", "Given up"]
        rows = [_round_row(*each) for each in rounds]
        scene["subtitle"] = ", ".join(_when(rounds[-1][0]))
        scene["goal"] = _result(rounds[-1][1], kept.games[self.game])
        scene["blocks"] = [
            *report([each for each, _ in rounds], _way),
            {"kind": "grid", "label": "Your rounds", "head": head, "rows": rows},
            quiet_note("Choose a round to review it."),
        ]
        return scene

    def _list(self, kept: Rounds) -> Scene:
        scene: Scene = {"title": "Your games"}
        if not (games := kept.games):
            ways = [
                tile("Play a game", "Against the bots, or among friends.", page="game"),
                tile("Review a round", "Type one in from your table.", page="board", round="new"),
            ]
            scene["goal"] = "Every round that you finish is kept here, and graded."
            return {**scene, "blocks": tile_menus({"Start here": ways})}
        rows = [_game_row(*each) for each in islice(games.items(), self.most)]
        head = ["Played", "Result", "Given up"]
        blocks = [*number_blocks(kept.standing), *leak_blocks(kept.standing)]
        blocks += still_to_grade(self.store.profile.grader.waiting(self.store.record))
        blocks.append({"kind": "grid", "label": "Past games", "head": head, "rows": rows})
        blocks.append(quiet_note("Points given up are for an average round."))
        if len(games) > self.most:
            blocks += choices("More", {"label": "Show earlier games", "action": "older"})
        return {**scene, "blocks": blocks}


def _in_order(rounds: Sequence[KeptRound]) -> list[tuple[KeptRound, Played]]:
    """A round that was played again is shown as it was last played."""
    latest = {played.number: (each, played) for each in rounds if (played := each.played)}
    return [latest[number] for number in sorted(latest)]


def _way(kept: KeptRound, _: Played, step: int) -> Cell:
    return {"text": "", "action": GO, "value": review_address(kept.entry.id, step)}


def _when(kept: KeptRound) -> tuple[str, ...]:
    day = f"{printed_day(kept.entry.time)} {day_of(kept.entry.time).year}"
    return (day, _PLACES[kept.entry.mode]) if kept.entry.mode in _PLACES else (day,)


def _result(last: Played, rounds: Sequence[KeptRound]) -> str:
    if rounds[-1].entry.mode == "challenge":  # Its deals have no totals, and no race with the bots.
        played = (each for kept in rounds if not kept.is_replay and (each := kept.played))
        scores = [each.finished.scores[each.seat] for each in played]
        return f"{counted(sum(scores), 'point')} from {counted(len(scores), 'deal')}."
    totals, left = totals_after(last), len(last.finished.rounds_to_come)
    own = totals[last.seat]
    place = "joint " * (totals.count(own) > 1) + ORDINALS[sum(each > own for each in totals)]
    rest = f", and {counted(left, 'round')} to play" if left else ""
    return f"{place.capitalize()} of {len(totals)}, with {counted(own, 'point')}{rest}."


def _given_up(rounds: Sequence[KeptRound]) -> Cell:
    losses = [grades.graded.loss() for each in rounds if (grades := each.grades)]
    if len(losses) < len(rounds):
        return {"text": "", "note": "to come"}
    note = "" if all(each.counts for each in rounds) else "helped"
    return {"text": in_points(max(sum(losses) / len(losses), 0)), "note": note}


def _game_row(id: str, rounds: Sequence[KeptRound]) -> list[Cell]:
    (day, *place), last = _when(rounds[-1]), rounds[-1].played
    note = ", ".join([counted(len(rounds), "round"), *place])
    name: Cell = {"text": day, "action": GO, "value": {"page": "games", "game": id}}
    result: Cell = {"text": _result(last, rounds) if last else "Damaged.", "note": note}
    return [name, result, _given_up(rounds)]


def _round_row(kept: KeptRound, played: Played) -> list[Cell]:
    now, seat = played.finished, played.seat
    name = Cell(text=f"Round {played.number}", note=counted(now.cards, "card"))
    facts = (now.bids[seat], now.tricks_won[seat], now.scores[seat])
    cells = [Cell(text=str(each)) for each in facts]
    return [_way(kept, played, 0) | name, *cells, _given_up([kept])]
