"""The generator's output is part of what a seed means, so it is pinned here for good."""

import hashlib
from collections import Counter

import numpy as np
import pytest

from nbgames.rules.chance import Rng, read_seed


def test_the_bits_are_those_of_the_reference_splitmix64():
    chance = Rng(1234567)
    assert [chance.bits() for _ in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]


@pytest.mark.parametrize("seed", [0, 7, 2**64 - 1])
def test_a_seed_of_64_bits_is_the_state(seed):
    assert Rng.from_seed(seed).state == seed


@pytest.mark.parametrize(
    ("seed", "hashed"),
    [(-5, b"int:-5"), (2**64, b"int:18446744073709551616"), ("class 7b", b"text:class 7b"), ("é", b"text:\xc3\xa9")],
)
def test_any_other_seed_is_hashed(seed, hashed):
    assert Rng.from_seed(seed).state == int(hashlib.sha256(hashed).hexdigest()[:16], 16)


def test_draws_are_pinned():
    chance = Rng(7)
    assert [chance.below(100) for _ in range(6)] == [38, 1, 90, 58, 45, 24]
    assert "".join(chance.choice("abcdefg") for _ in range(10)) == "dcacaggggd"
    assert "".join(chance.weighted("xyz", (52, 21, 7)) for _ in range(10)) == "yxxyyxxxyz"
    assert chance.shuffled(range(8)) == [1, 4, 7, 3, 6, 5, 2, 0]


def test_weighted_follows_its_weights_and_never_draws_a_zero():
    chance = Rng(1)
    counts = Counter(chance.weighted("abcd", (1, 0, 3, 0)) for _ in range(4000))
    assert set(counts) == {"a", "c"}
    assert counts["a"] == pytest.approx(1000, abs=100)


def test_every_shuffle_is_about_as_likely():
    chance = Rng(1)
    counts = Counter("".join(chance.shuffled("abc")) for _ in range(6000))
    assert list(counts.values()) == pytest.approx([1000] * 6, abs=120)


def test_a_seed_is_kept_as_a_plain_value():
    assert [type(read_seed(seed)) for seed in (np.uint64(3), np.str_("a"), None)] == [int, str, int]


@pytest.mark.parametrize("seed", ["x" * 1001, 10**1000], ids=["text", "number"])
def test_an_overlong_seed_is_refused(seed):
    with pytest.raises(ValueError, match="at most 1,000"):
        read_seed(seed)
