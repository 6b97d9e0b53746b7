"""Counting and dealing hidden things, against listing every layout."""

import random
from itertools import combinations
from math import comb

import pytest

from nbgames import Layouts


@pytest.mark.parametrize("seed", range(40))
def test_the_total_the_chances_and_a_sample_agree_with_brute_force(seed):
    dice = random.Random(seed)
    places, count = range(dice.randrange(10)), dice.randrange(5)
    clues = [(dice.sample(range(10), dice.randrange(2, 6)), dice.randrange(3)) for _ in range(dice.randrange(4))]
    fitting = [
        set(each) for each in combinations(places, count) if all(len({*each} & {*near}) == n for near, n in clues)
    ]
    layouts = Layouts(places, count, clues)
    assert layouts.total == len(fitting)
    if fitting:
        assert layouts.chances() == {place: sum(place in each for each in fitting) / len(fitting) for place in places}
        assert layouts.sample(dice) in fitting
    else:
        with pytest.raises(ValueError, match="no layout agrees"):
            layouts.sample(dice)


def test_more_layouts_than_a_float_can_hold_are_counted_and_sampled():
    layouts = Layouts(range(2500), 1000, [([0, 1], 1)])
    assert layouts.total == 2 * comb(2498, 999)
    assert (layouts.chances()[0], len(layouts.sample(random.Random(1)))) == (0.5, 1000)


def test_the_order_of_the_places_and_of_the_clues_changes_no_sample():
    clues = [("abc", 1), ("cde", 2), ("fg", 1)]
    one, other = Layouts("abcdefghi", 4, clues), Layouts("ihgfedcba", 4, clues[::-1])
    assert all(one.sample(random.Random(seed)) == other.sample(random.Random(seed)) for seed in range(20))


def test_clues_that_are_too_tangled_are_refused(monkeypatch):
    monkeypatch.setattr("nbgames.rules.own.layouts.MAX_PARTIAL_COUNTS", 10)
    with pytest.raises(ValueError, match="overlap in too many ways"):
        Layouts(range(30), 10, [(range(start, start + 6), 2) for start in range(24)])
