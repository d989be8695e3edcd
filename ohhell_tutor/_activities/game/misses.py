"""Turn a clear mistake in a game into a puzzle to review, with the hands hidden as they were."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..._engine.position import Position, moments_up_to
from ..._progress.profiles import profile_key
from ..._progress.record import Attempt, Record
from ..._puzzles.formats.puzzle_links import to_link
from ..._puzzles.referee import choices_between
from ..._scene.clicks import Click
from .game_state import GameState


def misses(state: GameState, record: Record, click: Click) -> Iterator[Attempt]:
    """Those of the round just finished: a lone person's, or else only the learner's, by name."""
    from ..._puzzles.mining.hidden_puzzle import posed_mistake  # Loads numpy.

    game, key = state.game, profile_key(record.profile)
    named = [place for place in state.people if profile_key(state.players[place].name) == key]
    seats = {
        game.seat(place, game.index) for place in (named if state.people[1:] else state.people)
    }
    for now, then in pairwise(moments_up_to(game.now)):
        (choice,) = choices_between(now, then)
        if now.to_move in seats and _is_a_question(now) and (puzzle := posed_mistake(now, choice)):
            yield Attempt(
                id=record.next_id(click.time, click.seed, puzzle.id),
                time=click.time,
                kind="puzzle",
                subject=puzzle.id,
                mode="game",
                outcome="missed",
                choices=(str(choice) if isinstance(choice, int) else choice.code,),
                deal=to_link(replace(puzzle, title="From one of your games")),
            )


def _is_a_question(now: Position) -> bool:
    return now.cards > 1 and len(now.legal_bids or now.legal_cards) > 1
