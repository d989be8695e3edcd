"""`ohhell-tutor review`."""

import io

import pytest

import ohhell_tutor as oh

ROUND = "Ben: 5H 4D 8C\nturned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC\n"


def test_every_seat_is_reviewed_with_ones_own_first(run, typed):
    ran = run("review", typed(ROUND))
    heads = [line.partition(":")[0] for line in ran.out.splitlines() if line[:1].isalpha()]
    assert (ran.status, heads) == (0, ["Ben", "Ana", "Cleo"])
    assert ran.out.startswith(
        "Ben: Ben's seat is taken to be the second of 3 to bid, with a bid of 1"
    )


@pytest.mark.parametrize("seat", ["ana", "first"])
def test_one_seat_gets_the_notebooks_review(run, monkeypatch, seat):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ROUND.encode())))
    review = oh.review(oh.read_deals(ROUND)[0], 0, names=["Ana", "Ben", "Cleo"])
    assert run("review", "-", "--seat", seat).out.split() == f"Ana: {review}".split()


def test_what_cannot_be_reviewed_says_why(run, typed):
    assert "3 cards still to play" in run("review", typed("AS\nKS\nQS\ntrump: none")).complaint
    assert "--seat: 'Zoë'" in run("review", typed(ROUND), "--seat", "Zoë").complaint
