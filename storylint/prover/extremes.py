"""Finds the most that a number can be by asking whether it can reach this much or that."""

from collections.abc import Callable

from storylint.prover.ranges import Bound
from storylint.prover.results import Extreme

_MOST_PROBES = 40
_BEYOND = (0, 16, 256, 4096)
"""How far past its highest test a number without a known limit is tried."""


def maximum(reaches: Callable[[int], bool | None], least: Bound, most: Bound, tested: int) -> Extreme | None:
    """Strides down from a value that is out of reach, and then halves. `least` and `most` are known limits."""
    met = least
    for probe in () if isinstance(most, int) else (tested + more for more in _BEYOND):
        if (answer := reaches(probe)) is None:
            return None
        if not answer:
            most = probe - 1
            break
        met = max(met, probe)
    if not isinstance(most, int):
        return None
    for probes in range(_MOST_PROBES):
        if met >= most:
            return Extreme(most, is_attained=True)
        probe = most + 1 - 2**probes
        probe = max(probe, (met + most + 1) // 2) if isinstance(met, int) else probe
        if (answer := reaches(probe)) is None:
            break
        met, most = (probe, most) if answer else (met, probe - 1)
    return Extreme(most, is_attained=False)
