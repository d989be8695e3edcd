"""Show a study: the marked table, the verdicts in words, and the line so far."""

from collections.abc import Iterable

from ..._coach.explanation import Line
from ..._coach.review import bid_and_taken
from ..._coach.voice import voice_for
from ..._engine.cards import Card, Choice
from ..._engine.position import mover
from ..._puzzles.puzzle import own_title
from ..._puzzles.referee import along
from ..._scene.blocks import Block, Button, Cell, Mark, fold, paragraph, quiet_note, side_roads
from ..._scene.pictures import picture_blocks
from ..._scene.scene import Scene, Status
from ..._scene.table import Seating, arranged
from ..._text.words import counted, does, is_you, listed
from .. import narration
from ..move_list import line_scene
from ..narration import last_choice
from ..replay import Move
from .study import Study

TITLE = "Analysis board"
_MARKS: dict[bool, Mark] = {True: "good", False: "bad"}
_HARSH = (
    "These are proofs: each player is judged with every hand face up and all the others playing "
    "against them. A bid that cannot be forced is often made in a real game."
)
_DEFENCE = (
    "A reason tells of a defence: the others play together, even with cards that lose their own "
    "bids. In best play, each plays for their own."
)


def study_scene(study: Study) -> Scene:
    """Everything but the ways to other screens."""
    now, opening = study.now, study.opening
    badges = {} if opening.target is None else {opening.target: "target"}
    seating = Seating(opening.names, opening.learner, tuple(range(now.players)), badges)
    known = dict(study.proofs.choices)
    if now.plays:
        known[last_choice(now)] = study.worked
    marks = {choice: _MARKS[works] for choice, works in known.items() if works is not None}
    size = f"{now.players} players, {counted(now.cards, 'card')} each"
    title = own_title(opening)
    partly = "" if study.proofs.complete else " Part of this position is too big to prove yet."
    blocks = [_forcible(study)] if not now.is_over else []
    if opening.note:
        blocks.append(paragraph(opening.note, "Note"))
    move = study.move if _has_verdict(study) else None
    lines = [*_partings(study, study.compared or move), *_asides(study)]
    picture = move.marks_on(now) if move else None
    return {
        "title": title or TITLE,
        "subtitle": f"{TITLE}: {size}" if title else size,
        "outcome": "playing",
        "goal": f"{narration.trumps(now)} {_choices(study)}{partly}",
        "table": seating.table(now, live=True, linger=True, marks=marks, picture=picture),
        "line": line_scene(study.line, study.place, opening.names, leads=False),
        "status": _status(study),
        "blocks": [*lines, *_unfinished(study), *blocks],
        "footer": fold("What the marks mean", quiet_note(_HARSH), quiet_note(_DEFENCE)),
    }


def spoken(choices: Iterable[Choice], study: Study, joiner: str = "and") -> str:
    """List bids in order, or cards as they lie in the hand."""
    chosen = set(choices)
    cards = tuple(choice for choice in chosen if isinstance(choice, Card))
    bids = sorted(choice for choice in chosen if isinstance(choice, int))
    return listed(arranged(cards, study.now.trump) or bids, joiner)


def _partings(study: Study, move: Move | None) -> list[Block]:
    if move is None:
        return []
    names, before = study.opening.names, move.before
    voice = voice_for(mover(before), before.players, names)
    chosen = last_choice(study.line[study.line.index(before) + 1]) if study.compared else None
    return picture_blocks(move.verdict.picture, voice, chosen=chosen, action="parting")


