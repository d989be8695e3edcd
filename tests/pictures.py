"""Pictures made by hand, so that what draws them is tested apart from what finds them."""

from dataclasses import dataclass

from ohhell_tutor import Card, Position
from ohhell_tutor._coach.reason import Arrow, Bar, Clause, Parting, Picture, Rival, Share
from ohhell_tutor._coach.voice import Voice
from ohhell_tutor._coach.wording import say
from ohhell_tutor._engine.round import Play


@dataclass(frozen=True)
class Said(Clause):
    words: str


@say.register
def _said(clause: Said, voice: Voice) -> str:
    return clause.words


def count(sure="", doubtful="", loser=""):
    groups = {"sure": sure, "doubtful": doubtful, "loser": loser}
    return {Card(code): name for name, codes in groups.items() for code in codes.split()}


def trick(codes):
    return tuple(Play(seat, Card(code)) for seat, code in enumerate(codes.split()))


VOICE = Voice(("You", "West", "North", "East"), 0)
BARE_QUEEN = Position.from_hands(
    ["5S 3H 7D 4D 7C", "KH QH 5H 3D QC", "KS QS 9S TD 4C", "JS 3S 2H 5D 5C"],
    trump="D",
    bids=[1, 1, 1, 1],
)
OPEN = Picture(
    count(sure="7D", doubtful="4D 7C", loser="5S 3H"),
    (Arrow(Card("7C"), Card("QC")),),
    (Card("QC"),),
    (
        Parting(Card("5S"), False, 1, trick("5S QC 9S 3S"), 2, 4, Card("QC")),
        Parting(Card("7C"), True, 1, trick("7C QC 4C 5C"), 1, 4),
    ),
)
BARS = (Bar(Card("7C"), 0.07, 0.71, 0.22), Bar(Card("7D"), 0.002, 0.31, 0.688))
HIDDEN = Picture(
    OPEN.count,
    bars=BARS,
    split=(
        Share(Said("the 7♣ wins"), 0.38, BARS, count(sure="7C", loser="7D")),
        Share(Said("the 7♣ loses"), 0.62, BARS[::-1], count(sure="7D", loser="7C")),
    ),
)
RIVALS = (
    Rival(1, (0.1, 0.45, 0.35, 0.098, 0.002), {Card("AD"): 0.41, Card("TS"): 0.2}, Said("bid 2")),
    Rival(2, (), {Card("AD"): 0.0}, None),
)
