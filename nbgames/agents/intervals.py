"""95 % confidence intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

_Z = 1.959964
_FEW_DEGREES = (12.706, 4.303, 3.182, 2.776)  # Student's t for 1 to 4 degrees of freedom


def _student(degrees: int) -> float:
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    # The Cornish-Fisher series, good to 0.1 % from here on, saves a dependency on SciPy.
    return _Z + 2.372272 / degrees + 2.822500 / degrees**2 + 2.555852 / degrees**3 + 1.589535 / degrees**4


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """The mean and half its interval's width, by Student's t. One value has an infinite margin."""
    count = len(values)
    return fmean(values), _student(count - 1) * stdev(values) / math.sqrt(count) if count > 1 else math.inf


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a share, which stays honest at 0 % and 100 %."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return middle - margin if wins else 0.0, middle + margin if wins < games else 1.0
