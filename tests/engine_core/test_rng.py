from collections import Counter

import pytest

from engine_core.rng import Rng, derive


def evenness(draws, bins):
    """Chi-squared over its degrees of freedom: near 1 for fair draws."""
    counts, expected = Counter(draws), len(draws) / bins
    return sum((counts[n] - expected) ** 2 / expected for n in range(bins)) / (bins - 1)


def test_pairs_of_draws_are_even():
    rng = Rng(1)
    assert 0.6 < evenness([rng.below(9) * 9 + rng.below(9) for _ in range(8000)], 81) < 1.5


@pytest.mark.parametrize("seed_of", [int, lambda n: -n, lambda n: n << 40, lambda n: derive(7, n)])
def test_the_first_draws_of_neighbouring_seeds_are_unrelated(seed_of):
    first = [Rng(seed_of(n)).below(9) for n in range(8000)]
    assert 0.6 < evenness([a * 9 + b for a, b in zip(*[iter(first)] * 2, strict=True)], 81) < 1.5


def test_a_large_range_is_not_biased_to_its_start():
    rng = Rng(1)
    assert 900 < sum(rng.below(21000) < 10500 for _ in range(2000)) < 1100