def _choices(study: Study) -> str:
    """Say in words what the marks on the table say."""
    now, names = study.now, study.opening.names
    if now.is_over:
        return " ".join(bid_and_taken(now, seat, names) for seat in range(now.players))
    aim = study.aim_at(now)
    good, bad, unknown = map(study.proofs.choices_that, (True, False, None))
    noun, deed = "bid", "can be forced"
    if not now.is_bidding:
        whose = "your" if is_you(names[aim.bidder]) else f"{names[aim.bidder]}'s"
        noun, bid = "card", f"{whose} bid of {now.bids[aim.bidder]}"
        deed = f"keeps {bid} safe" if aim.target is None else f"is sure to break {bid}"
    told = f"{does(names[aim.seat], 'bid' if now.is_bidding else 'play')} next."
    if unknown and not good:
        return f"{told} It is not known yet which {noun}, if any, {deed}."
    if not good:
        return f"{told} No legal {noun} {deed}."
    if len(good) > 1 and not bad and not unknown:
        return f"{told} Every legal {noun} {deed}."
    which = f"{'a bid of' if now.is_bidding else 'the'} {spoken(good, study, 'or')}"
    which = f"only {which}" if bad and not unknown else which
    return f"{told} {which[0].upper()}{which[1:]} {deed}."


def _has_verdict(study: Study) -> bool:
    return study.moved and study.place > 0


def _asides(study: Study) -> list[Block]:
    buttons: list[Button] = [
        {"label": f"Follow {_line_name(study, line)}", "action": "aside", "value": number}
        for number, line in enumerate(study.asides if _has_verdict(study) else ())
    ]
    return side_roads("The reason's lines", buttons)


def _line_name(study: Study, line: Line) -> str:
    name = narration.line_name(line)
    return f"the defence to {name}" if line is study.asides[0] else name


def _status(study: Study) -> Status:
    now, names, verdict = study.now, study.opening.names, study.verdict
    if not _has_verdict(study):
        text = (
            f"Choose a {'bid' if now.is_bidding else 'card'} for whoever is next, and see why it "
            "works or fails. ✓ is proved to work, and ✕ can be defeated."
        )
        return {"tone": "plain", "headline": "You play every hand.", "text": text}
    name, choice = names[mover(study.line[study.place - 1])], last_choice(now)
    deed = narration.last_play(now, names) if now.plays else f"{does(name, 'bid')} {choice}."
    if study.worked is None:
        text = "Whether that works is unknown: the position is too big to prove in the time."
        return {"tone": "plain", "headline": deed, "text": text}
    if verdict:
        text = verdict.told
        end, told = study.line[-1], along(now, verdict.line[1:])[-1]
        if now in study.best and end == study.best[-1] and told.plays != end.plays:
            text += " That is a defence. Best play goes another way."
    else:
        found = "is sure to work" if study.worked else "can be defeated by best play"
        text = f"That {found}. The reason is too big to work out in the time."
    return {"tone": "good" if study.worked else "bad", "headline": deed, "text": text}


def _unfinished(study: Study) -> list[Block]:
    if study.proofs.complete:
        return []
    text = "What is shown is proved. The rest is unknown, which does not mean that it fails."
    if unknown := study.proofs.choices_that(None):
        what = "Bids" if study.now.is_bidding else "Cards"
        text += f" {what} still unknown: {spoken(unknown, study)}."
    again: Button = {"label": "Search further", "action": "deeper"}
    return [
        paragraph(text, "Too big to prove in full"),
        *side_roads("Play on to make it easier, or", [again]),
    ]


def _forcible(study: Study) -> Block:
    now, rows = study.now, []
    for seat, name in enumerate(study.opening.names):
        sure, unknown = study.proofs.totals_that(seat, True), study.proofs.totals_that(seat, None)
        totals: Cell = {"text": listed(sure, "or") or ("none proved yet" if unknown else "none")}
        if unknown:
            totals["note"] = f"unknown: {listed(unknown)}"
        bid: Cell = {"text": "to bid"}
        if seat < len(now.bids):
            made = now.bids[seat]
            standing = "safe" if made in sure else "unknown" if made in unknown else "not safe"
            bid = {"text": str(made), "note": standing}
            if made not in unknown:
                bid["mark"] = _MARKS[made in sure]
        rows.append([Cell(text=name), bid, totals])
    label = "Forcible bids from here"
    return {"kind": "grid", "label": label, "head": ["Player", "Bid", "Can force"], "rows": rows}
