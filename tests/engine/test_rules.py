import pytest

from ohhell_tutor import OhHellError, Position, Rules
from ohhell_tutor._engine.rules import CHOICES, PRESETS

FOUR_CARDS = ["2S 3S 4S 5S", "2H 3H 4H 5H", "2D 3D 4D 5D"]


def up(peak):
    return tuple(range(1, peak + 1))


def up_down(peak):
    return up(peak) + up(peak - 1)[::-1]


def dealer_to_bid(bids, **options):
    return Position.from_hands(FOUR_CARDS, trump=None, bids=bids, rules=Rules(**options))


@pytest.mark.parametrize(("players", "most"), [(3, 17), (4, 13), (5, 10), (6, 8), (7, 7)])
def test_each_preset_deals_its_rounds_as_far_as_the_deck_allows(players, most):
    ten = min(10, most)
    assert {name: Rules.preset(name).schedule(players) for name in PRESETS} == {
        "classic": up_down(most),
        "american": up_down(ten),
        "british": up(most),
        "devils_bridge": up_down(ten),
        "elevator": up(ten)[::-1] + up(ten)[1:],
        "kachuful": up(min(8, most)),
    }


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("classic", ("exact", "rotates", False, "turned")),
        ("american", ("tricks", "fixed", False, "turned")),
        ("british", ("tricks", "fixed", False, "turned")),
        ("devils_bridge", ("tricks", "fixed", True, "turned")),
        ("elevator", ("tricks", "rotates", False, "turned")),
        ("kachuful", ("exact", "rotates", False, "rotating")),
    ],
)
def test_each_preset_has_its_options(name, options):
    rules = Rules.preset(name)
    assert (rules.scoring, rules.dealer, rules.forehead, rules.trump) == options
    assert (rules.hook, rules.bidding, rules.zero_bonus) == ("total", "in_turn", "full")


def test_five_players_get_nineteen_rounds():
    assert Rules() == Rules.preset("classic")
    assert len(Rules().schedule(5)) == len(Rules.preset("american", hook="off").schedule(5)) == 19


def test_the_smallest_and_the_largest_round_are_scored():
    assert [Rules().score(cards, cards, cards) for cards in (1, 17)] == [11, 27]


def test_options_shorten_the_game():
    assert Rules(max_cards=7).schedule(3) == up_down(7)
    assert Rules(shape="down", max_cards=3).schedule(3) == (3, 2, 1)
    assert Rules(max_cards=1).schedule(3) == (1,)
    short = Rules.preset("american", skip_even_rounds=True)
    assert short.schedule(4) == (1, 3, 5, 7, 9, 9, 7, 5, 3, 1)


def test_every_choice_changes_a_preset_and_prints_as_it_is_typed():
    for option, choices in CHOICES.items():
        for choice in choices:
            rules = Rules.preset("american", **{option: choice.upper()})
            assert (getattr(rules, option), rules.max_cards) == (choice, 10)
            assert eval(repr(rules)) == rules


@pytest.mark.parametrize(
    ("scoring", "points"),
    [
        ("exact", [13, 0, 0, 10]),
        ("tricks", [13, 1, 4, 10]),
        ("penalty", [8, -2, -1, 5]),
        ("squares", [19, -4, -1, 10]),
    ],
)
def test_scoring(scoring, points):
    results = [(3, 3), (3, 1), (3, 4), (0, 0)]
    assert [Rules(scoring=scoring).score(bid, won, cards=7) for bid, won in results] == points
    by_cards = Rules(scoring=scoring, zero_bonus="by_cards")
    assert [by_cards.score(bid, won, cards=7) for bid, won in results] == [*points[:3], 12]


@pytest.mark.parametrize(
    ("options", "earlier", "bids"),
    [
        ({}, [2, 1], (0, 2, 3, 4)),
        ({}, [2, 3], (0, 1, 2, 3, 4)),
        ({}, [2], (0, 1, 2, 3, 4)),
        ({"hook": "off"}, [2, 1], (0, 1, 2, 3, 4)),
        ({"bidding": "simultaneous"}, [2, 1], (0, 1, 2, 3, 4)),
        ({"hook": "overbid"}, [2, 1], (2, 3, 4)),
        ({"hook": "overbid"}, [1, 0], (4,)),
        ({"hook": "overbid"}, [2, 3], (0, 1, 2, 3, 4)),
        ({"hook": "overbid"}, [0, 0], (0, 1, 2, 3)),
    ],
)
def test_the_hook_binds_only_the_dealer(options, earlier, bids):
    deal = dealer_to_bid(earlier, **options)
    assert deal.legal_bids == bids
    for bid in range(-1, 6):
        if bid in bids:
            assert deal.after_bid(bid) == dealer_to_bid([*earlier, bid], **options)
            continue
        with pytest.raises(OhHellError, match=r"hook|runs from 0 to 4"):
            deal.after_bid(bid)
        with pytest.raises(OhHellError, match=r'hook = "off"|runs from 0 to 4'):
            dealer_to_bid([*earlier, bid], **options)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: dealer_to_bid([2, 1]).after_bid(1), "add up to the number of tricks, 4"),
        (lambda: dealer_to_bid([2, 1], hook="overbid").after_bid(0), "add up to more than"),
        (lambda: Rules.preset("amercan"), "Did you mean 'american'"),
        (lambda: Rules.preset("classic", hok="off"), "Did you mean 'hook'"),
        (lambda: Rules(hok="off"), "Did you mean 'hook'"),
        (lambda: Rules("american"), "use Rules.preset"),
        (lambda: Rules().score(0, 0, 0), "1 to 17 cards each, not 0"),
        (lambda: Rules().score(1, 1, 18), "1 to 17 cards each, not 18"),
        (lambda: Rules(hook="sideways"), "Choose total, off or overbid"),
        (lambda: Rules(forehead="no"), "true or false"),
        (lambda: Rules(max_cards=0), "at least 1"),
        (lambda: Rules().schedule(11), "2 to 10 players, not 11"),
        (lambda: Rules().score(6, 1, 5), "run from 0 to 5"),
    ],
)
def test_a_mistake_is_told_the_rule(mistake, message):
    with pytest.raises(OhHellError, match=message):
        mistake()
