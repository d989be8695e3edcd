"""A review in words: the verdict on a round, its decisions, and its play and luck."""

from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple

from .._engine.card_pictures import grid_html
from .._engine.round import Round
from .._text.words import counted, in_columns, in_points
from .advice import is_sure, reason_with
from .estimate.wording.phrases import how_often
from .round_grades import GradedChoice, Review
from .voice import Voice, number, voice_for

_GOOD_CHANCE = 0.5
_MUCH_DOUBT = 1.0
"""With this many points in doubt, a round is not praised, nor its miss put down to luck."""


class RoundSummary(NamedTuple):
    """The first thing that a review says."""

    tone: Literal["plain", "good"]
    headline: str
    text: str


def summary(report: Review) -> RoundSummary:
    """Judge the choices first and the result second."""
    mistakes, seat = report.mistakes, report.seat
    voice = voice_of(report)
    result = bid_and_taken(report.finished, seat, voice.names)
    if mistakes:
        worst = max(mistakes, key=lambda decision: decision.cost)
        cost = f"about {in_points(report.cost)} points"
        when = "" if worst.before.is_bidding else f" in {moment_name(worst).lower()}"
        which = chosen_in_words(worst) + when
        play = f"{which} cost {cost}"
        if len(mistakes) > 1:
            play = f"{number(len(mistakes))} choices cost {cost} in all, and {which} cost the most"
        if report.made:
            headline = "Made, with points put at risk."
        elif -report.luck > report.cost:
            headline = "Missed: partly the play, mostly the cards."
        else:
            headline = "Missed, and better choices were there."
        return RoundSummary("plain", headline, f"{result} {voice.sentences(play)}")
    if not report.made and (passed := list(filter(passes_up_proof, report.decisions))):
        text = f"{result} {moment_name(passed[-1])}: {was_certain(passed[-1])}."
        return RoundSummary("plain", "Missed, and a sure card was there.", text)
    play = f"the coach finds no mistake in {voice.whose(seat)} choices"
    if not report.decisions:
        play = f"{voice.does(seat, 'have')} no choice to review"
    odds = f"a bid like this is made {how_often(report.chance)}"
    if report.doubt >= _MUCH_DOUBT:
        doubt = (
            "no one choice was clearly wrong, but the coach leans another way more than once, "
            f"by about {in_points(report.doubt)} points in all"
        )
        if sum(decision.gap > 0 for decision in report.decisions) == 1:
            doubt = "the coach leans another way once, but is not sure enough to call it wrong"
        headline = f"{'Made' if report.made else 'Missed'}, with no clear mistake."
        return RoundSummary("plain", headline, f"{result} {voice.sentences(doubt)}")
    bid = report.finished.bids[seat]
    if report.score > report.finished.rules.score(bid, bid, report.finished.cards):
        headline, odds = (
            "Missed, and better off.",
            "under this scoring, that pays more than the bid",
        )
    elif not report.made:
        headline = "Bad luck, not bad play."
    elif report.chance < _GOOD_CHANCE:
        headline = "Well played, and the cards were kind."
    else:
        headline = "Well played."
    return RoundSummary("good", headline, f"{result} {voice.sentences(play, odds)}")


def ledger_lines(report: Review) -> list[tuple[str, str]]:
    """Split the score into the hand, the choices and luck. The rounded figures add up."""
    worth, cost = round(report.worth, 1), round(report.cost, 1)
    luck = report.score - worth + cost
    return [
        ("The hand was worth", in_points(worth)),
        ("Choices", in_points(-cost)),
        ("Luck", ("+" if luck >= 0.05 else "") + in_points(luck)),
        ("Scored", in_points(report.score).removesuffix(".0")),
    ]


def review_text(report: Review) -> str:
    """The whole review, for a terminal or for `print`."""
    _, headline, text = summary(report)
    table = in_columns(_rows(report)) if report.decisions else []
    return "\n".join([headline, text, *table, *_remarks(report)])


def review_html(report: Review) -> str:
    """The whole review, for a notebook."""
    _, headline, text = summary(report)
    opening = f'<p style="margin:.4em 0">{escape(text)}</p>'
    return grid_html(headline, _rows(report), *_remarks(report), picture=opening)


def _rows(report: Review) -> list[list[str]]:
    rows = [["When", "Choice", "Grade", "Better", "Cost"]]
    for each in report.decisions:
        better = [str(each.best), in_points(each.cost)] if each.cost else ["", ""]
        rows.append([moment_name(each), str(each.choice), each.grade.title(), *better])
    return rows


def _remarks(report: Review) -> list[str]:
    reasons = (
        f"{moment_name(each)}: {reason_with(each.chosen, report.names)}" for each in report.mistakes
    )
    return [*reasons, " ".join(f"{name}: {points}." for name, points in ledger_lines(report))]


def voice_of(report: Review) -> Voice:
    """How to speak of the seat under review."""
    return voice_for(report.seat, len(report.names), report.names)


def bid_and_taken(now: Round, seat: int, names: Sequence[str]) -> str:
    """Compare a player's tricks with their bid, once the round is over."""
    bid, won = now.bids[seat], now.tricks_won[seat]
    if bid == won:
        return f"{names[seat]} bid {bid} and took exactly {won}."
    gap = f"{counted(abs(won - bid), 'trick')} too {'many' if won > bid else 'few'}"
    return f"{names[seat]} bid {bid} and took {won}: {gap}."


def passes_up_proof(decision: GradedChoice) -> bool:
    """Whether a sure card was there, and another was played."""
    return is_sure(decision.coach) and not is_sure(decision.chosen)


def was_certain(decision: GradedChoice) -> str:
    """Say so."""
    return f"the {decision.coach.choice} would have made the bid certain"


def trick_number(decision: GradedChoice) -> int:
    """The trick's number, from 1."""
    return sum(decision.before.tricks_won) + 1


def moment_name(decision: GradedChoice) -> str:
    """Such as "Bid" or "Trick 2"."""
    return "Bid" if decision.before.is_bidding else f"Trick {trick_number(decision)}"


def chosen_in_words(decision: GradedChoice) -> str:
    """What was chosen, as a sentence has it."""
    return choice_in_words(decision.chosen.choice)


def choice_in_words(choice: object) -> str:
    """A bid or a card, as a sentence has it."""
    return f"the bid of {choice}" if isinstance(choice, int) else f"the {choice}"
